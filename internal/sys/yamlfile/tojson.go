package yamlfile

import (
	"encoding/json"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
	kyaml "sigs.k8s.io/yaml"
)

// Omit decides whether to leave out the entry that keys lead to. List indexes are not among the keys.
type Omit func(keys []string, value *yaml.Node) bool

// JSON converts a node as kubectl would. Going from nodes, which carry the lines, spares a second parse.
// A key that is set twice with different values is an error: kubectl would keep one without a word.
func (f *File) JSON(n *yaml.Node, omit Omit) ([]byte, error) {
	w := jsonWriter{file: f, omit: omit}
	err := w.value(n)
	return w.out, err
}

type jsonWriter struct {
	file *File
	omit Omit
	keys []string
	out  []byte
}

func (w *jsonWriter) value(n *yaml.Node) error {
	switch n = Resolve(n); n.Kind {
	case yaml.MappingNode:
		return w.mapping(n)
	case yaml.SequenceNode:
		w.out = append(w.out, '[')
		for i, item := range n.Content {
			if i > 0 {
				w.out = append(w.out, ',')
			}
			if err := w.value(item); err != nil {
				return err
			}
		}
		w.out = append(w.out, ']')
		return nil
	default:
		return w.scalar(n)
	}
}

func (w *jsonWriter) mapping(n *yaml.Node) error {
	w.out = append(w.out, '{')
	start := len(w.out)
	seen := make(map[string]*yaml.Node, 8)
	for key, value := range Entries(n) {
		if key.Kind != yaml.ScalarNode {
			return w.file.At(key.Line).Errorf("a key is not plain text; if this is a template, render it first")
		}
		name, err := w.key(key)
		if err != nil {
			return err
		}
		if earlier := seen[name]; earlier != nil {
			if value.Kind == yaml.ScalarNode && earlier.Kind == yaml.ScalarNode && value.Value == earlier.Value {
				continue
			}
			return w.file.At(key.Line).Errorf("key %q is set twice; remove one, or put --- between two documents", name)
		}
		seen[name] = value
		w.keys = append(w.keys, name)
		if w.omit == nil || !w.omit(w.keys, value) {
			if len(w.out) > start {
				w.out = append(w.out, ',')
			}
			w.text(name)
			w.out = append(w.out, ':')
			if err := w.value(value); err != nil {
				return err
			}
		}
		w.keys = w.keys[:len(w.keys)-1]
	}
	w.out = append(w.out, '}')
	return nil
}

func (w *jsonWriter) key(n *yaml.Node) (string, error) {
	if isMerge(n) {
		return "", w.file.At(n.Line).Errorf("<< takes a mapping or a list of mappings")
	}
	if isText(n) {
		return n.Value, nil
	}
	var converted map[string]json.RawMessage
	encoded, err := kyaml.YAMLToJSON([]byte(spelling(n) + ": 0"))
	if err == nil && json.Unmarshal(encoded, &converted) == nil {
		for name := range converted {
			return name, nil
		}
	}
	return "", w.file.At(n.Line).Errorf("the key %s has no JSON form; quote it", n.Value)
}

// alreadyJSON stops at 18 digits, which always fit an int64.
var alreadyJSON = regexp.MustCompile(`^(true|false|0|[1-9]\d{0,17})$`)

// scalar leaves all but plain text, and what JSON spells alike, to kubectl's own library: that follows
// YAML 1.1, and our parser does not.
func (w *jsonWriter) scalar(n *yaml.Node) error {
	switch {
	case isText(n):
		w.text(n.Value)
	case n.Style == 0 && alreadyJSON.MatchString(n.Value):
		w.out = append(w.out, n.Value...)
	default:
		encoded, err := kyaml.YAMLToJSON([]byte("- " + spelling(n)))
		if err != nil {
			return w.file.At(n.Line).Errorf("%s has no JSON form; quote it", n.Value)
		}
		w.out = append(w.out, encoded[1:len(encoded)-1]...)
	}
	return nil
}

// isText reports whether a scalar is text in every version of YAML.
func isText(n *yaml.Node) bool {
	switch {
	case n.Style&yaml.TaggedStyle != 0:
		return false
	case n.Style != 0 || strings.ContainsAny(n.Value, " \t\n:,[]{}#"):
		return true
	case n.Value == "":
		return false
	}
	switch first := n.Value[0]; {
	case first >= '0' && first <= '9', first == '+', first == '.', first == '~':
		return false
	case first == '-':
		return len(n.Value) == 1 || n.Value[1] == '-'
	}
	return len(n.Value) > len("false") || !slices.Contains(specialWords, strings.ToLower(n.Value))
}

var specialWords = []string{"y", "yes", "on", "true", "n", "no", "off", "false", "null"}

func spelling(n *yaml.Node) string {
	if n.Style&yaml.TaggedStyle != 0 {
		return "!<" + n.LongTag() + "> " + strconv.Quote(n.Value)
	}
	return n.Value
}

func (w *jsonWriter) text(s string) {
	for i := range len(s) {
		if c := s[i]; c < ' ' || c == '"' || c == '\\' {
			encoded, _ := json.Marshal(s)
			w.out = append(w.out, encoded...)
			return
		}
	}
	w.out = append(w.out, '"')
	w.out = append(w.out, s...)
	w.out = append(w.out, '"')
}
