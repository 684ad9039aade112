package yamlfile

import (
	"maps"
	"slices"

	"go.yaml.in/yaml/v3"

	"github.com/colvet/colvet/internal/sys/spell"
)

// Fields maps the keys of a mapping to where their values go: a *string, *int, *bool, *[]string, or a
// **yaml.Node for the caller to read.
type Fields map[string]any

// Strict reads a mapping of one of colvet's own formats. An unknown or repeated key is an error.
func (f *File) Strict(n *yaml.Node, fields Fields) error {
	known := slices.Sorted(maps.Keys(fields))
	if Resolve(n).Kind != yaml.MappingNode {
		return f.At(n.Line).Errorf("want keys and values here, with keys from %v", known)
	}
	seen := map[string]bool{}
	for key, value := range StandardEntries(n) {
		target, ok := fields[key.Value]
		if !ok {
			return f.At(key.Line).Errorf("unknown key %q; %s", key.Value, spell.Hint(key.Value, known))
		}
		if seen[key.Value] {
			return f.At(key.Line).Errorf("key %q is set twice; remove one, or put --- between two documents", key.Value)
		}
		seen[key.Value] = true
		if want := assign(value, target); want != "" {
			return f.At(key.Line).Errorf("%s must be %s", key.Value, want)
		}
	}
	return nil
}

// assign stores the value, or says what it should have been.
func assign(value *yaml.Node, target any) (want string) {
	if IsNull(value) {
		return ""
	}
	switch target := target.(type) {
	case **yaml.Node:
		*target = value
		return ""
	case *[]string:
		if value.Kind == yaml.ScalarNode {
			*target = []string{value.Value}
			return ""
		}
		want = "a list of text values"
	case *int:
		want = "a whole number"
		if value.ShortTag() != "!!int" {
			return want
		}
	case *bool:
		want = "true or false"
	default:
		want = "text; quote it"
	}
	if value.Decode(target) != nil {
		return want
	}
	return ""
}
