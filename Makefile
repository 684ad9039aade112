# Everything is built from the pinned modules under tools/, once, into bin/.
KUBERNETES := $(shell sed -n 's|^[[:space:]]*k8s.io/kubernetes \(v[0-9.]*\).*|\1|p' tools/go.mod)
SERVERS := $(CURDIR)/bin/k8s/$(KUBERNETES)
MODULES := . colvettest examples/bakery examples/operator examples/apiserver test/convertors

# A tag, or else the pseudo-version that go install knows the commit by.
VERSION ?= $(shell git describe --exact-match --match 'v*' --tags 2>/dev/null || \
	TZ=UTC git log -1 --abbrev=12 --date=format-local:%Y%m%d%H%M%S --format=v0.0.0-%cd-%h 2>/dev/null)
LDFLAGS := -s -w -X github.com/colvet/colvet/internal/cli.stamp=$(VERSION)
BINDIR ?= $(or $(shell go env GOBIN),$(shell go env GOPATH)/bin)
PLATFORMS ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64
DIST_URL ?= https://github.com/colvet/colvet/releases/download/$(VERSION)
RELEASES ?= 1.30 1.32 1.34

TEST_ENV := KUBEBUILDER_ASSETS="$(SERVERS)" PATH="$(CURDIR)/bin:$$PATH"
TEST := $(TEST_ENV) go test -vet=off -count=1 -timeout 30m $(TESTFLAGS)
FUZZ := go test -run '^$$' -fuzztime 1m -fuzzminimizetime 1s -fuzz

.PHONY: run build servers tools test race corpus nightly soak bench lint vet generate docs install dist clean

run: build ## Check the example operator.
	cd examples/operator && ../../bin/colvet check

build: ## Build bin/colvet.
	go build -ldflags '$(LDFLAGS)' -o bin/colvet ./cmd/colvet

servers: bin/k8s/$(KUBERNETES)/kube-apiserver ## Build kube-apiserver, etcd and kubectl, and print their folder.
	@echo "$(SERVERS)"

bin/k8s/$(KUBERNETES)/kube-apiserver: STAMP = -X k8s.io/component-base/version
bin/k8s/$(KUBERNETES)/kube-apiserver: tools/go.mod
	go -C tools build -ldflags '-s -w' -o "$(SERVERS)/etcd" go.etcd.io/etcd/server/v3
	go -C tools build -o "$(SERVERS)/" -ldflags '-s -w $(STAMP).gitVersion=$(KUBERNETES) $(STAMP).gitMajor=1 $(STAMP).gitMinor=$(word 2,$(subst ., ,$(KUBERNETES)))' \
		k8s.io/kubernetes/cmd/kubectl k8s.io/kubernetes/cmd/kube-apiserver
	@touch $@

bin/helm: tools/helm/go.mod
bin/controller-gen bin/actionlint: tools/gen/go.mod
bin/golangci-lint: tools/lint/go.mod
bin/helm bin/controller-gen bin/actionlint bin/golangci-lint:
	go -C $(dir $<) build -ldflags '-s -w' -o "$(CURDIR)/bin/" tool
	@touch $@

# helm shares no packages with the rest, so it is built only if there is none on PATH.
tools: build servers bin/controller-gen $(if $(shell command -v helm),,bin/helm)

test: tools ## Run the tests, and hold the coverage of internal/ to 85%.
	@mkdir -p out
	$(TEST) -coverpkg=./internal/... -coverprofile=out/coverage.txt ./...
	cd colvettest && $(TEST) ./...
	cd examples/operator && $(TEST) ./...
	cd examples/apiserver && $(TEST) ./...
	cd test/convertors && $(TEST) ./...
	@go tool cover -func=out/coverage.txt | awk 'END { print "coverage of internal/: " $$NF; exit $$NF + 0 < 85 }'

race: servers ## Run the library's tests under the race detector, which needs a C compiler.
	$(TEST) -race .

corpus: tools ## Test against CORPUS, a folder of other projects' CRDs.
	@test -d "$(CORPUS)/corpus" || { echo "set CORPUS to a folder that holds corpus/; see docs/development.md"; exit 2; }
	COLVET_CORPUS="$(abspath $(CORPUS))" $(TEST) -tags corpus -v -run TestCorpus ./test

nightly: servers ## Run the built-in suite on each of RELEASES too, and compare their tables.
	@mkdir -p out
	assets=$$(sh hack/releases.sh "$(SERVERS)" $(RELEASES)) && \
		COLVET_RELEASES="$$assets" COLVET_SUMMARY="$(CURDIR)/out/nightly.md" $(TEST) -tags nightly -run TestMatrix ./test
	@cat out/nightly.md

soak: tools ## Repeat runs, fuzz the readers, and install colvet as users do.
	$(TEST) -tags soak -v -run TestSoak ./test
	$(FUZZ) FuzzRead ./internal/sys/yamlfile
	$(FUZZ) FuzzFollow ./internal/schema/colpath
	$(FUZZ) FuzzEdit ./internal/judge/exception

bench: build servers ## Measure speed and memory beside the baselines, on CORPUS if it is set.
	go build -o bin/bench ./hack/bench
	$(TEST_ENV) bin/bench $(if $(CORPUS),-corpus "$(CORPUS)/corpus") $(BENCHFLAGS)

lint: bin/golangci-lint bin/actionlint ## Lint all code, tests too, and the workflows.
	for module in $(MODULES); do (cd $$module && "$(CURDIR)/bin/golangci-lint" run --config "$(CURDIR)/.golangci.yml" ./...) || exit; done
	bin/actionlint examples/workflows/*.yaml .github/workflows/*.yaml

vet:
	for module in $(MODULES); do go -C $$module vet -tags corpus,nightly,soak ./... || exit; done

generate: build bin/controller-gen ## Regenerate the example's CRDs and golden tables.
	cd examples/operator && ../../bin/controller-gen crd paths=./api/... output:crd:dir=config/crd/bases && ../../bin/colvet snapshot

docs: build ## Regenerate the rules page.
	bin/colvet rules -o markdown=docs/rules.md >/dev/null

install: build ## Install colvet and kubectl-colvet in BINDIR.
	mkdir -p "$(BINDIR)"
	install -m 755 bin/colvet "$(BINDIR)/colvet"
	ln -sf colvet "$(BINDIR)/kubectl-colvet"

dist: ## Build archives for PLATFORMS, their checksums and a krew manifest in dist/.
	rm -rf dist
	go run ./hack/dist -version "$(VERSION)" -url "$(DIST_URL)" $(PLATFORMS)

clean:
	rm -rf bin dist out
