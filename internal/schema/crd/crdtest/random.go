package crdtest

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
)

// Schema is a schema as a CRD has it.
type Schema = apiextensionsv1.JSONSchemaProps

// Random makes schemas, paths and objects from a few names and values, so that they often meet. It shares
// no code with colvet's own walker and generator, which it is there to check.
type Random struct{ *rand.Rand }

// Seeded returns the same Random for the same seed.
func Seeded(seed int) Random { return Random{rand.New(rand.NewPCG(uint64(seed), 0))} }

var (
	keys  = []string{"a", "b", "type", "x.y"}
	texts = []string{"Ready", "No", "7", "2024-01-15T09:30:00Z"}
)

func pick[T any](r Random, choices ...T) T { return choices[r.IntN(len(choices))] }

// Root returns the schema of a resource with a spec, and its properties as text.
func (r Random) Root() (Schema, string) {
	root := Schema{Type: "object", Properties: map[string]Schema{"spec": r.object(3)}}
	text, _ := json.Marshal(root.Properties)
	return root, string(text)
}

func (r Random) object(depth int) Schema {
	s := Schema{Type: "object", Properties: map[string]Schema{}}
	for _, key := range keys {
		if r.IntN(3) > 0 {
			s.Properties[key] = r.schema(depth - 1)
			if r.IntN(4) == 0 {
				s.Required = append(s.Required, key)
			}
		}
	}
	if r.IntN(10) == 0 {
		s.XPreserveUnknownFields = new(true)
	}
	return s
}

func (r Random) schema(depth int) Schema {
	switch kind := r.IntN(12); {
	case depth > 0 && kind < 3:
		return r.object(depth)
	case depth > 0 && kind < 7:
		item := pick(r, r.object(depth), r.schema(depth-1))
		return Schema{
			Type: "array", Items: &apiextensionsv1.JSONSchemaPropsOrArray{Schema: &item}, MaxItems: pick(r, nil, nil, new(int64(1)), new(int64(2))),
		}
	case depth > 0 && kind == 7:
		return Schema{
			Type: "object", AdditionalProperties: &apiextensionsv1.JSONSchemaPropsOrBool{Allows: true, Schema: new(r.schema(depth - 1))},
		}
	}
	return pick(r,
		Schema{Type: "string"}, Schema{Type: "string"}, Schema{Type: "string", Format: "date-time"}, Schema{Type: "string", Pattern: `^[0-9]+$`},
		Schema{Type: "string", Enum: []apiextensionsv1.JSON{{Raw: []byte(`"Ready"`)}, {Raw: []byte(`"No"`)}}},
		Schema{Type: "integer"}, Schema{
			Type: "integer", Minimum: new(5.0), MultipleOf: new(7.0),
		}, Schema{Type: "number"}, Schema{Type: "boolean"},
		Schema{XIntOrString: true}, Schema{XPreserveUnknownFields: new(true)},
		Schema{Type: "object", XEmbeddedResource: true, XPreserveUnknownFields: new(true)})
}

// Object returns a resource that is valid more often than not.
func (r Random) Object(root Schema) map[string]any {
	object := r.value(root, 0).(map[string]any)
	object["apiVersion"] = "example.com/v1"
	object["kind"] = "Widget"
	object["metadata"] = map[string]any{"name": "w", "labels": map[string]any{"a": "Ready", "x.y": "7"}, "finalizers": []any{"example.com/a"}}
	return object
}

func (r Random) value(s Schema, depth int) any {
	switch {
	case s.XEmbeddedResource:
		return map[string]any{"apiVersion": "v1", "kind": "Ready", "metadata": map[string]any{"name": "a"}, "a": int64(7)}
	case s.XIntOrString:
		return pick[any](r, int64(7), "7")
	case s.Type == "":
		return r.value(r.schema(2-depth), depth+1)
	case s.Type == "array":
		items := []any{}
		length := r.IntN(4)
		if s.MaxItems != nil {
			length = min(length, int(*s.MaxItems))
		}
		for range length {
			items = append(items, r.value(*s.Items.Schema, depth))
		}
		return items
	case s.Type == "object":
		return r.fields(s, depth)
	case s.Type == "boolean":
		return r.IntN(2) == 0
	case s.Type == "number":
		return pick[any](r, int64(7), 1.5)
	case s.Type == "integer":
		return pick(r, int64(7), int64(14))
	case s.Format != "":
		return texts[3]
	case s.Pattern != "":
		return texts[2]
	case s.Enum != nil:
		return pick(r, texts[:2]...)
	}
	return pick(r, texts...)
}

func (r Random) fields(s Schema, depth int) map[string]any {
	fields := map[string]any{}
	for _, key := range append([]string{"spec"}, keys...) {
		if property, ok := s.Properties[key]; ok {
			fields[key] = r.value(property, depth)
		} else if s.AdditionalProperties != nil && r.IntN(2) == 0 {
			fields[key] = r.value(*s.AdditionalProperties.Schema, depth)
		} else if s.XPreserveUnknownFields != nil && r.IntN(2) == 0 {
			fields[key] = r.value(Schema{}, depth)
		}
	}
	return fields
}

// Path returns a path in any of the forms that the parser takes, and now and then in one that it does not.
func (r Random) Path() string {
	path := pick(r, ".spec", ".spec", ".spec", ".spec", ".spec", ".spec", ".metadata", ".metadata.labels", "..a", ".*")
	field := func() string { return "." + strings.ReplaceAll(pick(r, keys...), ".", `\.`) }
	for range 1 + r.IntN(3) {
		switch r.IntN(10) {
		case 0:
			path += pick(r, "[0]", "[1]", "[2]", "[-1]", "[-1:]", "[*]", "[0:2]", "[1:]", "[::2]", "[:-1]", "[0,1]", "[2:1]")
		case 1, 2:
			path += fmt.Sprintf("[?(%s%s)]", pick(r, "@", "@"+field(), "@"+field(), "@"+field()+field(), "@"+field()+"[0]", "@.*"),
				pick(r, "", pick(r, "==", "==", "!=", "<", ">=")+pick(r, `"Ready"`, `'Gone'`, `"7"`, "7", "1.5", "true", "Ready", "@.b")))
		case 3:
			path += pick(r, ".*", "."+field(), "['a','b']", "['a']", ".kind", ".metadata.name",
				".x.y", pick(r, "[", " a", ".", `["a"]`, "}{.spec", "$"))
		default:
			path += field()
		}
	}
	return path
}
