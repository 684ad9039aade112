package gotypes

import (
	"cmp"
	"slices"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	crdmarkers "sigs.k8s.io/controller-tools/pkg/crd/markers"
	"sigs.k8s.io/controller-tools/pkg/markers"
)

type props = apiextensionsv1.JSONSchemaProps

// maxSchemaFields bounds a schema, which can grow as a power of the number of types.
const maxSchemaFields = 20_000

// schemaReader is the one walk from a type to a schema. controller-gen's own needs every import downloaded, so this one
// walks shapes, has controller-gen's markers apply themselves, and leaves open what is not at hand.
type schemaReader struct {
	// withLimits adds enums, defaults and bounds.
	withLimits bool
	// asEncoded asks for what the type can hold, as encoding/json writes it, whatever its markers say.
	asEncoded bool
	// onlyKeysIn holds some paths. If it is set, the fields that none of them names are left out.
	onlyKeysIn string

	within           []*Shape
	depth, fieldsMet int
}

func open() props { return props{XPreserveUnknownFields: new(true)} }

// ofRoot goes less deep each time that the schema is too large.
func (r schemaReader) ofRoot(t *Type) props {
	var root props
	for _, depth := range []int{16, 8, 5, 3, 2} {
		r.depth = depth
		r.fieldsMet = 0
		root = r.of(t.Shape)
		if r.fieldsMet <= maxSchemaFields {
			break
		}
	}
	if root.Properties == nil {
		root.Properties = map[string]props{}
	}
	root.Type = "object"
	setObjectFields(&root, props{Type: "object"})
	root.Required = slices.DeleteFunc(root.Required, func(key string) bool { return key == "metadata" })
	return root
}

// setObjectFields gives a schema the three fields that every Kubernetes object has.
func setObjectFields(s *props, metadata props) {
	s.Properties["apiVersion"] = props{Type: "string"}
	s.Properties["kind"] = props{Type: "string"}
	s.Properties["metadata"] = metadata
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
	if known, ok := ofAPIMachinery(shape); ok {
		return known
	}
	if shape.isEmptied && !r.asEncoded {
		return props{Type: "object"}
	}
	return open()
}

func (r *schemaReader) ofDeclared(shape *Shape) props {
	if slices.Contains(r.within, shape) || len(r.within) > r.depth || r.fieldsMet > maxSchemaFields {
		return open()
	}
	values := r.valuesOf(shape.comments, markers.DescribesType)
	if shape.isAlias && len(values) > 0 && shape.elem.form != scalarForm {
		// Its markers hold in other packages, and not in its own.
		return open()
	}
	s, isOwnEncoding := r.ofOwnEncoding(shape, values)
	if !isOwnEncoding || len(r.within) == 0 {
		r.within = append(r.within, shape)
		s = r.of(shape.elem)
		r.within = r.within[:len(r.within)-1]
	}
	s.Description = shape.comments.description()
	r.apply(&s, values)
	return s
}

// ofOwnEncoding returns false where the schema comes from the fields, as it does with MarshalJSON and no marker for the type.
func (r *schemaReader) ofOwnEncoding(shape *Shape, values markerValues) (props, bool) {
	switch {
	case shape.marshalsJSON:
		return open(), r.asEncoded || values.has("kubebuilder:validation:Type")
	case shape.marshalsText:
		return props{Type: "string"}, true
	}
	return props{}, false
}

func (r *schemaReader) valuesOf(c comments, target markers.TargetType) markerValues {
	if r.asEncoded {
		return nil
	}
	return c.values(target)
}

func (r *schemaReader) ofStruct(fields []Field) props {
	s := props{Type: "object", Properties: map[string]props{}}
	var inlined []props
	for _, field := range fields {
		r.fieldsMet++
		key, isInline := r.placeOf(field)
		if !isInline && r.onlyKeysIn != "" && !strings.Contains(r.onlyKeysIn, key) {
			continue
		}
		values := r.valuesOf(field.comments, markers.DescribesField)
		part := open()
		if !values.has(crdmarkers.SchemalessName) {
			part = r.of(field.Shape)
		}
		part.Description = cmp.Or(field.comments.description(), part.Description)
		r.apply(&part, values)
		if isInline {
			inlined = append(inlined, part)
			continue
		}
		s.Properties[key] = part
		if !r.asEncoded && field.isRequired(values) && !slices.Contains(s.Required, key) {
			s.Required = append(s.Required, key)
		}
	}
	for _, part := range inlined {
		if part.Type != "object" && len(fields) == 1 {
			// The struct has the methods of what it embeds, and may be encoded as anything.
			return open()
		}
		merge(&s, part)
	}
	return s
}

// placeOf returns a field's key, or that its own fields stand in its place. For controller-gen they do with any tag that
// says inline or gives no name.
func (r *schemaReader) placeOf(field Field) (key string, isInline bool) {
	isInlineForControllerGen := !r.asEncoded && field.isInlineInSchema
	return field.JSONName, field.IsInline || isInlineForControllerGen
}

// merge adds the fields of an inline part. Where two have one key, the object holds what both hold.
func merge(s *props, part props) {
	if part.Type != "object" || part.AdditionalProperties != nil || part.XPreserveUnknownFields != nil {
		s.XPreserveUnknownFields = new(true)
	}
	for _, key := range part.Required {
		if !slices.Contains(s.Required, key) {
			s.Required = append(s.Required, key)
		}
	}
	for key, property := range part.Properties {
		switch own, isTaken := s.Properties[key]; {
		case !isTaken:
			s.Properties[key] = property
		case own.Properties != nil:
			merge(&own, property)
			s.Properties[key] = own
		case own.Type == "object" || own.Type == "array":
			s.Properties[key] = open()
		}
	}
}

func (f Field) isRequired(values markerValues) bool {
	switch {
	case values.has("kubebuilder:validation:Optional"):
		return false
	case values.has("kubebuilder:validation:Required"):
		return true
	case values.has("optional", "k8s:optional"):
		return false
	case values.has("required", "k8s:required"):
		return true
	}
	return f.hasTag && !f.OmitsZero && !f.isOptionalByDefault
}

type schemaMarker interface {
	ApplyToSchema(ctx *crdmarkers.SchemaContext, schema *props) error
}

// apply takes the markers that decide a value's type first. Those on the keys of lists change no cell, and may not hold of an open part.
func (r *schemaReader) apply(s *props, values markerValues) {
	var own, ofItems markerValues
	for _, m := range values {
		if strings.HasPrefix(m.name, crdmarkers.ValidationItemsPrefix) {
			ofItems = append(ofItems, markerValue{value: m.value})
		} else {
			own = append(own, m)
		}
	}
	for _, m := range own {
		applyType(s, m.value)
	}
	for _, m := range own {
		applyOpening(s, m.value)
		if limit, ok := m.value.(schemaMarker); ok && r.withLimits && isLimit(m.value) {
			_ = limit.ApplyToSchema(&crdmarkers.SchemaContext{}, s)
		}
	}
	if len(ofItems) > 0 && s.Items != nil {
		r.apply(s.Items.Schema, ofItems)
	}
}

func applyType(s *props, value any) {
	marked, ok := value.(crdmarkers.Type)
	if !ok {
		return
	}
	if s.Type != string(marked) {
		*s = props{Type: string(marked), Description: s.Description}
	}
	hasFields := s.Properties != nil || s.AdditionalProperties != nil
	isBareObject := marked == "object" && !hasFields
	if marked == "" || isBareObject {
		s.XPreserveUnknownFields = new(true)
	}
	if marked == "array" && s.Items == nil {
		s.Items = &apiextensionsv1.JSONSchemaPropsOrArray{Schema: new(open())}
	}
}

// applyOpening applies a marker that lets a value hold more than its type does.
func applyOpening(s *props, value any) {
	switch value.(type) {
	case crdmarkers.XPreserveUnknownFields:
		s.XPreserveUnknownFields = new(true)
	case crdmarkers.XIntOrString:
		*s = props{XIntOrString: true, Description: s.Description}
	case crdmarkers.XEmbeddedResource:
		if s.Properties != nil {
			setObjectFields(s, open())
		}
	}
}

func isLimit(value any) bool {
	switch value.(type) {
	case crdmarkers.Enum, crdmarkers.Format, crdmarkers.Pattern, crdmarkers.Default, crdmarkers.KubernetesDefault,
		crdmarkers.Minimum, crdmarkers.Maximum, crdmarkers.MaxLength, crdmarkers.MinLength, crdmarkers.MaxItems:
		return true
	}
	return false
}
