package yamlfile

import (
	"encoding/json"
	"strconv"

	"go.yaml.in/yaml/v3"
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
		name := key.Value
		if truth, ok := oldBool(key); ok {
			name = strconv.FormatBool(truth)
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

func (w *jsonWriter) scalar(n *yaml.Node) error {
	if truth, ok := oldBool(n); ok {
		w.out = strconv.AppendBool(w.out, truth)
		return nil
	}
	switch n.ShortTag() {
	case "!!null", "!!bool", "!!int", "!!float":
		var value any
		err := n.Decode(&value)
		if err == nil {
			var encoded []byte
			encoded, err = json.Marshal(value)
			w.out = append(w.out, encoded...)
		}
		if err != nil {
			return w.file.At(n.Line).Errorf("%s has no JSON form; quote it", n.Value)
		}
	default:
		w.text(n.Value)
	}
	return nil
}

func (w *jsonWriter) text(s string) {
	for i := range len(s) {
		if c := s[i]; c < ' ' || c == '"' || c == '\\' {
			encoded, _ := json.Marshal(s)
			w.out = append(w.out, encoded...)
			return
		}
	}
	w.out = append(append(append(w.out, '"'), s...), '"')
}

// oldBool reads the booleans of YAML 1.1, which kubectl follows and our parser does not.
func oldBool(n *yaml.Node) (truth, ok bool) {
	if n.Style != 0 {
		return false, false
	}
	switch n.Value {
	case "y", "Y", "yes", "Yes", "YES", "on", "On", "ON", "true", "True", "TRUE":
		return true, true
	case "n", "N", "no", "No", "NO", "off", "Off", "OFF", "false", "False", "FALSE":
		return false, true
	}
	return false, false
}
