package yamlfile

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"
)

// parseJSON reads a stream of JSON objects into nodes. The YAML parser takes most JSON, but neither
// surrogate pairs nor one object after another, as jq prints them.
func (f *File) parseJSON(ctx context.Context) (roots []*yaml.Node, ok bool) {
	if !bytes.HasPrefix(bytes.TrimSpace(f.Text), []byte("{")) {
		return nil, false
	}
	r := jsonReader{text: f.Text, decoder: json.NewDecoder(interruptible{ctx, bytes.NewReader(f.Text)}), line: 1, column: 1}
	r.decoder.UseNumber()
	for r.decoder.More() {
		root, err := r.value(0)
		if err != nil {
			return nil, false
		}
		roots = append(roots, root)
	}
	_, err := r.decoder.Token()
	return roots, errors.Is(err, io.EOF)
}

type jsonReader struct {
	text                 []byte
	decoder              *json.Decoder
	offset, line, column int
}

func (r *jsonReader) value(depth int) (*yaml.Node, error) {
	if depth > maxDepth {
		return nil, errors.New("too deep")
	}
	before := r.decoder.InputOffset()
	token, err := r.decoder.Token()
	if err != nil {
		return nil, err
	}
	r.advanceTo(len(r.text) - len(bytes.TrimLeft(r.text[before:], " \t\r\n,:")))
	node := &yaml.Node{Kind: yaml.ScalarNode, Line: r.line, Column: r.column}
	switch token := token.(type) {
	case string:
		node.Tag = "!!str"
		node.Style = yaml.DoubleQuotedStyle
		node.Value = token
	case nil:
		node.Value = "null"
	case json.Delim:
		node.Style = yaml.FlowStyle
		node.Kind = yaml.SequenceNode
		if token == '{' {
			node.Kind = yaml.MappingNode
		}
		for r.decoder.More() {
			child, err := r.value(depth + 1)
			if err != nil {
				return nil, err
			}
			node.Content = append(node.Content, child)
		}
		_, err = r.decoder.Token()
	default:
		node.Value = fmt.Sprint(token)
	}
	return node, err
}

func (r *jsonReader) advanceTo(offset int) {
	passed := r.text[r.offset:offset]
	if last := bytes.LastIndexByte(passed, '\n'); last >= 0 {
		r.line += bytes.Count(passed, []byte("\n"))
		r.column = 1
		passed = passed[last+1:]
	}
	r.column += utf8.RuneCount(passed)
	r.offset = offset
}
