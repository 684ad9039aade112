package yamlfile

import (
	"iter"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
)

// Resolve follows an alias.
func Resolve(n *yaml.Node) *yaml.Node {
	if n != nil && n.Kind == yaml.AliasNode {
		return n.Alias
	}
	return n
}

// IsNull reports whether the node is absent or null.
func IsNull(n *yaml.Node) bool {
	n = Resolve(n)
	return n == nil || n.Kind == yaml.ScalarNode && n.ShortTag() == "!!null"
}

func isMerge(key *yaml.Node) bool { return key.Value == "<<" && key.Tag == "!!merge" }

// Entries yields a mapping's keys and values: its own first, then those merged in that it does not override.
func Entries(mapping *yaml.Node) iter.Seq2[*yaml.Node, *yaml.Node] {
	return func(yield func(key, value *yaml.Node) bool) {
		n := Resolve(mapping)
		if n == nil || n.Kind != yaml.MappingNode {
			return
		}
		var merged []*yaml.Node
		for i := 0; i+1 < len(n.Content); i += 2 {
			key, value := Resolve(n.Content[i]), Resolve(n.Content[i+1])
			switch {
			case !isMerge(key):
				if !yield(key, value) {
					return
				}
			case value.Kind == yaml.SequenceNode:
				merged = append(merged, value.Content...)
			default:
				merged = append(merged, value)
			}
		}
		if len(merged) > 0 {
			yieldMerged(n, merged, yield)
		}
	}
}

func yieldMerged(n *yaml.Node, merged []*yaml.Node, yield func(key, value *yaml.Node) bool) {
	seen := map[string]bool{}
	for i := 0; i < len(n.Content); i += 2 {
		seen[Resolve(n.Content[i]).Value] = true
	}
	for _, source := range merged {
		for key, value := range Entries(source) {
			if !seen[key.Value] && !yield(key, value) {
				return
			}
			seen[key.Value] = true
		}
	}
}

// Entry returns the key and value nodes of one entry of a mapping, or nils.
func Entry(mapping *yaml.Node, name string) (key, value *yaml.Node) {
	for key, value := range Entries(mapping) {
		if key.Value == name {
			return key, value
		}
	}
	return nil, nil
}

// Get follows keys down from n, and returns nil if one is missing.
func Get(n *yaml.Node, keys ...string) *yaml.Node {
	for _, key := range keys {
		_, n = Entry(n, key)
	}
	return n
}

// Text returns the scalar under the keys, or "".
func Text(n *yaml.Node, keys ...string) string {
	if n = Resolve(Get(n, keys...)); IsNull(n) {
		return ""
	}
	return n.Value
}

// Items returns the items of the list under the keys.
func Items(n *yaml.Node, keys ...string) []*yaml.Node {
	if n = Resolve(Get(n, keys...)); n == nil || n.Kind != yaml.SequenceNode {
		return nil
	}
	return n.Content
}

// LineOf returns the line of the deepest existing part of a Kubernetes field path, such as
// spec.versions[0].schema.properties[size].
func LineOf(n *yaml.Node, fieldPath string) int {
	line := n.Line
	for rest := fieldPath; rest != ""; {
		var name string
		if bracketed, ok := strings.CutPrefix(rest, "["); ok {
			name, rest, _ = strings.Cut(bracketed, "]")
		} else if end := strings.IndexAny(rest, ".["); end >= 0 {
			name, rest = rest[:end], rest[end:]
		} else {
			name, rest = rest, ""
		}
		rest = strings.TrimPrefix(rest, ".")
		items := Items(n)
		if i, err := strconv.Atoi(name); err == nil && i >= 0 && i < len(items) {
			n, line = items[i], items[i].Line
		} else if key, value := Entry(n, name); key != nil {
			n, line = value, key.Line
		} else {
			break
		}
	}
	return line
}
