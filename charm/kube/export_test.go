package kube

// AccountDir lets a test stand in for the kubelet.
var AccountDir = &accountDir
