package yamlfile

import (
	"bytes"
	"context"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

var separator = []byte("---")

// Parts cuts a manifest as kubectl does: at each line that starts with ---, before any parsing. So an anchor
// does not reach into the next document. Comments that open a part are left out, so that equal documents
// have equal text.
func (f *File) Parts() ([]*File, error) {
	if err := f.checkText(); err != nil {
		return nil, err
	}
	var parts []*File
	aliases := &expansion{}
	// Where the current part starts, and how far the text has been read, each in bytes and in lines.
	var start, startLine, offset, number int
	cut := func() {
		if start < offset {
			parts = append(parts, &File{Name: f.Name, Text: f.Text[start:offset], LineOffset: f.LineOffset + startLine, aliases: aliases})
		}
	}
	for line := range bytes.Lines(f.Text) {
		// Files joined by cat keep their byte-order marks.
		rest, isSeparator := bytes.CutPrefix(bytes.TrimPrefix(line, []byte("\ufeff")), separator)
		if isSeparator && !isBlankOrComment(rest) {
			return nil, f.At(number + 1).Errorf("kubectl takes nothing but a comment after ---; start the document on the next line")
		}
		if isSeparator {
			cut()
		}
		isOpeningComment := start == offset && isBlankOrComment(line)
		if isSeparator || isOpeningComment {
			start = offset + len(line)
			startLine = number + 1
		}
		offset += len(line)
		number++
	}
	cut()
	return parts, nil
}

func isBlankOrComment(line []byte) bool {
	line = bytes.Trim(line, " \t\r\n")
	if len(line) == 0 {
		return true
	}
	// Another kind of line break ends the comment, and content may follow.
	return line[0] == '#' && !hasOtherBreaks(line)
}

// Objects returns what one part holds, with each Kubernetes list replaced by its items.
func (f *File) Objects(ctx context.Context) ([]*yaml.Node, error) {
	docs, isJSON, err := f.parse(ctx)
	if len(docs) > 1 && !isJSON {
		return nil, f.At(docs[1].Line).Errorf("kubectl would not see this document; start it with --- on a line of its own, " +
			"and save the file with LF or CRLF line endings")
	}
	return flatten(docs), err
}

// Object is an object and the part that it stands in.
type Object struct {
	Part *File
	Node *yaml.Node
}

// AllObjects returns the objects of every part.
func (f *File) AllObjects(ctx context.Context) ([]Object, error) {
	parts, err := f.Parts()
	var objects []Object
	for _, part := range parts {
		nodes, err := part.Objects(ctx)
		if err != nil {
			return nil, err
		}
		for _, node := range nodes {
			objects = append(objects, Object{part, node})
		}
	}
	return objects, err
}

func flatten(docs []*yaml.Node) []*yaml.Node {
	var objects []*yaml.Node
	for _, doc := range docs {
		itemKind, isList := strings.CutSuffix(Text(doc, "kind"), "List")
		if !isList || Get(doc, "items") == nil {
			objects = append(objects, doc)
			continue
		}
		var items []*yaml.Node
		for _, item := range Items(doc, "items") {
			items = append(items, withType(Resolve(item), Text(doc, "apiVersion"), itemKind))
		}
		objects = append(objects, flatten(items)...)
	}
	return objects
}

// withType gives an item of a typed list, such as an API server sends, the type that the list implies.
func withType(item *yaml.Node, apiVersion, kind string) *yaml.Node {
	hasOwnType := Get(item, "kind") != nil || Get(item, "apiVersion") != nil
	if kind == "" || item.Kind != yaml.MappingNode || hasOwnType {
		return item
	}
	typed := *item
	typed.Content = slices.Clip(item.Content)
	for _, text := range []string{"apiVersion", apiVersion, "kind", kind} {
		typed.Content = append(typed.Content,
			&yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Style: yaml.DoubleQuotedStyle, Value: text, Line: item.Line})
	}
	return &typed
}
