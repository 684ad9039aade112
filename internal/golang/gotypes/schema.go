package gotypes

import (
	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema"

	"github.com/colvet/colvet/internal/schema/colpath"
	"github.com/colvet/colvet/internal/schema/crd"
)

// Schema returns the fields that the type can hold, as a schema. What cannot be told is left open.
func (t *Type) Schema() *schema.Structural {
	return structural(schemaReader{asEncoded: true}.ofRoot(t))
}

// WouldBreak reports whether regenerating would give a schema in which a working column shows nothing.
func (t *Type) WouldBreak(c crd.Column) bool {
	if !c.Works() {
		return false
	}
	root := structural(schemaReader{withLimits: true, onlyKeysIn: c.JSONPath}.ofRoot(t))
	c.Path = colpath.Follow(c.JSONPath, colpath.Root(root, true))
	return !c.Works()
}

func structural(s props) *schema.Structural {
	var internal apiextensions.JSONSchemaProps
	if apiextensionsv1.Convert_v1_JSONSchemaProps_To_apiextensions_JSONSchemaProps(&s, &internal, nil) == nil {
		if converted, err := schema.NewStructural(&internal); err == nil {
			return converted
		}
	}
	return &schema.Structural{Extensions: schema.Extensions{XPreserveUnknownFields: true}}
}
