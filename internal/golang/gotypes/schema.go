package gotypes

import (
	"slices"
	"strings"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema"

	"github.com/colvet/colvet/internal/schema/colpath"
	"github.com/colvet/colvet/internal/schema/crd"
)

// Schema returns the fields that the type can hold, as a schema. What cannot be told is left open.
func (t *Type) Schema() *schema.Structural { return t.asEncoded() }

func (t *Type) encodedSchema() *schema.Structural {
	return structural(schemaReader{asEncoded: true}.ofRoot(t))
}

// WouldBreak reports whether regenerating would give a schema in which a working column shows nothing.
func (t *Type) WouldBreak(c crd.Column) bool {
	// A wildcard reads fields that it does not name.
	if !c.Works() || strings.Contains(c.JSONPath, ".*") || strings.Contains(c.JSONPath, "..") {
		return false
	}
	along := t.alongMarkers()
	if !slices.Contains(along.paths, c.JSONPath) {
		along = t.schemaAlong(c.JSONPath)
	}
	c.Path = colpath.Follow(c.JSONPath, along.root)
	return !c.Works()
}

// partialSchema has only the fields on some paths, and so is quick to make.
type partialSchema struct {
	paths []string
	root  colpath.Node
}

func (t *Type) schemaAlong(paths ...string) partialSchema {
	// The space keeps onlyKeysIn set where there are no paths.
	reader := schemaReader{withLimits: true, onlyKeysIn: strings.Join(paths, " ") + " "}
	return partialSchema{paths, colpath.Root(structural(reader.ofRoot(t)), true)}
}

func (t *Type) markerPaths() []string {
	var paths []string
	for _, m := range t.Markers {
		paths = append(paths, m.JSONPath)
	}
	return paths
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
