module github.com/lintel/lintel/tools/istio-crds

go 1.26.8

// Only its file of CRDs is used, so do not run go mod tidy here.
require istio.io/api v1.32.0
