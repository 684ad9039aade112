package crd

import (
	"cmp"
	"slices"

	"go.yaml.in/yaml/v3"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/sys/yamlfile"
)

// Layout is how a version's columns are written in a plain file: all that an edit needs without another parse.
type Layout struct {
	File string
	// Read is the file's content when it was read.
	Read yamlfile.Digest
	// LineOffset is that of the part that holds the CRD, and Object its index there. Nodes count lines from the part.
	LineOffset, Object int
	// Holder is the mapping that has the columns, or would get them. Its other values are left out.
	Holder *yaml.Node
	// Keys lead from the object to the holder. A number is an index.
	Keys []string
	// PathKey is how the file spells jsonPath.
	PathKey string
	// Sorted is set where a generator keeps the keys in alphabetical order.
	Sorted bool
	// ListIndent is how far the file indents a list under its key. controller-gen does not, and yq does.
	ListIndent int
	// InTemplate is set when the nodes are those of the file's literal text.
	InTemplate bool
}

// listIndentOf goes by the list that every such document has.
func listIndentOf(doc *yaml.Node) int {
	key, list := yamlfile.Entry(yamlfile.Get(doc, "spec"), "versions")
	if key == nil || list.Kind != yaml.SequenceNode || list.Style&yaml.FlowStyle != 0 {
		return 0
	}
	return max(0, list.Column-key.Column)
}

func newLayout(file *yamlfile.File, doc, holder *yaml.Node, pathKey string, keys ...string) *Layout {
	trimmed := *yamlfile.Resolve(holder)
	trimmed.Content = nil
	for key, value := range yamlfile.Entries(holder) {
		if key.Value != ColumnsKey && value.Kind != yaml.ScalarNode {
			value = &yaml.Node{Kind: value.Kind}
		}
		trimmed.Content = append(trimmed.Content, key, value)
	}
	return &Layout{ListIndent: listIndentOf(doc), File: file.Name, LineOffset: file.LineOffset, Holder: &trimmed, Keys: keys, PathKey: pathKey}
}

// Items returns the columns as they are written.
func (l *Layout) Items() []*yaml.Node { return yamlfile.Items(l.Holder, ColumnsKey) }

// IsAsWritten reports whether each version has the columns that are written where it was located.
func (d *Definition) IsAsWritten() bool {
	isWrittenAs := func(c Column, item *yaml.Node) bool {
		return yamlfile.Text(item, "name") == c.Name && yamlfile.Text(item, "type") == c.Type && yamlfile.Text(item, d.PathKey()) == c.JSONPath
	}
	return !slices.ContainsFunc(d.Versions, func(v *Version) bool {
		// A version that the file lacks is located at its spec.
		isElsewhere := !d.Legacy && yamlfile.Text(v.Layout.Holder, "name") != v.Name
		return isElsewhere || !slices.EqualFunc(v.Columns, v.Layout.Items(), isWrittenAs)
	})
}

// CopyAt returns the definition as it would be read from an equal document that stands elsewhere: in the
// named file, and shift lines further down.
func (d *Definition) CopyAt(name string, shift int) *Definition {
	move := func(p model.Position) model.Position {
		if p.File == "" {
			return p
		}
		return model.Position{File: name, Line: p.Line + shift}
	}
	moved := d.Clone()
	moved.Pos = move(d.Pos)
	for _, v := range moved.Versions {
		v.Pos = move(v.Pos)
		if v.Misplaced != nil {
			v.Misplaced = &Misplaced{move(v.Misplaced.Pos), v.Misplaced.Under}
		}
		for i, c := range v.Columns {
			v.Columns[i].Place = Place{NameAt: move(c.NameAt), TypeAt: move(c.TypeAt), PathAt: move(c.PathAt)}
		}
		if v.Layout != nil {
			v.Layout = new(*v.Layout)
			v.Layout.File = name
			v.Layout.LineOffset += shift
		}
	}
	return moved
}

// Clone returns a copy that can be located on its own.
func (d *Definition) Clone() *Definition {
	clone := *d
	clone.Versions = nil
	for _, v := range d.Versions {
		version := *v
		version.Definition = &clone
		version.Columns = slices.Clone(v.Columns)
		clone.Versions = append(clone.Versions, &version)
	}
	return &clone
}

// SetObjectIndex records which object of its part the CRD is.
func (d *Definition) SetObjectIndex(index int) {
	for _, v := range d.Versions {
		if v.Layout != nil {
			v.Layout.Object = index
		}
	}
}

// ReadFrom records what only the whole file tells: its content, and whether a comment calls it generated.
func (d *Definition) ReadFrom(content yamlfile.Digest, header Header) {
	d.Generated = d.Generated || header.generated
	d.Generator = cmp.Or(d.Generator, header.generator)
	for _, v := range d.Versions {
		if v.Layout != nil {
			v.Layout.Read = content
		}
	}
}

// ReadFromTemplate records that the CRD was read from the literal text of a Helm template with that content.
func (d *Definition) ReadFromTemplate(content yamlfile.Digest) {
	d.Renderer = "helm"
	for _, v := range d.Versions {
		if v.Layout != nil {
			v.Layout.Read = content
			v.Layout.InTemplate = true
		}
	}
}

// IsShared reports whether an anchor ties the columns to another part of the file.
func (l *Layout) IsShared() bool {
	var shared func(*yaml.Node) bool
	shared = func(n *yaml.Node) bool {
		return n.Anchor != "" || n.Alias != nil || slices.ContainsFunc(n.Content, shared)
	}
	if l.Holder.Anchor != "" {
		return true
	}
	_, list := yamlfile.Entry(l.Holder, ColumnsKey)
	return list != nil && shared(list)
}
