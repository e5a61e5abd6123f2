ARCH ?= amd64
# Each story runs a control plane of its own.
PARALLEL ?= 3
TIMEOUT ?= 90m
SEEDS ?= 1 2 3 4 5

export CGO_ENABLED := 0

.PHONY: api api-record soak bench help pack demo test test-istio test-node test-upgrade test-juju lint bin/lintel

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / {printf "make %-12s %s\n", $$1, $$2}' $(MAKEFILE_LIST)

bin/lintel:
	go build -o $@ ./cmd/lintel

pack: bin/lintel ## Write dist/ingress-gateway_amd64.charm (ARCH=arm64 for the other)
	bin/lintel pack --arch $(ARCH)

demo: ## Deploy the gateway in a temporary sandbox and send a request through it
	@scripts/build-demo.sh bin/demo/lintel
	@PATH="$(CURDIR)/bin/demo:$$PATH" scripts/demo.sh

# The fault tests and the stories run programs that go test's cache does not know they depend on.
test: ## Run the unit tests, then the stories in the sandbox
	go test -timeout $(TIMEOUT) $$(go list ./... | grep -Ev '/tests(/faults)?$$')
	go test -timeout $(TIMEOUT) -count 1 ./tests/faults
	go test -timeout $(TIMEOUT) -count 1 -parallel $(PARALLEL) ./tests

soak: ## Run 1,000 random operations on the gateway for each of SEEDS
	go test -timeout $(TIMEOUT) -count 1 -v -run '^TestSoak$$' ./tests/soak -seeds '$(SEEDS)' -operations 1000

test-istio: ## Build the real istioctl and istiod, then run the tests that need them
	go test -timeout $(TIMEOUT) -count 1 -parallel $(PARALLEL) -tags istio -run '^TestIstioStories$$' ./tests
	go test -timeout $(TIMEOUT) -count 1 -tags istio -run '^TestIstiod' ./gateway/internal/backend/conformance

test-upgrade: ## Refresh each released charm to this one under traffic (needs the git history)
	go test -timeout $(TIMEOUT) -count 1 -parallel $(PARALLEL) -tags upgrade -run '^TestUpgradeStories$$' ./tests

test-node: ## Run the stories on a real kubelet, containerd, kube-proxy and CoreDNS (needs root)
	go test -timeout $(TIMEOUT) -count 1 -parallel $(PARALLEL) -tags node -run '^TestNodeStories$$' ./tests

test-juju: ## Run the portable stories against the juju and kubectl on PATH
	LINTEL_REAL_JUJU=1 go test -timeout $(TIMEOUT) -count 1 -parallel $(PARALLEL) -run '^TestStories$$' ./tests

bench: ## Measure the packed gateway and its proxy, as docs/benchmarks.md describes
	go run ./tests/bench
	go test ./gateway/internal/backend/traefik -run '^$$' -bench Request -benchtime 25x
	go test ./gateway/internal/backend/traefik -run '^$$' -bench Memory -benchtime 5x
	scripts/bench-demo.sh

api: ## Fail if the Go API, options or commands have changed incompatibly, or are not recorded
	go run -C tools/apidiff . ../..
	go test ./api

api-record: ## Record additions to them in api/
	go run -C tools/apidiff . -record ../..
	go test ./api -record

lint: bin/lintel ## Lint all code and tests
	linter=$$(bin/lintel sandbox which golangci-lint) && "$$linter" run --allow-serial-runners --build-tags istio,node,upgrade ./... && \
		cd tools/apidiff && "$$linter" run --allow-serial-runners
