// Package colpath follows a column's JSONPath through a schema, the way the server follows it through an object.
// Follow takes the path's text and the Root of a schema. The Path that it returns is invalid, or dead, or has the
// Targets that it can reach; where the schema cannot tell, it is none of these.
package colpath

import (
	"maps"
	"slices"

	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
)

// Kind is a set of JSON types.
type Kind uint8

// The JSON types. Number means a number that may have a fraction.
const (
	String Kind = 1 << iota
	Integer
	Number
	Boolean
	Object
	List

	Scalar   = String | Integer | Number | Boolean
	Anything = Scalar | Object | List
)

var kindOfType = map[string]Kind{
	"string": String, "integer": Integer, "number": Number, "boolean": Boolean, "object": Object, "array": List,
}

// String words the kind for a message.
func (k Kind) String() string {
	if name, ok := map[Kind]string{
		String: "a string", Integer: "an integer", Number: "a number", Boolean: "a boolean",
		Object: "an object", List: "a list", Integer | String: "an integer or a string",
	}[k]; ok {
		return name
	}
	return "of mixed types"
}

// Node is a place in a schema as the server treats it, with object metadata and open subtrees filled in.
// The zero Node allows anything.
type Node struct {
	schema *schema.Structural
	// open is set on the items of a list that preserves unknown fields; they inherit that.
	open bool
	// metadata is set on the root only.
	metadata *schema.Structural
}

// Root returns the node of a whole custom resource.
func Root(s *schema.Structural, namespaced bool) Node {
	return Node{schema: s, metadata: rootMetadata(s, namespaced)}
}

var unconstrained = &schema.Structural{}

// Schema returns the node's schema, which is empty where anything is allowed.
func (n Node) Schema() *schema.Structural {
	if n.schema == nil {
		return unconstrained
	}
	return n.schema
}

// Limits returns the node's value constraints, never nil.
func (n Node) Limits() *schema.ValueValidation {
	if v := n.Schema().ValueValidation; v != nil {
		return v
	}
	return &schema.ValueValidation{}
}

// Kind returns the types that a value here can have.
func (n Node) Kind() Kind {
	if n.Schema().XIntOrString {
		return Integer | String
	}
	if kind, ok := kindOfType[n.Schema().Type]; ok {
		return kind
	}
	return Anything
}

// IsResource reports whether the node has apiVersion, kind and metadata whatever its schema says.
func (n Node) IsResource() bool { return n.metadata != nil || n.Schema().XEmbeddedResource }

// implicitFields are those that every resource has.
var implicitFields = []string{"apiVersion", "kind", "metadata"}

// HasImplicitField reports whether the node is a resource, and the key is apiVersion, kind or metadata.
func (n Node) HasImplicitField(key string) bool {
	return n.IsResource() && slices.Contains(implicitFields, key)
}

// Keys returns the names of the declared fields, sorted.
func (n Node) Keys() []string {
	keys := slices.Collect(maps.Keys(n.Schema().Properties))
	if n.IsResource() {
		keys = append(keys, implicitFields...)
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

// Field returns the node under a key, or false if no object can have that key.
func (n Node) Field(key string) (Node, bool) {
	if n.Kind()&Object == 0 || n.refusesKey(key) {
		return Node{}, false
	}
	if n.IsResource() && key == "metadata" {
		if n.metadata != nil {
			return Node{schema: n.metadata}, true
		}
		return Node{schema: objectMeta()}, true
	}
	if property, ok := n.Schema().Properties[key]; ok {
		return Node{schema: &property}, true
	}
	if n.HasImplicitField(key) {
		return Node{schema: typed("string")}, true
	}
	return n.AnyKey()
}

// At returns the node that the keys lead to, field by field.
func (n Node) At(keys []string) Node {
	for _, key := range keys {
		n, _ = n.Field(key)
	}
	return n
}

// AnyKey returns the node under keys that are not declared, or false if the server drops such keys.
func (n Node) AnyKey() (Node, bool) {
	s := n.Schema()
	if n.Kind()&Object == 0 {
		return Node{}, false
	}
	if extra := s.AdditionalProperties; extra != nil {
		return Node{schema: extra.Structural}, extra.Structural != nil || extra.Bool
	}
	return Node{}, n.open || s.XPreserveUnknownFields || n.Kind() == Anything
}

// Item returns the node of a list's items, or false if this is never a list.
func (n Node) Item() (Node, bool) {
	s := n.Schema()
	return Node{schema: s.Items, open: n.open || s.XPreserveUnknownFields}, n.Kind()&List != 0
}

// NodeOf returns the node of a schema that is not the root of a resource.
func NodeOf(s *schema.Structural) Node { return Node{schema: s} }

// WithSchema returns the root of a resource of the same scope that has another schema.
func (n Node) WithSchema(s *schema.Structural) Node { return Node{schema: s, metadata: n.metadata} }

// Closed returns the root as it would be if each object that lists its fields had no others.
func (n Node) Closed() Node { return n.WithSchema(closed(n.Schema())) }

func closed(s *schema.Structural) *schema.Structural {
	if s == nil {
		return nil
	}
	out := *s
	out.XPreserveUnknownFields = s.XPreserveUnknownFields && len(s.Properties) == 0
	out.Items = closed(s.Items)
	out.Properties = map[string]schema.Structural{}
	for key, property := range s.Properties {
		out.Properties[key] = *closed(&property)
	}
	return &out
}

// PassesOpenObject reports whether the way to the target has a key that the schema keeps without knowing it.
func (p *Path) PassesOpenObject() bool {
	if len(p.Targets) != 1 {
		return false
	}
	node := p.root
	for _, step := range p.Targets[0].Steps {
		if step.List != nil {
			node, _ = node.Item()
			continue
		}
		if !slices.Contains(node.Keys(), step.Key) && node.Schema().AdditionalProperties == nil {
			return true
		}
		node, _ = node.Field(step.Key)
	}
	return false
}
