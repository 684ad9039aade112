package exception

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/sys/atomicfile"
	"github.com/colvet/colvet/internal/sys/repo"
	"github.com/colvet/colvet/internal/sys/yamlfile"
)

// edits holds changed files until all are known to be right.
type edits struct {
	files []*yamlfile.File
}

// change applies a line edit to a file and checks that it reads back as the wanted entries. A file in flow
// style, or with anchors, is first rewritten in plain block style, keeping its comments and order.
func (e *edits) change(path string, want func([]*Entry) []*Entry, edit func(*yamlfile.File, []*Entry) *yamlfile.File) error {
	i := slices.IndexFunc(e.files, func(f *yamlfile.File) bool { return f.Name == path })
	if i < 0 {
		file := yamlfile.New(path, nil)
		if repo.Exists(path) {
			var err error
			if file, err = yamlfile.Read(path); err != nil {
				return err
			}
		}
		i, e.files = len(e.files), append(e.files, file)
	}
	for _, prepare := range []func(*yamlfile.File) *yamlfile.File{func(f *yamlfile.File) *yamlfile.File { return f }, blockStyle} {
		file := prepare(e.files[i])
		before, err := Parse(file, nil)
		if err != nil {
			return err
		}
		edited := edit(file, before)
		if after, err := Parse(edited, nil); err == nil && slices.Equal(describe(after), describe(want(before))) {
			e.files[i] = edited
			return nil
		}
	}
	return model.Inputf("%s: cannot edit the file without changing other entries; edit it by hand", path)
}

func describe(entries []*Entry) []string {
	var lines []string
	for _, e := range entries {
		lines = append(lines, fmt.Sprintf("%q %q", []string{e.Resource, e.Rule, e.Column, e.Reason, e.Kubernetes, e.Issue, e.Expires}, e.Versions))
	}
	slices.Sort(lines)
	return lines
}

// save writes each file, or removes it if no document is left in it.
func (e *edits) save() ([]string, error) {
	var names []string
	for _, file := range e.files {
		data, err := file.Bytes()
		if docs, _ := file.Documents(); err == nil && len(docs) == 0 {
			err = os.Remove(file.Name)
		} else if err == nil && repo.Exists(file.Name) {
			err = atomicfile.Write(file.Name, data)
		} else if err == nil {
			err = atomicfile.WriteIn(filepath.Dir(file.Name), filepath.Base(file.Name), data)
		}
		if err != nil {
			return names, model.Inputf("%w", err)
		}
		names = append(names, file.Name)
	}
	return names, nil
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
	rewritten := file.Splice(0, len(file.Lines()), out.String())
	before, _ := Parse(file, nil)
	if after, err := Parse(rewritten, nil); err != nil || !slices.Equal(describe(before), describe(after)) {
		return file
	}
	return rewritten
}

// plain copies a node without flow style, anchors or aliases.
func plain(n *yaml.Node) *yaml.Node {
	out := *yamlfile.Resolve(n)
	out.HeadComment, out.LineComment, out.FootComment = n.HeadComment, n.LineComment, n.FootComment
	out.Style, out.Anchor, out.Content = out.Style&^yaml.FlowStyle, "", nil
	if out.Kind == yaml.MappingNode {
		for key, value := range yamlfile.Entries(n) {
			out.Content = append(out.Content, plain(key), plain(value))
		}
	} else {
		for _, child := range yamlfile.Resolve(n).Content {
			out.Content = append(out.Content, plain(child))
		}
	}
	// A block collection has no line end to hold a comment.
	if len(out.Content) > 0 && out.LineComment != "" {
		out.Content[0].HeadComment, out.LineComment = strings.TrimSpace(out.LineComment+"\n"+out.Content[0].HeadComment), ""
	}
	return &out
}
