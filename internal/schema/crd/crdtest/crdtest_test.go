package crdtest

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/colvet/colvet/internal/schema/colpath"
	"github.com/colvet/colvet/internal/schema/crd"
)

func TestVersionHasThePropertiesAndColumns(t *testing.T) {
	v := Version(t, "spec:\n  type: object\n  properties: {size: {type: integer}}",
		crd.Spec{Name: "Size", Type: "integer", JSONPath: ".spec.size"},
		crd.Spec{Name: "Shape", Type: "string", JSONPath: ".spec.shape"})

	require.Len(t, v.Columns, 2)
	assert.True(t, v.Columns[0].Works())
	assert.False(t, v.Columns[1].Works())
}

func TestReadRefusesWhatIsNoCRD(t *testing.T) {
	for _, text := range []string{"kind: [", "apiVersion: v1\nkind: ConfigMap"} {
		_, err := Read(text)
		require.Error(t, err, text)
	}
}

func TestOneSeedGivesOneDraw(t *testing.T) {
	draw := func(seed int) []any {
		r := Seeded(seed)
		root, properties := r.Root()
		return []any{properties, r.Object(root), r.Path()}
	}
	first := draw(1)
	assert.Equal(t, first, draw(1))
	assert.NotEqual(t, draw(1), draw(2))
}

// A test that draws cases would pass for nothing if the objects were all refused, or the paths all dead.
func TestDrawsCoverEachOutcome(t *testing.T) {
	const schemas, pathsEach = 40, 10
	var validObjects, alive, dead, invalid int
	for seed := range schemas {
		r := Seeded(seed)
		root, properties := r.Root()
		v := Version(t, properties)
		if len(Problems(t, v, r.Object(root))) == 0 {
			validObjects++
		}
		for range pathsEach {
			switch path := colpath.Follow(r.Path(), v.Root); {
			case path.Invalid != nil:
				invalid++
			case path.Dead != "":
				dead++
			default:
				alive++
			}
		}
	}
	assert.Greater(t, validObjects, schemas/2)
	assert.Greater(t, alive, schemas)
	assert.Greater(t, dead, schemas)
	assert.Positive(t, invalid)
}
