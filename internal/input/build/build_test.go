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
	}, Generations(new(listing.Lister).Own(t.Context(), ".")))
}

func TestAPathWithoutDotsIsOnePackage(t *testing.T) {
	g, _ := generationIn("controller-gen crd paths=./ paths=./api/... paths=./$(MORE)/api/...", ".")
	assert.True(t, g.Reads("api/v1"))
	assert.True(t, g.Reads("extra/api/v1"))
	assert.False(t, g.Reads("cmd/tool/api/v1"))
}

func TestVariablesAndRemovedFiles(t *testing.T) {
	found := generationsIn(`ROOT := $(shell pwd)
API = $(ROOT)/api
PATHS ?= $(API)/...
manifests:
	controller-gen crd paths="$(PATHS); \
		./more/v1"
	rm -f out/example.com_ducks.yaml
`, ".", ".")
	require.Len(t, found, 1)
	assert.Equal(t, []string{"api", "more/v1"}, found[0].Sources)
	assert.True(t, found[0].Removes("example.com_ducks.yaml"))
}
