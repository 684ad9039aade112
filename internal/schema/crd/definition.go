// Package crd holds a CustomResourceDefinition as the plain data that the rest of colvet works with.
// New takes a CRD that package decode has read, and returns a Definition whose columns' paths have been followed
// through the schema. Locate then adds where each part is written. A Change describes other columns for a Version.
package crd

import (
	"bytes"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	structural "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/version"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/colpath"
)

// Kind is the kind of a CRD.
const Kind = "CustomResourceDefinition"

// Definition is one CRD.
type Definition struct {
	// Name is plural.group.
	Name       string
	Group      string
	Names      apiextensionsv1.CustomResourceDefinitionNames
	Namespaced bool
	// Versions are the served ones.
	Versions []*Version
	Pos      model.Position

	// Legacy is set for a CRD written as v1beta1.
	Legacy bool
	// Webhook is set when the CRD names a conversion webhook.
	Webhook bool
	// Storage names the version that objects are stored in, served or not, and StorageRoot is its schema.
	Storage     string
	StorageRoot colpath.Node
	// StoresUnconverted is set when it is known that nothing converts an object on its way there.
	StoresUnconverted bool
	// Generated is set when a tool wrote the CRD's file.
	Generated bool
	// HasOnlySchemaGenerated is set where controller-gen patches the schema into a file that is kept by hand.
	HasOnlySchemaGenerated bool
	// FromMarkers is set when no file holds the CRD, and it was made from the Go types.
	FromMarkers bool
	// Generator is that tool, where it can be told and is not controller-gen.
	Generator Generator
	// Framework is the kind of the document that another project's controller makes the CRD from, if one does.
	Framework string
	// Renderer names the tool that the CRD came through, if no plain file holds it.
	Renderer string

	// Copies are the equal copies in other places, which were not judged again.
	Copies []*Definition

	// manifest is JSON, which is far smaller than the decoded form and seldom needed.
	manifest []byte
	// unserved are the names of the other versions.
	unserved    []string
	hasExamples bool
}

// Version is one served version of a CRD.
type Version struct {
	Definition *Definition
	Name       string
	Pos        model.Position
	Root       colpath.Node
	// Columns are the declared ones.
	Columns []Column
	// Layout is nil unless a plain file holds just these columns.
	Layout *Layout
	// Misplaced is where a v1beta1 file has columns under a key that takes none.
	Misplaced *Misplaced
	// Deprecated is set when the server warns those who use the version.
	Deprecated bool
	// HasStatus is set when the status subresource is on.
	HasStatus bool
	// Scale is the scale subresource, if there is one.
	Scale *apiextensionsv1.CustomResourceSubresourceScale
}

// Spec is a column as a CRD declares it.
type Spec = apiextensionsv1.CustomResourceColumnDefinition

// Column is a declared column, with what the schema says of its path.
type Column struct {
	Spec
	Path *colpath.Path
	Place
	// Injected is set when a framework adds the column. Exempt is set then too, and when another CRD answers for it.
	Injected, Exempt bool
}

// Place locates the three parts of a column that a fix may change.
type Place struct{ NameAt, TypeAt, PathAt model.Position }

// PlaceAt puts all of a column on one line.
func PlaceAt(pos model.Position) Place { return Place{NameAt: pos, TypeAt: pos, PathAt: pos} }

// Wide reports whether the column needs -o wide.
func (c Column) Wide() bool { return c.Priority != 0 }

// Works reports whether some object could fill the column.
func (c Column) Works() bool {
	return c.Path.Invalid == nil && c.Path.Dead == "" && c.Path.Fit(c.Type) != colpath.Never
}

// SameSpec reports whether two columns print alike.
func SameSpec(a, b Spec) bool {
	sameHeader := a.Name == b.Name && a.Priority == b.Priority
	sameCells := a.Type == b.Type && a.JSONPath == b.JSONPath
	return sameHeader && sameCells
}

// New returns the definition of an object, given the schema of each version and the object as JSON.
func New(object *apiextensionsv1.CustomResourceDefinition, schemas map[string]*structural.Structural, manifest []byte) *Definition {
	d := &Definition{
		Name: object.Name, Group: object.Spec.Group, Names: object.Spec.Names,
		Namespaced: object.Spec.Scope == apiextensionsv1.NamespaceScoped,
		manifest:   manifest, hasExamples: bytes.Contains(manifest, []byte(`"example":"`)),
	}
	for _, served := range object.Spec.Versions {
		if served.Storage {
			d.Storage = served.Name
			d.StorageRoot = colpath.Root(schemas[served.Name], d.Namespaced)
		}
		if !served.Served {
			d.unserved = append(d.unserved, served.Name)
			continue
		}
		v := &Version{Definition: d, Name: served.Name, Deprecated: served.Deprecated, Root: colpath.Root(schemas[served.Name], d.Namespaced)}
		if served.Subresources != nil {
			v.HasStatus = served.Subresources.Status != nil
			v.Scale = served.Subresources.Scale
		}
		v.Columns = v.Declare(served.AdditionalPrinterColumns)
		d.Versions = append(d.Versions, v)
	}
	return d
}

// NewestFirst returns the served versions in Kubernetes' order, in which kubectl prefers the first.
func (d *Definition) NewestFirst() []*Version {
	return slices.SortedFunc(slices.Values(d.Versions), func(a, b *Version) int {
		return version.CompareKubeAwareVersionStrings(b.Name, a.Name)
	})
}

// HasSubstance reports whether plain output shows more than the default columns.
func (v *Version) HasSubstance() bool { return slices.ContainsFunc(v.Columns, Column.IsOfSubstance) }

// Version returns the served version of that name, or nil.
func (d *Definition) Version(name string) *Version {
	for _, v := range d.Versions {
		if v.Name == name {
			return v
		}
	}
	return nil
}

// Lists reports whether the CRD has a version of that name, served or not.
func (d *Definition) Lists(version string) bool {
	return d.Version(version) != nil || slices.Contains(d.unserved, version)
}

// Defines reports whether it is the CRD of the kind.
func (d *Definition) Defines(kind schema.GroupKind) bool {
	return d.Group == kind.Group && d.Names.Kind == kind.Kind
}

// IsPatched reports whether some columns are not those that its file has.
func (d *Definition) IsPatched() bool {
	return slices.ContainsFunc(d.Versions, func(v *Version) bool { return v.Layout == nil })
}

// StoragePrunes reports whether the storage version has no place for what a working column reads.
func (d *Definition) StoragePrunes(c Column) bool {
	if !c.Works() || len(c.Path.Targets) != 1 {
		return false
	}
	// A filter's enum or a type may differ there too, but only a missing field is pruned.
	withoutFilters := colpath.SpellSteps(c.Path.Targets[0].Steps)
	return colpath.Follow(withoutFilters, d.StorageRoot).Dead != ""
}

// HasColumnThatStoragePrunes reports whether StoragePrunes holds in any version.
func (d *Definition) HasColumnThatStoragePrunes() bool {
	return slices.ContainsFunc(d.Versions, func(v *Version) bool { return v.Name != d.Storage && slices.ContainsFunc(v.Columns, d.StoragePrunes) })
}

// Manifest returns the CRD as a v1 object. One read from a file has no conversion, status or labels.
func (d *Definition) Manifest() (*apiextensionsv1.CustomResourceDefinition, error) {
	var object apiextensionsv1.CustomResourceDefinition
	if err := json.Unmarshal(d.manifest, &object); err != nil {
		return nil, fmt.Errorf("decoding %s again: %w", d.Name, err)
	}
	return &object, nil
}

// Equal reports whether two copies of a CRD have the same scope, kind, versions, schemas and columns.
func (d *Definition) Equal(other *Definition) bool {
	return d.Namespaced == other.Namespaced && d.Names.Kind == other.Names.Kind && slices.EqualFunc(d.Versions, other.Versions, sameVersion)
}

func sameVersion(a, b *Version) bool {
	if a.Name != b.Name || !slices.EqualFunc(a.Specs(), b.Specs(), SameSpec) {
		return false
	}
	// Copies of one document share their schemas, which spares the deep comparison.
	return a.Root.Schema() == b.Root.Schema() || reflect.DeepEqual(a.Root.Schema(), b.Root.Schema())
}

// Declare follows each column's path through the version's schema.
func (v *Version) Declare(specs []Spec) []Column {
	var columns []Column
	for _, spec := range specs {
		columns = append(columns, Column{Spec: spec, Path: colpath.Follow(spec.JSONPath, v.Root)})
	}
	return columns
}

// WithColumns returns the version as it would be with other columns.
func (v *Version) WithColumns(specs []Spec) *Version {
	changed := *v
	changed.Columns = v.Declare(specs)
	return &changed
}

// Specs returns the columns as the CRD declares them.
func (v *Version) Specs() []Spec {
	var specs []Spec
	for _, c := range v.Columns {
		specs = append(specs, c.Spec)
	}
	return specs
}

// Kind returns the group, version and kind of the version's objects.
func (v *Version) Kind() schema.GroupVersionKind {
	return schema.GroupVersionKind{Group: v.Definition.Group, Version: v.Name, Kind: v.Definition.Names.Kind}
}

// Resource returns the resource that the CRD defines.
func (d *Definition) Resource() model.Resource {
	r := model.Resource{
		GroupResource: schema.GroupResource{Group: d.Group, Resource: d.Names.Plural},
		Kind:          d.Names.Kind, Namespaced: d.Namespaced, Aliases: append([]string{d.Names.Singular}, d.Names.ShortNames...),
	}
	for _, v := range d.Versions {
		r.Versions = append(r.Versions, v.Name)
	}
	return r
}

// Age is the column that declaring any other one removes.
var Age = Spec{Name: "Age", Type: "date", JSONPath: ".metadata.creationTimestamp"}

// IsOfSubstance reports whether the column adds to what plain output shows by default.
func (c Column) IsOfSubstance() bool {
	if c.Wide() {
		return false
	}
	isShownAnyway := c.Path.Is("metadata", "name") || c.Path.Is("metadata", "namespace") || c.Path.IsCreationTime()
	return !isShownAnyway
}
