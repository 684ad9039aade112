package colpath

import (
	"cmp"
	"maps"
	"reflect"
	"strings"
	"sync"

	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apimachinery/pkg/api/validate/content"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// objectMeta is the schema that the server holds metadata to, whatever the CRD says of it.
var objectMeta = sync.OnceValue(func() *schema.Structural {
	meta := schemaOf(reflect.TypeFor[metav1.ObjectMeta]())
	meta.Properties["labels"].AdditionalProperties.Structural = new(textLike(`^[-\w.]*$`))
	for _, name := range []string{"labels", "annotations"} {
		keyed := meta.Properties[name]
		keyed.Title = qualifiedKeys + name
		meta.Properties[name] = keyed
	}
	return meta
})

// qualifiedKeys starts the title of the maps whose keys the server validates.
const qualifiedKeys = "metadata."

// refusesKey holds for a label's or an annotation's key that no server takes.
func (n Node) refusesKey(key string) bool {
	switch n.Schema().Title {
	case qualifiedKeys + "labels":
		return len(content.IsLabelKey(key)) > 0
	case qualifiedKeys + "annotations":
		return len(content.IsLabelKey(strings.ToLower(key))) > 0
	}
	return false
}

// textLike gives the characters that the server allows in a name or a label. No time can be spelt with them.
func textLike(pattern string) schema.Structural {
	s := typed("string")
	s.ValueValidation.Pattern = pattern
	return *s
}

func rootMetadata(root *schema.Structural, namespaced bool) *schema.Structural {
	meta := *objectMeta()
	meta.Properties = maps.Clone(meta.Properties)
	// Servers have not set selfLink since 1.24, and they clear it on every write.
	delete(meta.Properties, "selfLink")
	meta.Properties["name"] = textLike(`^[-a-z0-9.]+$`)
	meta.Properties["namespace"] = textLike(`^[-a-z0-9]+$`)
	if !namespaced {
		delete(meta.Properties, "namespace")
	}
	if root != nil {
		if name, ok := root.Properties["metadata"].Properties["name"]; ok {
			limits := *NodeOf(&name).Limits()
			limits.Pattern = cmp.Or(limits.Pattern, meta.Properties["name"].ValueValidation.Pattern)
			name.ValueValidation = &limits
			meta.Properties["name"] = name
		}
	}
	return &meta
}

func typed(name string) *schema.Structural {
	return &schema.Structural{Generic: schema.Generic{Type: name}, ValueValidation: &schema.ValueValidation{}}
}

func schemaOf(t reflect.Type) *schema.Structural {
	s := typed("object")
	switch kind := t.Kind(); {
	case t == reflect.TypeFor[metav1.Time]():
		s.Type = "string"
		s.ValueValidation.Format = "date-time"
	case t == reflect.TypeFor[metav1.FieldsV1]():
		s.XPreserveUnknownFields = true
	case kind == reflect.Pointer:
		return schemaOf(t.Elem())
	case kind == reflect.String:
		s.Type = "string"
	case kind == reflect.Bool:
		s.Type = "boolean"
	case kind == reflect.Int64:
		s.Type = "integer"
	case kind == reflect.Slice:
		s.Type = "array"
		s.Items = schemaOf(t.Elem())
	case kind == reflect.Map:
		s.AdditionalProperties = &schema.StructuralOrBool{Structural: schemaOf(t.Elem())}
	default:
		s.Properties = map[string]schema.Structural{}
		for field := range t.Fields() {
			name, options, _ := strings.Cut(field.Tag.Get("json"), ",")
			s.Properties[name] = *schemaOf(field.Type)
			if options == "" {
				s.ValueValidation.Required = append(s.ValueValidation.Required, name)
			}
		}
	}
	return s
}
