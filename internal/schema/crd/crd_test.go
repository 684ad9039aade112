package crd_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/crd"
	"github.com/colvet/colvet/internal/schema/crd/crdtest"
	"github.com/colvet/colvet/internal/sys/filetest"
)

func named(names string) []crd.Spec {
	var columns []crd.Spec
	for name := range strings.FieldsSeq(names) {
		columns = append(columns, crd.Spec{Name: name, Type: "string", JSONPath: "." + name})
	}
	return columns
}

func origins(change crd.Change) []int {
	var from []int
	for _, c := range change {
		from = append(from, c.From)
	}
	return from
}

func TestTowardsKeepsWhatTheOrderAllows(t *testing.T) {
	for wanted, want := range map[string][]int{"a b c": {0, 1, 2}, "a x c": {0, crd.NewColumn, 2}, "b c a": {1, 2, crd.NewColumn}, "c": {2}} {
		assert.Equal(t, want, origins(crd.Towards(named("a b c"), named(wanted))), wanted)
	}
}

func TestChangesCompose(t *testing.T) {
	first := crd.Unchanged(named("a b c")).Removing(0).Inserting(1, named("x")...)
	assert.Equal(t, []int{crd.NewColumn, 2}, origins(first.Then(crd.Unchanged(first.Specs()).Removing(0))))
}

func TestPlaces(t *testing.T) {
	d, err := crdtest.Read(filetest.CRD("Oven", ".status.phase"))
	require.NoError(t, err)
	at := func(line int) model.Position { return model.Position{File: "other.yaml", Line: line} }
	moved := d.CopyAt("other.yaml", 100)
	assert.Equal(t, crd.Place{NameAt: at(112), PathAt: at(113), TypeAt: at(114)}, moved.Versions[0].Columns[0].Place)
	assert.Equal(t, 13, d.Versions[0].Columns[0].PathAt.Line, "the original stays")
	assert.True(t, d.Equal(moved))
}

func TestDefaultedIsWhatAReadGives(t *testing.T) {
	v := crdtest.Version(t, "{spec: {type: object, properties: {size: {type: integer, default: 3}}}}")
	assert.Equal(t, map[string]any{"spec": map[string]any{"size": int64(3)}}, v.Defaulted(map[string]any{"spec": map[string]any{"other": "x"}}))
}
