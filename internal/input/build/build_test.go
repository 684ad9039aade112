package build

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/colvet/colvet/internal/sys/filetest"
	"github.com/colvet/colvet/internal/sys/listing"
)

func TestGenerations(t *testing.T) {
	filetest.Enter(t, `-- op/Makefile --
manifests:
	$(GEN) rbac $(CRD_OPTIONS) paths="./api/..." \
		output:rbac:dir=rbac output:crd:artifacts:config=config/bases
	$(GEN) object paths=./...
-- hack/gen.sh --
gen schemapatch:manifests=${ROOT}/crds paths={./a,./b}
`)
	assert.Equal(t, []Generation{
		{Dir: ".", Sources: []string{"a", "b"}, Output: "crds", IsSchemaPatch: true, shallow: []string{"a", "b"}}, {Dir: "op", Sources: []string{"op/api"}, Output: "op/config/bases"},
	}, Read(new(listing.Lister).Own(t.Context(), ".")).Generations)
}

func TestASchemaPatchBesideTheGeneratorOfCRDs(t *testing.T) {
	for start, isOnlyAPatch := range map[string]bool{
		"gen output:dir=crd":                    true,
		"gen crd output:dir=crds":               false,
		`gen "crd:maxDescLen=0" output:dir=crd`: false,
		"OPTIONS=crd output:dir=crds":           false,
	} {
		g, _ := generationIn(start+" schemapatch:manifests=crd paths=./...", place{".", "."})
		assert.Equal(t, isOnlyAPatch, g.IsSchemaPatch, start)
	}
}

func TestAPathWithoutDotsIsOnePackage(t *testing.T) {
	g, _ := generationIn("controller-gen crd paths=./ paths=./api/... paths=./$(MORE)/api/...", place{".", "."})
	assert.True(t, g.Reads("api/v1"))
	assert.True(t, g.Reads("extra/api/v1"))
	assert.False(t, g.Reads("cmd/tool/api/v1"))
}

func TestVariablesAndRemovedFiles(t *testing.T) {
	var recipes Recipes
	recipes.read(`ROOT := $(shell pwd)
API = $(ROOT)/api
PATHS ?= $(API)/...
manifests:
	controller-gen crd paths="$(PATHS); \
		./more/v1"
	rm -f out/example.com_ducks.yaml
`, ".", ".")
	found := recipes.Generations
	require.Len(t, found, 1)
	assert.Equal(t, []string{"api", "more/v1"}, found[0].Sources)
	assert.True(t, found[0].Removes("example.com_ducks.yaml"))
}

func TestAVariableAtTheStartIsTheRootAfterCd(t *testing.T) {
	g, _ := generationIn("controller-gen crd paths=./... output:crd:dir=$(PWD)/crds", place{".", "api"})
	assert.Equal(t, []string{"api"}, g.Sources)
	assert.Equal(t, "crds", g.Output)
}

func TestCopyings(t *testing.T) {
	found := copyingsIn(`	@cp -f "$(ROOT)/spec/$(NAME).yaml" chart/crds/ && cp $(FROM) $(TO)`, place{".", "."})
	require.Len(t, found, 1)
	assert.True(t, found[0].Leads("spec/oven.yaml", "chart/crds/oven.yaml"))
	assert.False(t, found[0].Leads("chart/crds/oven.yaml", "spec/oven.yaml"))
}

func TestInstalls(t *testing.T) {
	var recipes Recipes
	recipes.read(`CRDS = deploy/crds
install:
	$(KUBECTL) apply --server-side -f $(CRDS)/ -f "extra/*-crd.yaml"
	cd old && kubectl delete -f crd.yaml; kubectl create -f $(FILE)
`, ".", ".")
	assert.True(t, recipes.Installs("deploy/crds/oven.yaml"))
	assert.True(t, recipes.Installs("extra/oven-crd.yaml"))
	assert.False(t, recipes.Installs("deploy/crds/v1/oven.yaml"), "kubectl does not enter folders")
	assert.False(t, recipes.Installs("crd.yaml"))
}

func TestMakeMayAskTheShellForItsFolder(t *testing.T) {
	filetest.Enter(t, "-- api/go.mod --\n-- Makefile --\nall:\n\tcd api; gen crd paths=./... output:dir=$(shell pwd)/crds\n")
	assert.Equal(t, "crds", Read(new(listing.Lister).Own(t.Context(), ".")).Generations[0].Output)
}
