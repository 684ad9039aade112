package edit

import (
	"bytes"
	"context"
	"encoding/json"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/crd"
	"github.com/colvet/colvet/internal/sys/yamlfile"
)

// ColumnEdit gives one version in a YAML or JSON file other columns.
type ColumnEdit struct {
	Layout *crd.Layout
	// Old are the columns that the change starts from. Any past those in the file were added by a framework.
	Old []crd.Spec
	New crd.Change
	// FromMarkers is set where controller-gen writes the columns, so that the text must be what it would write.
	FromMarkers bool
}

// Columns returns the change that makes edits to one file, and changes no other line.
func Columns(edits []ColumnEdit) Change {
	path := edits[0].Layout.File
	return Change{
		Path: path,
		Rewrite: func(old *yamlfile.File) ([]byte, error) {
			if old.Digest() != edits[0].Layout.Read {
				return nil, changedMeanwhile(path)
			}
			text := NewText(old)
			for _, e := range edits {
				e.Splice(text)
			}
			return text.Bytes(), nil
		},
		Verify: func(old, now *yamlfile.File) error {
			keepsActions := true
			if edits[0].Layout.InTemplate {
				keepsActions = slices.EqualFunc(old.Actions(), now.Actions(), bytes.Equal)
				old, now = old.Literal(), now.Literal()
			}
			if !keepsActions || !meansOnly(edits, old, now) {
				return model.Inputf("%s: cannot edit the columns without changing what else the file means, as where an anchor shares them; "+
					"edit it by hand", path)
			}
			return nil
		},
	}
}

// written returns the change less the columns that a framework adds.
func (e ColumnEdit) written() crd.Change {
	count := len(e.Layout.Items())
	return slices.DeleteFunc(slices.Clone(e.New), func(c crd.ChangedColumn) bool { return c.From >= count })
}

// field is one key of a column as it is written. A nil value leaves the key out.
type field struct {
	key   string
	value any
}

func fieldsOf(c crd.Spec, layout *crd.Layout) []field {
	fields := []field{
		{"name", c.Name}, {"type", c.Type}, {layout.PathKey, c.JSONPath},
		{"priority", unlessZero(float64(c.Priority))}, {"format", unlessZero(c.Format)}, {"description", unlessZero(c.Description)},
	}
	if layout.Sorted {
		slices.SortFunc(fields, func(a, b field) int { return strings.Compare(a.key, b.key) })
	}
	return fields
}

func unlessZero[T comparable](value T) any {
	var zero T
	if value == zero {
		return nil
	}
	return value
}

// changedFields returns the fields in which a changed column differs from the one that it continues.
func (e ColumnEdit) changedFields(c crd.ChangedColumn) []field {
	fields := fieldsOf(c.Spec, e.Layout)
	if c.From == crd.NewColumn {
		return slices.DeleteFunc(fields, func(f field) bool { return f.value == nil })
	}
	old := fieldsOf(e.Old[c.From], e.Layout)
	return slices.DeleteFunc(fields, func(f field) bool { return slices.Contains(old, f) })
}

// meansOnly reports whether the new file means what the old one did, but for the edits.
func meansOnly(edits []ColumnEdit, old, now *yamlfile.File) bool {
	byPart := map[int][]ColumnEdit{}
	for _, e := range edits {
		byPart[e.Layout.LineOffset] = append(byPart[e.Layout.LineOffset], e)
	}
	oldParts, oldErr := old.Parts()
	newParts, newErr := now.Parts()
	if oldErr != nil || newErr != nil {
		return false
	}
	return slices.EqualFunc(oldParts, newParts, func(before, after *yamlfile.File) bool {
		if len(byPart[before.LineOffset]) == 0 {
			return bytes.Equal(before.Text, after.Text)
		}
		want, got := meaning(before), meaning(after)
		for _, e := range byPart[before.LineOffset] {
			if e.Layout.Object >= len(want) || !e.applyTo(want[e.Layout.Object]) {
				return false
			}
		}
		return reflect.DeepEqual(want, got)
	})
}

// meaning returns a part's objects as kubectl would send them, or nil if it cannot be read. Their schemas, which no
// edit enters, follow as text: decoding those would double the cost of a fix.
func meaning(part *yamlfile.File) []any {
	nodes, _ := part.Objects(context.Background())
	objects := make([]any, len(nodes))
	var schemas []*yaml.Node
	isSchema := func(keys []string, value *yaml.Node) bool {
		if keys[len(keys)-1] == "openAPIV3Schema" {
			schemas = append(schemas, value)
			return true
		}
		return false
	}
	for i, node := range nodes {
		if encoded, err := part.JSON(node, isSchema); err != nil || json.Unmarshal(encoded, &objects[i]) != nil {
			return nil
		}
	}
	for _, schema := range schemas {
		encoded, err := part.JSON(schema, nil)
		if err != nil {
			return nil
		}
		objects = append(objects, string(encoded))
	}
	return objects
}

// applyTo makes the edit in a decoded object, and reports whether its columns were where the layout says.
func (e ColumnEdit) applyTo(object any) bool {
	for _, key := range e.Layout.Keys {
		items, _ := object.([]any)
		fields, _ := object.(map[string]any)
		object = fields[key]
		if i, err := strconv.Atoi(key); err == nil && i < len(items) {
			object = items[i]
		}
	}
	holder, ok := object.(map[string]any)
	old, _ := holder[crd.ColumnsKey].([]any)
	if !ok || len(old) != len(e.Layout.Items()) {
		return false
	}
	var columns []any
	for _, c := range e.written() {
		column := map[string]any{}
		if c.From != crd.NewColumn {
			column, _ = old[c.From].(map[string]any)
		}
		for _, f := range e.changedFields(c) {
			column[f.key] = f.value
			if f.value == nil {
				delete(column, f.key)
			}
		}
		columns = append(columns, column)
	}
	holder[crd.ColumnsKey] = columns
	if len(columns) == 0 {
		delete(holder, crd.ColumnsKey)
	}
	if e.gainsSubresources() {
		holder[subresourcesKey] = map[string]any{}
	} else if e.losesSubresources() {
		delete(holder, subresourcesKey)
	}
	return true
}
