package tables_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/crd"
	"github.com/colvet/colvet/internal/schema/crd/crdtest"
	"github.com/colvet/colvet/internal/schema/render"
	"github.com/colvet/colvet/internal/schema/tables"
)

func TestMakePrunesDefaultsAndDropsAsAServerDoes(t *testing.T) {
	column := func(name, path string) crd.Spec { return crd.Spec{Name: name, Type: "string", JSONPath: path} }
	v := crdtest.Version(t, "{spec: {type: object, properties: {mode: {type: string, default: Fast}}}}",
		column("Mode", ".spec.mode"), column("Pruned", ".spec.other"), column("Unparsable", ".spec[x"), column("Lost", ".spec.mode"))
	object := map[string]any{"metadata": map[string]any{"name": "a"}, "spec": map[string]any{"other": "x"}}
	made := tables.Make(v, []map[string]any{object}, nil).Table
	assert.Equal(t, "NAME   MODE   PRUNED\na      Fast   \n", render.Table(made, false))
	assert.Equal(t, model.OriginFixture, made.Rows[0].Origin)
	assert.Equal(t, "NAME   AGE\n", render.Table(tables.Make(v.WithColumns(nil), nil, nil).Table, false))
}
