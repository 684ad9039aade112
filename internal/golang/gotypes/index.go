package gotypes

import (
	"fmt"
	"go/types"
	"maps"
	"slices"
	"strings"
	"sync"

	structuralschema "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/crd"
	"github.com/colvet/colvet/internal/sys/repo"
)

// Index holds the Go types of some kinds.
type Index struct {
	Types map[schema.GroupVersionKind]*Type
	// Unowned are the types in those packages that have column markers and look like a kind, but are none of these.
	Unowned []*Type
}

// Type is the Go type of one version of a kind, as plain data.
type Type struct {
	Kind  schema.GroupVersionKind
	Pos   model.Position
	Shape *Shape
	// File declares it, and Package holds that file.
	File    *File
	Package *Package
	// IsGenerated is set if its file says that a tool wrote it.
	IsGenerated bool
	// Converts is set if it takes part in controller-runtime's conversion between versions.
	Converts bool
	// Constants are the string constants of its package, in the order of the source.
	Constants []Constant
	// Markers are the columns that controller-gen would generate, in order.
	Markers []Marker
	// Lost are comments meant as columns that it would not.
	Lost []Lost
	// Marked is set when the type has a kubebuilder marker of any kind, or a comment that was meant as one.
	Marked bool
	// MarkerLine is where a first marker would go.
	MarkerLine int

	// Rival is another package that fits the kind just as well, so that it is not known which one generates the CRD.
	Rival *Package
	// These make their answers once, from the shape.
	alongMarkers func() partialSchema
	asEncoded    func() *structuralschema.Structural
	asGenerated  func() *crd.Version
	// isRoot is set for a type that says it is a kind, and skipped for one that says it is to have no CRD.
	isRoot, skipped bool
}

// Load finds the kinds' types. If folders are given, only packages in and under them count.
func (t *Tree) Load(wanted []Wanted, folders []string) *Index {
	candidates := t.where(func(p *Package) bool { return p.api != nil && p.isUnderAny(folders) })
	x := &Index{Types: map[schema.GroupVersionKind]*Type{}}
	kinds, rivals := map[*Package][]schema.GroupVersionKind{}, map[schema.GroupVersionKind]*Package{}
	for _, w := range wanted {
		if _, isDone := rivals[w.Kind]; isDone {
			continue
		}
		if pkg, rival := t.packageOf(candidates, w); pkg != nil {
			kinds[pkg] = append(kinds[pkg], w.Kind)
			rivals[w.Kind] = rival
		}
	}
	for _, pkg := range candidates {
		if len(kinds[pkg]) == 0 {
			continue
		}
		if checked := t.program.Check(pkg); checked != nil {
			x.add(t.program, checked, kinds[pkg])
		}
	}
	for kind, found := range x.Types {
		found.Rival = rivals[kind]
	}
	return x
}

// isUnderAny holds for every package if there are no folders.
func (p *Package) isUnderAny(folders []string) bool {
	return len(folders) == 0 || slices.ContainsFunc(folders, func(dir string) bool { return repo.Holds(dir, p.Dir) })
}

// add takes the kinds' types from a package. Column markers on any other type there are either misplaced, or show a kind
// that was not asked for.
func (x *Index) add(program *Program, pkg *Checked, kinds []schema.GroupVersionKind) {
	all := map[string]*Type{}
	for _, f := range pkg.Syntax {
		if isBuilt(f.Source) {
			for _, t := range program.typesIn(f, func(name string) bool { return isAmong(name, kinds) }) {
				all[t.Shape.Name] = t
			}
		}
	}
	var found []*Type
	for _, kind := range kinds {
		if t := all[kind.Kind]; t != nil && x.Types[kind] == nil && !program.isPartOfAnother(t, pkg) {
			own := *t
			own.Kind = kind
			program.lookIntoLibraries(&own)
			own.alongMarkers = sync.OnceValue(func() partialSchema { return own.schemaAlong(own.markerPaths()...) })
			own.asEncoded = sync.OnceValue(own.encodedSchema)
			own.asGenerated = sync.OnceValue(own.generate)
			x.Types[kind] = &own
			found = append(found, &own)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(all)) {
		t := all[name]
		if len(t.Markers) == 0 || t.skipped || isAmong(name, kinds) {
			continue
		}
		owner := slices.IndexFunc(found, t.belongsTo)
		if owner >= 0 {
			found[owner].takeMisplaced(t)
		} else if t.isRoot && !strings.HasSuffix(name, "List") {
			t.Kind = kinds[0].GroupVersion().WithKind(name)
			x.Unowned = append(x.Unowned, t)
		}
	}
}

// belongsTo holds for a kind's list type, and for a struct within the kind that is no kind itself.
func (t *Type) belongsTo(kind *Type) bool {
	if t.Shape.Name == kind.Kind.Kind+"List" {
		return true
	}
	return !t.isRoot && kind.Shape.holds(t.Shape)
}

// isPartOfAnother holds for a struct that only shares a kind's name: it has no metadata, and is a field of another.
func (p *Program) isPartOfAnother(t *Type, pkg *Checked) bool {
	fields, complete := t.Shape.jsonFields()
	if t.isRoot || !complete || slices.ContainsFunc(fields, func(f Field) bool { return f.JSONName == "metadata" }) {
		return false
	}
	scope := pkg.Types.Scope()
	return slices.ContainsFunc(scope.Names(), func(name string) bool {
		other, isType := scope.Lookup(name).(*types.TypeName)
		isItselfOrList := name == t.Shape.Name || name == t.Shape.Name+"List"
		return isType && !isItselfOrList && p.shapeOf(other.Type()).holds(t.Shape)
	})
}

// converts reports whether a type has a method of controller-runtime's conversion between versions.
func converts(t types.Type) bool {
	return hasMethod(t, "Hub") || hasMethod(t, "ConvertTo") || hasMethod(t, "ConvertFrom")
}

func hasMethod(t types.Type, name string) bool {
	method, _, _ := types.LookupFieldOrMethod(t, true, nil, name)
	return method != nil
}

// SyntaxErrors returns the first error of each file that was needed and does not parse.
func (p *Program) SyntaxErrors() []model.Skip {
	var skips []model.Skip
	for f, err := range p.syntaxErrors {
		skips = append(
			skips,
			model.InputSkip(f.Name, model.Unreadable, fmt.Errorf("%w; until it parses, no exception or snapshot counts as stale", err)),
		)
	}
	return skips
}

func isAmong(name string, kinds []schema.GroupVersionKind) bool {
	return slices.ContainsFunc(kinds, func(kind schema.GroupVersionKind) bool { return kind.Kind == name })
}

// Lookup returns the Go type of a kind, or nil.
func (x *Index) Lookup(kind schema.GroupVersionKind) *Type { return x.Types[kind] }

// All returns the types in a fixed order.
func (x *Index) All() []*Type {
	return slices.SortedFunc(maps.Values(x.Types), func(a, b *Type) int { return strings.Compare(a.Kind.String(), b.Kind.String()) })
}

// ByKind returns the types that were found for the wanted kinds, each kind's versions together.
func (x *Index) ByKind(wanted []Wanted) [][]*Type {
	var all [][]*Type
	for _, t := range x.All() {
		if !slices.ContainsFunc(wanted, func(w Wanted) bool { return w.Kind == t.Kind }) {
			continue
		}
		if i := slices.IndexFunc(all, func(versions []*Type) bool { return versions[0].Kind.GroupKind() == t.Kind.GroupKind() }); i >= 0 {
			all[i] = append(all[i], t)
		} else {
			all = append(all, []*Type{t})
		}
	}
	return all
}
