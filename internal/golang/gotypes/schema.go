package gotypes

import (
	"go/types"
	"slices"

	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema"

	"github.com/colvet/colvet/internal/schema/colpath"
	"github.com/colvet/colvet/internal/schema/crd"
)

// maxSchemaDepth is deeper than any column reads.
const maxSchemaDepth = 8

// Schema returns the fields that the type can hold, as a schema. What cannot be told is left open.
func (t *Type) Schema() *schema.Structural {
	root := schemaOf(t.Name.Type(), nil)
	delete(root.Properties, "metadata")
	return root
}

func schemaOf(t types.Type, within []*types.Struct) *schema.Structural {
	s := &schema.Structural{}
	if encodesItself(t) {
		return s
	}
	switch u := t.Underlying().(type) {
	case *types.Pointer:
		return schemaOf(u.Elem(), within)
	case *types.Slice:
		if StructOf(u) != nil {
			s.Type, s.Items = "array", schemaOf(u.Elem(), within)
		}
	case *types.Struct:
		if len(within) == maxSchemaDepth || slices.Contains(within, u) {
			return s
		}
		fields, complete := FieldsOf(u)
		s.Type, s.XPreserveUnknownFields, s.Properties = "object", !complete, map[string]schema.Structural{}
		for _, f := range fields {
			s.Properties[f.JSONName] = *schemaOf(f.Type(), append(within, u))
		}
	case *types.Basic:
		if u.Info()&types.IsString != 0 {
			s.Type = "string"
		}
	}
	return s
}

// MayBreak reports whether the type may no longer have what a working column of the CRD reads: its field is gone, or is of
// another sort.
func (t *Type) MayBreak(c crd.Column) bool {
	return c.Works() && slices.ContainsFunc(c.Path.Targets, func(target colpath.Target) bool {
		keys := target.FieldNames()
		if len(keys) == 0 || keys[0] == "metadata" {
			return false
		}
		trail := t.Follow(keys)
		if !trail.Whole {
			return trail.Missing != ""
		}
		basic, isBasic := pointee(trail.Last().Type()).Underlying().(*types.Basic)
		return c.Type != "string" && (!isBasic || basic.Kind() != types.Invalid && ofBasic(basic).Type != c.Type)
	})
}

func pointee(t types.Type) types.Type {
	if pointer, ok := t.(*types.Pointer); ok {
		return pointer.Elem()
	}
	return t
}
