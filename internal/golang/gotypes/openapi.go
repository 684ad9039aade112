package gotypes

import (
	"cmp"
	"go/ast"
	"go/types"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	crdmarkers "sigs.k8s.io/controller-tools/pkg/crd/markers"
	"sigs.k8s.io/controller-tools/pkg/markers"
)

type props = apiextensionsv1.JSONSchemaProps

// schemaReader makes a schema of types and their markers. controller-gen's own needs every import downloaded, so this one
// walks the syntax, has controller-gen's markers apply themselves, and leaves open what is not at hand.
type schemaReader struct {
	*Program
	withLimits bool
	within     []types.Object
}

func open() props { return props{XPreserveUnknownFields: new(true)} }

func (r *schemaReader) ofRoot(t *Type) props {
	root := r.ofNamed(t.Name)
	if root.Properties == nil {
		root.Properties = map[string]props{}
	}
	root.Type, root.Properties["metadata"] = "object", props{Type: "object"}
	root.Properties["apiVersion"], root.Properties["kind"] = props{Type: "string"}, props{Type: "string"}
	root.Required = slices.DeleteFunc(root.Required, func(key string) bool { return key == "metadata" })
	return root
}

func (r *schemaReader) ofNamed(name types.Object) props {
	if basic, ok := name.Type().(*types.Basic); ok && name.Pkg() == nil {
		return ofBasic(basic)
	}
	d := r.declarationOf(name)
	if d.spec == nil || slices.Contains(r.within, name) || len(r.within) > maxSchemaDepth {
		return open()
	}
	r.within = append(r.within, name)
	s := r.of(d.spec.Type, d.file)
	r.within = r.within[:len(r.within)-1]
	if method, _, _ := types.LookupFieldOrMethod(name.Type(), true, nil, "MarshalJSON"); method != nil && len(r.within) > 0 {
		s = open()
	}
	s.Description = descriptionIn(d.doc)
	r.apply(&s, markersIn(d.comments, markers.DescribesType))
	return s
}

func ofBasic(t *types.Basic) props {
	switch info := t.Info(); {
	case info&types.IsString != 0:
		return props{Type: "string"}
	case info&types.IsBoolean != 0:
		return props{Type: "boolean"}
	case info&types.IsInteger != 0:
		return props{Type: "integer"}
	}
	return props{Type: "number"}
}

func (r *schemaReader) of(e ast.Expr, file *ast.File) props {
	switch e := e.(type) {
	case *ast.StarExpr:
		return r.of(e.X, file)
	case *ast.ArrayType:
		if element, ok := e.Elt.(*ast.Ident); ok && element.Name == "byte" {
			return props{Type: "string", Format: "byte"}
		}
		return props{Type: "array", Items: &apiextensionsv1.JSONSchemaPropsOrArray{Schema: new(r.of(e.Elt, file))}}
	case *ast.MapType:
		return props{Type: "object", AdditionalProperties: &apiextensionsv1.JSONSchemaPropsOrBool{Allows: true, Schema: new(r.of(e.Value, file))}}
	case *ast.StructType:
		return r.ofStruct(e, file)
	case *ast.Ident:
		if name := r.Info.Uses[e]; name != nil {
			return r.ofNamed(name)
		}
	case *ast.SelectorExpr:
		if name := r.Info.Uses[e.Sel]; name != nil {
			return r.ofNamed(name)
		}
		if strings.HasPrefix(r.ImportsOf(file)[types.ExprString(e.X)], "k8s.io/apimachinery/") {
			return ofAPIMachinery(e.Sel.Name)
		}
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

func (r *schemaReader) ofStruct(fields *ast.StructType, file *ast.File) props {
	s := props{Type: "object", Properties: map[string]props{}}
	for _, field := range fields.Fields.List {
		if field.Tag == nil {
			continue
		}
		tag, _ := strconv.Unquote(field.Tag.Value)
		jsonTag, hasTag := reflect.StructTag(tag).Lookup("json")
		options := strings.Split(jsonTag, ",")
		if !hasTag || options[0] == "-" {
			continue
		}
		part := r.of(field.Type, file)
		if options[0] == "" {
			maps.Copy(s.Properties, part.Properties)
			s.Required, s.XPreserveUnknownFields = append(s.Required, part.Required...), cmp.Or(s.XPreserveUnknownFields, part.XPreserveUnknownFields)
			continue
		}
		doc := cmp.Or(field.Doc, &ast.CommentGroup{})
		part.Description = cmp.Or(descriptionIn(doc), part.Description)
		r.apply(&part, markersIn(doc.List, markers.DescribesField))
		s.Properties[options[0]] = part
		if isRequired(doc.Text(), options[1:]) && !slices.Contains(s.Required, options[0]) {
			s.Required = append(s.Required, options[0])
		}
	}
	return s
}

var (
	optionalMarker = regexp.MustCompile(`(?m)^\+(optional|kubebuilder:validation:Optional)\b`)
	requiredMarker = regexp.MustCompile(`(?m)^\+(required|kubebuilder:validation:Required)\b`)
)

func isRequired(doc string, options []string) bool {
	isOmitted := slices.Contains(options, "omitempty") || slices.Contains(options, "omitzero")
	return !optionalMarker.MatchString(doc) && (!isOmitted || requiredMarker.MatchString(doc))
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
