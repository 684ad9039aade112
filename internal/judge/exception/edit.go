package exception

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/colvet/colvet/internal/edit"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/sys/yamlfile"
)

// revision is a change to the entries of one file, told both by its meaning and by its lines.
type revision interface {
	applied(before []*Entry) []*Entry
	splice(text *edit.Text, before []*Entry, hasDocuments bool)
}

// change makes a revision by line edits. A file in flow style, or with anchors, is first rewritten in plain
// block style, keeping its comments and order. A file that is left with no document is removed.
func change(path string, r revision) edit.Change {
	verify := func(old, now *yamlfile.File) error {
		before, err := Parse(old, nil)
		if err != nil {
			return err
		}
		if after, err := Parse(now, nil); err != nil || !slices.Equal(describe(after), describe(r.applied(before))) {
			return model.Inputf("%s: cannot edit the file without changing other entries; edit it by hand", path)
		}
		return nil
	}
	rewrite := func(old *yamlfile.File) ([]byte, error) {
		now, err := spliced(old, r)
		if err == nil && verify(old, now) != nil {
			now, err = spliced(blockStyle(old), r)
		}
		if err != nil {
			return nil, err
		}
		if docs, err := now.Documents(); err == nil && len(docs) == 0 {
			return nil, nil
		}
		return now.Text, nil
	}
	return edit.Change{Path: path, Rewrite: rewrite, Verify: verify}
}

func spliced(file *yamlfile.File, r revision) (*yamlfile.File, error) {
	before, err := Parse(file, nil)
	if err != nil {
		return nil, err
	}
	docs, _ := file.Documents()
	text := edit.NewText(file)
	r.splice(text, before, len(docs) > 0)
	return yamlfile.New(file.Name, text.Bytes()), nil
}

func describe(entries []*Entry) []string {
	var lines []string
	for _, e := range entries {
		lines = append(lines, fmt.Sprintf("%q %q", []string{
			e.Resource, e.Rule, e.Column, e.Fixture, e.Reason, e.Kubernetes, e.Issue, e.Expires,
		}, e.Versions))
	}
	slices.Sort(lines)
	return lines
}

func blockStyle(file *yamlfile.File) *yamlfile.File {
	var out bytes.Buffer
	decoder, encoder := yaml.NewDecoder(bytes.NewReader(file.Text)), yaml.NewEncoder(&out)
	encoder.SetIndent(2)
	for {
		var doc yaml.Node
		if decoder.Decode(&doc) != nil || encoder.Encode(plain(&doc)) != nil {
			break
		}
	}
	text := edit.NewText(file)
	text.ReplaceLines(0, text.Len(), out.String())
	return yamlfile.New(file.Name, text.Bytes())
}

// plain copies a node without flow style, anchors or aliases.
func plain(n *yaml.Node) *yaml.Node {
	out := *yamlfile.Resolve(n)
	// An alias keeps its own comments, and not those of its anchor.
	out.HeadComment = n.HeadComment
	out.LineComment = n.LineComment
	out.FootComment = n.FootComment
	out.Style &^= yaml.FlowStyle
	out.Anchor = ""
	out.Content = nil
	if out.Kind == yaml.MappingNode {
		for key, value := range yamlfile.StandardEntries(n) {
			out.Content = append(out.Content, plain(key), plain(value))
		}
	} else {
		for _, child := range yamlfile.Resolve(n).Content {
			out.Content = append(out.Content, plain(child))
		}
	}
	// A block collection has no line end to hold a comment.
	if len(out.Content) > 0 && out.LineComment != "" {
		out.Content[0].HeadComment = strings.TrimSpace(out.LineComment + "\n" + out.Content[0].HeadComment)
		out.LineComment = ""
	}
	return &out
}
