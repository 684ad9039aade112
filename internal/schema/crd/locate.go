package crd

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/sys/yamlfile"
)

// ColumnsKey is the key of a version's columns.
const ColumnsKey = "additionalPrinterColumns"

// Locate points the definition at the document that it was read from.
func (d *Definition) Locate(file *yamlfile.File, doc *yaml.Node) {
	d.Pos = file.At(yamlfile.LineOf(doc, "metadata.name"))
	d.Generated = yamlfile.Get(doc, "metadata", "annotations", "controller-gen.kubebuilder.io/version") != nil
	if d.isFromKubeRS() {
		d.Generated = true
		d.Generator = KubeRS
	}
	spec := yamlfile.Get(doc, "spec")
	nodes := yamlfile.Items(spec, "versions")
	indexes := map[string]int{}
	for i, node := range nodes {
		indexes[yamlfile.Text(node, "name")] = i
	}
	// v1beta1 has either one list of columns in the spec, or one in each version.
	perVersion := !d.Legacy || slices.ContainsFunc(nodes, func(n *yaml.Node) bool { return yamlfile.Get(n, ColumnsKey) != nil })
	for _, v := range d.Versions {
		i, listed := indexes[v.Name]
		v.Pos = file.At(yamlfile.LineOf(doc, "spec.version"))
		if listed {
			v.Pos = file.At(yamlfile.LineOf(nodes[i], "name"))
		}
		if d.Legacy {
			v.Misplaced = misplacedColumns(file, doc)
		}
		if listed && perVersion {
			v.placeColumns(file, newLayout(file, doc, nodes[i], d.PathKey(), "spec", "versions", strconv.Itoa(i)))
		} else {
			v.placeColumns(file, newLayout(file, doc, spec, d.PathKey(), "spec"))
		}
	}
}

// PathKey returns how the CRD's API version spells a column's path.
func (d *Definition) PathKey() string {
	if d.Legacy {
		return "JSONPath"
	}
	return "jsonPath"
}

func (v *Version) placeColumns(file *yamlfile.File, layout *Layout) {
	layout.Sorted = v.Definition.Generated || hasGeneratedShape(layout.Holder)
	v.Layout = layout
	written := layout.Items()
	for i := range v.Columns {
		v.Columns[i].Place = PlaceAt(v.Pos)
		if i < len(written) {
			at := func(key string) model.Position { return file.At(yamlfile.LineOf(written[i], key)) }
			v.Columns[i].Place = Place{NameAt: at("name"), TypeAt: at("type"), PathAt: at(layout.PathKey)}
		}
	}
}

// LocateLike points a CRD that was rendered, or that came from a server, at the lines of the one in a plain
// file. A column that the plain one lacks is placed at its version, and returned.
func (d *Definition) LocateLike(plain *Definition) (unplaced []*Column) {
	d.Pos = plain.Pos
	d.Generated = plain.Generated
	d.Generator = plain.Generator
	d.Renderer = plain.Renderer
	for _, v := range d.Versions {
		v.Pos = d.Pos
		v.Layout = nil
		var written []Column
		if w := plain.Version(v.Name); w != nil {
			v.Pos = w.Pos
			written = slices.Clone(w.Columns)
			if slices.EqualFunc(w.Specs(), v.Specs(), SameSpec) {
				v.Layout = w.Layout
			}
		}
		for i := range v.Columns {
			c := &v.Columns[i]
			j := slices.IndexFunc(written, func(w Column) bool { return w.Name == c.Name && w.JSONPath == c.JSONPath })
			if j < 0 {
				c.Place = PlaceAt(v.Pos)
				unplaced = append(unplaced, c)
				continue
			}
			c.Place = written[j].Place
			written = slices.Delete(written, j, j+1)
		}
	}
	return unplaced
}

// Misplaced is a list of columns that the server drops without a word.
type Misplaced struct {
	Pos model.Position
	// Under is the key that holds it.
	Under string
}

func misplacedColumns(file *yamlfile.File, doc *yaml.Node) *Misplaced {
	for _, under := range []string{"", "metadata", "spec.validation", "spec.validation.openAPIV3Schema", "spec.names", "spec.subresources"} {
		holder := yamlfile.Get(doc, strings.FieldsFunc(under, func(r rune) bool { return r == '.' })...)
		if key, _ := yamlfile.Entry(holder, ColumnsKey); key != nil {
			return &Misplaced{file.At(key.Line), cmp.Or(under, "the root")}
		}
	}
	return nil
}

// LocateIn points a version that a framework made at the mapping that the keys lead to in the author's document.
func (v *Version) LocateIn(file *yamlfile.File, doc *yaml.Node, keys []string) {
	holder := doc
	for _, key := range keys {
		if i, err := strconv.Atoi(key); err == nil {
			holder = yamlfile.Items(holder)[i]
		} else {
			holder = yamlfile.Get(holder, key)
		}
	}
	v.Pos = file.At(yamlfile.LineOf(holder, "name"))
	v.placeColumns(file, newLayout(file, doc, holder, v.Definition.PathKey(), keys...))
	// A framework puts its own columns after the author's.
	for i := len(v.Layout.Items()); i < len(v.Columns); i++ {
		v.Columns[i].Injected = true
		v.Columns[i].Exempt = true
	}
}

// hasGeneratedShape holds for a version whose keys are in alphabetical order, where people write served before schema.
func hasGeneratedShape(version *yaml.Node) bool {
	var keys []string
	for i := 0; version != nil && i < len(version.Content); i += 2 {
		keys = append(keys, version.Content[i].Value)
	}
	return slices.IsSorted(keys) && slices.Contains(keys, "schema") && slices.Contains(keys, "served")
}
