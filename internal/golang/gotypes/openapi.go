package gotypes

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	crdmarkers "sigs.k8s.io/controller-tools/pkg/crd/markers"
	"sigs.k8s.io/controller-tools/pkg/markers"
)

type props = apiextensionsv1.JSONSchemaProps

// schemaReader makes a schema of types and their markers. controller-gen's own needs every import downloaded, so this one
// walks shapes, has controller-gen's markers apply themselves, and leaves open what is not at hand.
type schemaReader struct {
	withLimits bool
	within     []*Shape
}

func open() props { return props{XPreserveUnknownFields: new(true)} }

func (r *schemaReader) ofRoot(t *Type) props {
	root := r.of(t.Shape)
	if root.Properties == nil {
		root.Properties = map[string]props{}
	}
	root.Type, root.Properties["metadata"] = "object", props{Type: "object"}
	root.Properties["apiVersion"], root.Properties["kind"] = props{Type: "string"}, props{Type: "string"}
	root.Required = slices.DeleteFunc(root.Required, func(key string) bool { return key == "metadata" })
	return root
}

func (r *schemaReader) ofDeclared(shape *Shape) props {
	if slices.Contains(r.within, shape) || len(r.within) > maxSchemaDepth {
		return open()
	}
	r.within = append(r.within, shape)
	s := r.of(shape.elem)
	r.within = r.within[:len(r.within)-1]
	if shape.encodesItself && len(r.within) > 0 {
		s = open()
	}
	s.Description = shape.comments.description()
	r.apply(&s, shape.comments.values(markers.DescribesType))
	return s
}

func (r *schemaReader) of(shape *Shape) props {
	switch shape.form {
	case declaredForm:
		return r.ofDeclared(shape)
	case pointerForm:
		return r.of(shape.elem)
	case scalarForm:
		return props{Type: shape.scalar}
	case bytesForm:
		return props{Type: "string", Format: "byte"}
	case listForm:
		return props{Type: "array", Items: &apiextensionsv1.JSONSchemaPropsOrArray{Schema: new(r.of(shape.elem))}}
	case mapForm:
		return props{Type: "object", AdditionalProperties: &apiextensionsv1.JSONSchemaPropsOrBool{Allows: true, Schema: new(r.of(shape.elem))}}
	case structForm:
		return r.ofStruct(shape.fields)
	}
	if strings.HasPrefix(shape.importPath, "k8s.io/apimachinery/") {
		return ofAPIMachinery(shape.Name)
	}
	return open()
}

// ofAPIMachinery knows the few types that nearly every API has.
func ofAPIMachinery(name string) props {
	text := props{Type: "string"}
	switch name {
	case "Time", "MicroTime":
		return props{Type: "string", Format: "date-time"}
	case "Duration", "UID", "ConditionStatus":
		return text
	case "Quantity", "IntOrString":
		return props{XIntOrString: true}
	case "TypeMeta":
		return props{Type: "object", Properties: map[string]props{"apiVersion": text, "kind": text}}
	case "Condition":
		return props{Type: "object", Properties: map[string]props{
			"type":               text,
			"status":             text,
			"reason":             text,
			"message":            text,
			"observedGeneration": {Type: "integer"},
			"lastTransitionTime": ofAPIMachinery("Time"),
		}}
	}
	return open()
}

func (r *schemaReader) ofStruct(fields []Field) props {
	s := props{Type: "object", Properties: map[string]props{}}
	for _, field := range fields {
		if !field.hasTag {
			continue
		}
		part := r.of(field.Shape)
		if !field.isNamedByTag {
			maps.Copy(s.Properties, part.Properties)
			s.Required, s.XPreserveUnknownFields = append(s.Required, part.Required...), cmp.Or(s.XPreserveUnknownFields, part.XPreserveUnknownFields)
			continue
		}
		part.Description = cmp.Or(field.comments.description(), part.Description)
		r.apply(&part, field.comments.values(markers.DescribesField))
		s.Properties[field.JSONName] = part
		if field.isRequired() && !slices.Contains(s.Required, field.JSONName) {
			s.Required = append(s.Required, field.JSONName)
		}
	}
	return s
}

var (
	optionalMarker = regexp.MustCompile(`(?m)^\+(optional|kubebuilder:validation:Optional)\b`)
	requiredMarker = regexp.MustCompile(`(?m)^\+(required|kubebuilder:validation:Required)\b`)
)

func (f Field) isRequired() bool {
	if optionalMarker.MatchString(f.comments.doc) {
		return false
	}
	return !f.OmitsZero || requiredMarker.MatchString(f.comments.doc)
}

type schemaMarker interface {
	ApplyToSchema(ctx *crdmarkers.SchemaContext, schema *props) error
}

// apply takes the markers that decide a value's type first. Those on lists and CEL change no cell, and may not hold of an open part.
func (r *schemaReader) apply(s *props, values []any) {
	for _, value := range values {
		switch m := value.(type) {
		case crdmarkers.Schemaless:
			*s = open()
		case crdmarkers.Type:
			if s.Type != string(m) {
				*s = props{Type: string(m), Description: s.Description}
			}
			if m == "object" && s.Properties == nil && s.AdditionalProperties == nil || m == "" {
				s.XPreserveUnknownFields = new(true)
			}
			if m == "array" && s.Items == nil {
				s.Items = &apiextensionsv1.JSONSchemaPropsOrArray{Schema: new(open())}
			}
		case crdmarkers.XPreserveUnknownFields:
			s.XPreserveUnknownFields = new(true)
		case crdmarkers.XIntOrString:
			*s = props{XIntOrString: true, Description: s.Description}
		}
	}
	for _, value := range values {
		switch value.(type) {
		case crdmarkers.Enum,
			crdmarkers.Format,
			crdmarkers.Pattern,
			crdmarkers.Default,
			crdmarkers.KubernetesDefault,
			crdmarkers.Minimum,
			crdmarkers.Maximum,
			crdmarkers.MaxLength,
			crdmarkers.MinLength,
			crdmarkers.MaxItems:
			if m, ok := value.(schemaMarker); ok && r.withLimits {
				_ = m.ApplyToSchema(&crdmarkers.SchemaContext{}, s)
			}
		}
	}
}
