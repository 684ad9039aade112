package gotypes

import (
	"slices"

	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema"

	"github.com/colvet/colvet/internal/schema/colpath"
	"github.com/colvet/colvet/internal/schema/crd"
)

// maxSchemaDepth is deeper than any column reads.
const maxSchemaDepth = 8

// Schema returns the fields that the type can hold, as a schema. What cannot be told is left open.
func (t *Type) Schema() *schema.Structural {
	root := schemaOf(t.Shape, nil)
	delete(root.Properties, "metadata")
	return root
}

func schemaOf(shape *Shape, within []*Shape) *schema.Structural {
	s := &schema.Structural{}
	if shape.hasOwnEncoding() {
		return s
	}
	switch u := shape.pointee(); u.form {
	case listForm:
		if u.heldStruct() != nil {
			s.Type, s.Items = "array", schemaOf(u.elem, within)
		}
	case structForm:
		if len(within) == maxSchemaDepth || slices.Contains(within, u) {
			return s
		}
		fields, complete := u.jsonFields()
		s.Type, s.XPreserveUnknownFields, s.Properties = "object", !complete, map[string]schema.Structural{}
		for _, f := range fields {
			s.Properties[f.JSONName] = *schemaOf(f.Shape, append(within, u))
		}
	case scalarForm:
		if u.scalar == "string" {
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
		last := trail.Last().Shape.pointee()
		return c.Type != "string" && last.form != foreignForm && last.scalar != c.Type
	})
}
