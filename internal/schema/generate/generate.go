// Package generate makes objects from a schema. They obey it, so a path that no real object can fill
// stays blank; a column's path only chooses among what the schema allows.
// Rows takes a version and its fixtures, and returns the objects that fill the columns which those leave blank.
// Fixture returns one object that passes the CEL rules too.
package generate

import (
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/colvet/colvet/internal/schema/colpath"
	"github.com/colvet/colvet/internal/schema/crd"
	"github.com/colvet/colvet/internal/schema/tables"
)

// Name is the name of a generated object, unless its schema wants another.
const Name = "sample"

// Age is how long ago generated times lie. It prints as 100d for half a day either way.
const Age = 100*24*time.Hour + 12*time.Hour

// fixedTime stands where a time is printed as text, which must not change between runs.
const fixedTime = "2024-01-15T09:30:00Z"

// Rows returns the objects to add so that each working column is filled in some row. It returns none if
// the fixtures do that already, and several if columns exclude each other.
func Rows(v *crd.Version, fixtures []map[string]any, known Known, now time.Time) []map[string]any {
	working := slices.DeleteFunc(slices.Clone(v.Columns), func(c crd.Column) bool { return len(c.Path.Targets) == 0 })
	missing := slices.DeleteFunc(slices.Clone(working), func(c crd.Column) bool { return !c.Works() || setByServer(c) })
	for _, fixture := range fixtures {
		missing = unfilled(v, missing, fixture)
	}
	var rows []map[string]any
	b := newBuilder()
	b.known = known
	for len(missing) > 0 {
		before := len(missing)
		// Columns may exclude each other, so ask for fewer each time: all, the blank ones, then one alone.
		for _, columns := range [][]crd.Column{slices.Concat(missing, working), missing, missing[:1]} {
			row := b.object(v, Name, columns, now)
			if left := unfilled(v, missing, row); len(left) < before {
				rows = append(rows, row)
				missing = left
				break
			}
		}
		if len(missing) == before {
			missing = missing[1:]
		}
	}
	if len(rows)+len(fixtures) == 0 {
		rows = append(rows, b.object(v, Name, working, now))
	}
	return rows
}

// Stored returns the Rows as a server would hold them.
func Stored(v *crd.Version, fixtures []map[string]any, known Known, now time.Time) []map[string]any {
	var objects []map[string]any
	for _, content := range Rows(v, fixtures, known, now) {
		objects = append(objects, AsStored(&unstructured.Unstructured{Object: content}, v.Definition.Namespaced, CreationTime(v, now)).Object)
	}
	return objects
}

// CreationTime returns the time to give an object that has none.
func CreationTime(v *crd.Version, now time.Time) string {
	if v != nil && slices.ContainsFunc(v.Columns, func(c crd.Column) bool { return c.Path.IsCreationTime() && c.Type != "date" }) {
		return fixedTime
	}
	return now.Add(-Age).UTC().Format(time.RFC3339)
}

// setByServer reports whether every stored object has the column's field.
func setByServer(c crd.Column) bool {
	return slices.ContainsFunc([]string{"name", "namespace", "uid", "creationTimestamp", "resourceVersion", "generation"},
		func(key string) bool { return c.Path.Is("metadata", key) })
}

func unfilled(v *crd.Version, columns []crd.Column, object map[string]any) []crd.Column {
	object = v.Defaulted(object)
	return slices.DeleteFunc(slices.Clone(columns), func(c crd.Column) bool { return tables.Cell(c.Spec, object) != "" })
}

// object builds one object. Where columns want different things, the earlier one wins. A zero now gives fixed times.
func (b *builder) object(v *crd.Version, wantedName string, columns []crd.Column, now time.Time) map[string]any {
	b.left = objectBudget
	metadata, _ := v.Root.Field("metadata")
	name, _ := metadata.Field("name")
	var root any = map[string]any{
		"apiVersion": v.Kind().GroupVersion().String(),
		"kind":       v.Kind().Kind,
		"metadata":   map[string]any{"name": text(name, wantedName, "default", "cluster")},
	}
	for _, c := range columns {
		if !setByServer(c) {
			target := bestTarget(c)
			value := b.givenValue(v, target)
			if value == nil || c.Type != "string" {
				value = b.cellValue(target, c.Type, now)
			}
			if value == false && b.known != nil && b.known.OmitsZero(c.Path) {
				value = true
			}
			root = b.put(root, v.Root, target.Steps, value)
		}
	}
	if spec, ok := v.Root.Schema().Properties["spec"]; ok && spec.Type == "object" {
		root = b.put(root, v.Root, []colpath.Step{{Key: "spec"}}, map[string]any{})
	}
	return b.complete(root, v.Root, "").(map[string]any)
}

// bestTarget prefers a place outside metadata, and then one whose type the column shows.
func bestTarget(c crd.Column) colpath.Target {
	rank := func(t colpath.Target) (rank int) {
		if slices.Contains(t.FieldNames(), "metadata") {
			rank += 2
		}
		isOfOtherType := c.Type != "string" && c.Type != t.ColumnType()
		if t.Kind()&colpath.Scalar == 0 || isOfOtherType {
			rank++
		}
		return rank
	}
	return slices.MinFunc(c.Path.Targets, func(a, b colpath.Target) int { return rank(a) - rank(b) })
}

// cellValue returns a value for the end of a column's path.
func (b *builder) cellValue(t colpath.Target, columnType string, now time.Time) any {
	name := ""
	if names := t.FieldNames(); len(names) > 0 {
		name = names[len(names)-1]
		// "status" and "name" say little; what they belong to says more.
		isItemStatus := name == "status" && slices.ContainsFunc(t.Steps, isListStep)
		saysLittle := isItemStatus || name == "name"
		if saysLittle && len(names) > 1 {
			name = names[len(names)-2] + "." + name
		}
	}
	isNumericColumn := columnType == "integer" || columnType == "number"
	switch kind := t.Kind(); {
	case columnType == "date" && kind&colpath.String != 0:
		at := now.Add(-Age)
		if t.LiesAhead() {
			at = now.Add(Age)
		}
		if now.IsZero() {
			return text(t.Node, fixedTime)
		}
		return text(t.Node, at.UTC().Format(time.RFC3339), fixedTime)
	case isNumericColumn && kind&colpath.Integer != 0:
		return number(t.Node, name, 0)
	case columnType == "boolean" && kind&colpath.Boolean != 0:
		return scalar(t.Node, colpath.Boolean, name, 0)
	}
	return b.visible(t.Node, name)
}

func isListStep(s colpath.Step) bool { return s.List != nil }

// visible returns a value with something in it, even where an empty one would be valid.
func (b *builder) visible(n colpath.Node, name string) any {
	switch n.Kind() {
	case colpath.List:
		if item, _ := n.Item(); n.Limits().MaxItems == nil || *n.Limits().MaxItems > 0 {
			return []any{b.visible(item, name)}
		}
	case colpath.Object:
		keys := n.Keys()
		if _, isMap := n.AnyKey(); len(keys) == 0 && isMap {
			keys = []string{Name}
		}
		if len(keys) > 0 && len(n.Limits().Required) == 0 && !n.IsResource() {
			field, _ := n.Field(keys[0])
			return map[string]any{keys[0]: b.minimal(field, keys[0], 0)}
		}
	}
	return b.minimal(n, name, 0)
}
