module github.com/lintel/lintel/tools/gateway-api-1.6

go 1.26.0

// Only its folder of CRDs is used, so do not run go mod tidy here.
require sigs.k8s.io/gateway-api v1.6.3
