package suggest

import (
	"encoding/json"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/colvet/colvet/internal/schema/crd"
	"github.com/colvet/colvet/internal/sys/repo"
	"github.com/colvet/colvet/internal/sys/yamlfile"
)

// Editor adds columns to CRD files in memory, so that nothing is saved unless every edit works.
type Editor struct {
	// Force allows editing generated files.
	Force bool
	// Files are the edited files, in the order of their first edit.
	Files []*yamlfile.File
}

// Add inserts columns into the version's file, before those that it has. No other line changes.
func (e *Editor) Add(v *crd.Version, columns []crd.Spec) error {
	d := v.Definition
	switch {
	case d.Renderer != "" || !repo.Exists(d.Pos.File):
		return d.Pos.Errorf("%s is not in a plain file, so it cannot be edited; add the columns to its source", d.Name)
	case d.Legacy:
		return d.Pos.Errorf("%s is a v1beta1 CRD; convert it to v1 first", d.Name)
	case d.Generated && !e.Force:
		return d.Pos.Errorf("the file is generated, and the next generation would undo an edit; add the markers to the Go type, or use --force")
	}
	i := slices.IndexFunc(e.Files, func(f *yamlfile.File) bool { return f.Name == d.Pos.File })
	if i < 0 {
		file, err := yamlfile.Read(d.Pos.File)
		if err != nil {
			return err
		}
		i, e.Files = len(e.Files), append(e.Files, file)
	}
	edited, err := add(e.Files[i], v, columns)
	if err == nil {
		e.Files[i] = edited
	}
	return err
}

// columnLists describes a file by the column names of each version in it.
type columnLists struct {
	names [][]string
	// target is the index of the version being edited, and node its entry.
	target int
	node   *yaml.Node
}

func listColumns(file *yamlfile.File, v *crd.Version) (columnLists, error) {
	lists := columnLists{target: -1}
	docs, err := file.Objects()
	for _, doc := range docs {
		for _, node := range yamlfile.Items(doc, "spec", "versions") {
			var names []string
			for _, column := range yamlfile.Items(node, crd.ColumnsKey) {
				names = append(names, yamlfile.Text(column, "name"))
			}
			// A file may hold the CRD twice; a copy that was edited already has more columns.
			if lists.target < 0 && len(names) == len(v.Columns) && yamlfile.Text(node, "name") == v.Name && yamlfile.Text(doc, "metadata", "name") == v.Definition.Name {
				lists.target, lists.node = len(lists.names), node
			}
			lists.names = append(lists.names, names)
		}
	}
	return lists, err
}

func add(file *yamlfile.File, v *crd.Version, columns []crd.Spec) (*yamlfile.File, error) {
	before, err := listColumns(file, v)
	if err != nil {
		return nil, err
	}
	refusal := v.Pos.Errorf("cannot add columns here without changing other lines or versions; add them by hand")
	if before.target < 0 {
		return nil, refusal
	}
	edited := insert(file, yamlfile.Resolve(before.node), columns)
	// Anchors, patches and odd layouts all show up as a file that reads back differently from what was meant.
	var names []string
	for _, c := range columns {
		names = append(names, c.Name)
	}
	before.names[before.target] = append(names, before.names[before.target]...)
	if after, err := listColumns(edited, v); err != nil || !slices.EqualFunc(before.names, after.names, slices.Equal) {
		return nil, refusal
	}
	return edited, nil
}

func insert(file *yamlfile.File, version *yaml.Node, columns []crd.Spec) *yamlfile.File {
	key, list := yamlfile.Entry(version, crd.ColumnsKey)
	switch {
	case key != nil && list.Kind == yaml.SequenceNode && list.Style&yaml.FlowStyle != 0:
		return insertAfterBracket(file, list, jsonItems(columns))
	case key == nil && version.Style&yaml.FlowStyle != 0:
		return insertAfterBracket(file, version, `"`+crd.ColumnsKey+`": [`+jsonItems(columns)+"]")
	case key != nil && len(list.Content) > 0:
		_, _, indent := file.ItemSpan(list.Content[0])
		return file.Splice(key.Line, key.Line, yamlfile.Indent(YAML(columns...), indent))
	case key != nil:
		return file.Splice(key.Line, key.Line, yamlfile.Indent(YAML(columns...), key.Column-1))
	}
	// The name is always there, and on one line.
	name, value := yamlfile.Entry(version, "name")
	return file.Splice(value.Line, value.Line, yamlfile.Indent(crd.ColumnsKey+":\n"+YAML(columns...), name.Column-1))
}

// insertAfterBracket puts text first in a JSON or flow collection, on a line of its own if the bracket ends one.
func insertAfterBracket(file *yamlfile.File, collection *yaml.Node, text string) *yamlfile.File {
	if len(collection.Content) > 0 {
		text += ","
	}
	lines, i := file.Lines(), collection.Line-1
	if i >= len(lines) {
		return file
	}
	line := []rune(lines[i])
	at := min(collection.Column, len(line))
	if strings.TrimSpace(string(line[at:])) == "" && i+1 < len(lines) {
		next := lines[i+1]
		return file.Splice(i+1, i+1, next[:len(next)-len(strings.TrimLeft(next, " \t"))]+text+"\n")
	}
	return file.Splice(i, i+1, string(line[:at])+text+string(line[at:]))
}

func jsonItems(columns []crd.Spec) string {
	encoded, _ := json.Marshal(columns)
	return string(encoded[1 : len(encoded)-1])
}
