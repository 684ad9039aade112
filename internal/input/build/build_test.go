package build

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/colvet/colvet/internal/input/listing"
	"github.com/colvet/colvet/internal/sys/filetest"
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
		{Sources: []string{"a", "b"}, Output: "crds", IsSchemaPatch: true}, {Sources: []string{"op/api"}, Output: "op/config/bases"},
	}, Generations(new(listing.Lister).Own(t.Context(), ".")))
}
