package yamlfile

import (
	"iter"
	"slices"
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
	if n == nil {
		return true
	}
	return n.Kind == yaml.ScalarNode && n.ShortTag() == "!!null"
}

func isMerge(key *yaml.Node) bool { return key.Value == "<<" && key.Tag == "!!merge" }

// Entries yields a mapping's keys and values as kubectl reads them: a merge key overrides the keys above it.
func Entries(mapping *yaml.Node) iter.Seq2[*yaml.Node, *yaml.Node] { return entries(mapping, true) }

// StandardEntries is Entries as the YAML specification has it, for colvet's own files: a merge key overrides nothing.
func StandardEntries(mapping *yaml.Node) iter.Seq2[*yaml.Node, *yaml.Node] {
	return entries(mapping, false)
}

func entries(mapping *yaml.Node, mergeOverrides bool) iter.Seq2[*yaml.Node, *yaml.Node] {
	return func(yield func(key, value *yaml.Node) bool) {
		n := Resolve(mapping)
		if n == nil || n.Kind != yaml.MappingNode {
			return
		}
		content := n.Content
		if slices.ContainsFunc(content, isMerge) {
			content = merged(content, mergeOverrides)
		}
		for i := 0; i+1 < len(content); i += 2 {
			if !yield(Resolve(content[i]), Resolve(content[i+1])) {
				return
			}
		}
	}
}

// merged returns a mapping's content with its merge keys replaced by what they bring. A key that the mapping
// itself sets twice stays twice, for the caller to refuse.
func merged(content []*yaml.Node, mergeOverrides bool) []*yaml.Node {
	var out []*yaml.Node
	index := map[string]int{}
	own := map[string]bool{}
	set := func(key, value *yaml.Node, override bool) {
		if i, ok := index[key.Value]; !ok {
			index[key.Value] = len(out)
			out = append(out, key, value)
		} else if override {
			out[i], out[i+1] = key, value
		}
	}
	for i := 0; i+1 < len(content); i += 2 {
		key, value := Resolve(content[i]), Resolve(content[i+1])
		sources := []*yaml.Node{value}
		if value.Kind == yaml.SequenceNode {
			sources = slices.Clone(value.Content)
		}
		isSetTwice := !isMerge(key) && own[key.Value]
		isBadMerge := isMerge(key) && slices.ContainsFunc(sources, isNotMapping)
		switch {
		case isSetTwice, isBadMerge:
			out = append(out, key, value)
		case !isMerge(key):
			own[key.Value] = true
			set(key, value, true)
		default:
			// Either way, the first of several sources wins.
			if mergeOverrides {
				slices.Reverse(sources)
			}
			for _, source := range sources {
				for key, value := range entries(source, mergeOverrides) {
					set(key, value, mergeOverrides)
				}
			}
		}
	}
	return out
}

func isNotMapping(n *yaml.Node) bool { return Resolve(n).Kind != yaml.MappingNode }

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
			n = items[i]
			line = n.Line
		} else if key, value := Entry(n, name); key != nil {
			n = value
			line = key.Line
		} else {
			break
		}
	}
	return line
}
