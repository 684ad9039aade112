package gotypes

import (
	"bytes"
	"cmp"
	"go/ast"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/gobuffalo/flect"
	"k8s.io/apimachinery/pkg/runtime/schema"
	crdmarkers "sigs.k8s.io/controller-tools/pkg/crd/markers"
	"sigs.k8s.io/controller-tools/pkg/markers"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/sys/repo"
)

const metaV1 = "k8s.io/apimachinery/pkg/apis/meta/v1"

// Declared is a type that has the name of a kind.
type Declared struct {
	// Kind has no group if the package names none.
	Kind    schema.GroupVersionKind
	Plural  string
	Pos     model.Position
	Package *Package
	// IsGenerable is set if controller-gen, run on the package, makes it a version of a CRD, and it is not made to be served by code.
	IsGenerable bool
	// HasCRDMarker is set when a marker speaks of its CRD: its columns, names, versions or subresources.
	HasCRDMarker bool
	// Err is set if its file does not parse.
	Err error
}

// Resource returns the name that its CRD would have.
func (d Declared) Resource() model.Resource {
	return model.Resource{GroupResource: schema.GroupResource{Group: d.Kind.Group, Resource: d.Plural}, Kind: d.Kind.Kind}
}

// HasUsualVersion is false for a package that is named after its group, as one of internal types is.
func (d Declared) HasUsualVersion() bool { return versionName.MatchString(d.Kind.Version) }

// Wanted asks for its type.
func (d Declared) Wanted() Wanted {
	return Wanted{Kind: d.Kind, Near: d.Pos.File, GeneratedFrom: []string{d.Package.Dir}}
}

// Kinds returns the versions of all kinds. As for controller-gen, a kind is a struct that embeds TypeMeta and ObjectMeta,
// and any type of that name in its group is a version of it.
func (t *Tree) Kinds() []Declared {
	t.findKinds.Do(func() {
		isKind, hasKinds := map[schema.GroupKind]bool{}, map[*Package]bool{}
		for _, pkg := range t.Packages {
			if !pkg.mayDeclareKinds() {
				continue
			}
			for _, found := range t.outlineOf(pkg).types {
				if found.embedsMeta {
					hasKinds[pkg] = true
					isKind[schema.GroupKind{Group: t.outlineOf(pkg).group, Kind: found.Name.Name}] = true
				}
			}
		}
		for _, pkg := range t.Packages {
			hasGroupMarker := pkg.api != nil && pkg.api.hasGroupMarker
			if hasKinds[pkg] || hasGroupMarker {
				t.kinds = append(t.kinds, t.kindsIn(pkg, isKind)...)
			}
		}
	})
	return t.kinds
}

// mayDeclareKinds goes by the text alone, to spare parsing the other packages.
func (p *Package) mayDeclareKinds() bool {
	if p.Generated != NotGenerated || !p.Mentions("ObjectMeta") {
		return false
	}
	return p.api != nil || p.Mentions(`json:"metadata`)
}

// KindsUnder returns the versions that controller-gen would generate in and under the folders. Below a folder, the packages
// that are only for tests and examples are left out.
func (t *Tree) KindsUnder(folders []string) []Declared {
	return slices.DeleteFunc(slices.Clone(t.Kinds()), func(kind Declared) bool {
		isMeant := func(dir string) bool {
			if !repo.Holds(dir, kind.Package.Dir) {
				return false
			}
			isBelowTests := repo.PlainRoleOf(repo.Relative(dir, kind.Package.Dir)) != repo.Product
			return !isBelowTests || !t.IsOnlyForTestsOrExamples(kind.Package)
		}
		return !kind.IsGenerable || !slices.ContainsFunc(folders, isMeant)
	})
}

func (t *Tree) kindsIn(pkg *Package, isKind map[schema.GroupKind]bool) []Declared {
	var all []Declared
	o := t.outlineOf(pkg)
	for _, found := range o.types {
		kind := schema.GroupVersionKind{Group: o.group, Version: o.version, Kind: found.Name.Name}
		// Another struct of a kind's name is a part of something, and nobody wants it served.
		_, isStruct := found.Type.(*ast.StructType)
		isOnlyAPart := isStruct && !found.hasObjectMeta
		if !isKind[kind.GroupKind()] || isOnlyAPart {
			continue
		}
		d := Declared{Kind: kind, Plural: PluralOf(kind.Kind), Pos: t.program.Position(found.Pos()), Package: pkg, Err: found.file.err}
		values := commentsOf(nil, found.file.attachedTo(found.TypeSpec)).values(markers.DescribesType)
		for _, m := range values {
			if names, ok := m.value.(crdmarkers.Resource); ok {
				d.Plural = cmp.Or(names.Path, d.Plural)
			}
			if _, isOfCRD := m.value.(specMarker); isOfCRD {
				d.HasCRDMarker = true
			}
		}
		hasGroupInCode := pkg.api != nil && o.group != "" && pkg.Mentions("+kubebuilder:")
		hasGroup := o.hasGroupMarker || hasGroupInCode
		isLeftOut := o.isSkipped || found.isInternal || values.has("kubebuilder:skipversion", "kubebuilder:unservedversion")
		d.IsGenerable = hasGroup && !isLeftOut && !t.IsServedObject(pkg, kind.Kind)
		all = append(all, d)
	}
	return all
}

// PluralOf returns the name that controller-gen gives to a kind's resource.
func PluralOf(kind string) string { return strings.ToLower(flect.Pluralize(kind)) }

// outline is what the syntax of a package tells, with no types checked.
type outline struct {
	group, version string
	hasGroupMarker bool
	// isSkipped is set if the package is to have no CRDs, and isOptional if its fields are optional by default.
	isSkipped, isOptional bool
	types                 []outlinedType
	names                 map[string]bool
}

type outlinedType struct {
	*ast.TypeSpec
	file *parsedFile
	// embedsMeta is set with both TypeMeta and ObjectMeta. isInternal is set if the latter has no JSON tag.
	embedsMeta, hasObjectMeta, isInternal bool
}

var packageMarkerNames = []string{"+groupName", "+versionName", "+kubebuilder:skip", "+kubebuilder:validation:Optional"}

func (t *Tree) outlineOf(pkg *Package) *outline {
	if pkg.outline != nil {
		return pkg.outline
	}
	o := &outline{names: map[string]bool{}}
	var values markerValues
	for _, f := range pkg.Files {
		if !isBuilt(f) {
			continue
		}
		file := t.program.parsed(f)
		if slices.ContainsFunc(packageMarkerNames, func(name string) bool { return bytes.Contains(f.Text, []byte(name)) }) {
			values = append(values, file.packageMarkers()...)
		}
		for spec := range file.typeSpecs() {
			o.types = append(o.types, outlineType(file, spec))
			o.names[spec.Name.Name] = true
		}
	}
	o.group = values.text("groupName")
	o.version = values.text("versionName")
	o.hasGroupMarker = o.group != ""
	o.isSkipped = values.has("kubebuilder:skip")
	o.isOptional = values.has("kubebuilder:validation:Optional")
	if !o.hasGroupMarker && !pkg.isVendored {
		o.group = pkg.Group()
	}
	if pkg.api != nil {
		o.version = cmp.Or(o.version, pkg.api.version)
	}
	pkg.outline = o
	return o
}

func outlineType(file *parsedFile, spec *ast.TypeSpec) outlinedType {
	found := outlinedType{TypeSpec: spec, file: file}
	body, isStruct := spec.Type.(*ast.StructType)
	if !isStruct || spec.TypeParams != nil {
		return found
	}
	embedded := map[string]bool{}
	for _, field := range body.Fields.List {
		if name := lastIdent(field.Type); name != nil && name.Name == "ObjectMeta" {
			found.hasObjectMeta = true
			found.isInternal = !hasJSONTag(field)
		}
		if len(field.Names) == 0 {
			embedded[file.nameInMetaV1(field.Type)] = true
		}
	}
	found.embedsMeta = embedded["TypeMeta"] && embedded["ObjectMeta"]
	return found
}

func hasJSONTag(field *ast.Field) bool {
	if field.Tag == nil {
		return false
	}
	tag, _ := strconv.Unquote(field.Tag.Value)
	_, has := reflect.StructTag(tag).Lookup("json")
	return has
}

// nameInMetaV1 returns the name of the type if it is one of metav1's, however the file imports that, or else "".
func (f *parsedFile) nameInMetaV1(written ast.Expr) string {
	qualifier, name := ".", ""
	switch e := written.(type) {
	case *ast.Ident:
		name = e.Name
	case *ast.SelectorExpr:
		qualifier = cmp.Or(lastIdent(e.X), &ast.Ident{}).Name
		name = e.Sel.Name
	}
	for _, spec := range f.Imports {
		if pathOf(spec) == metaV1 && cmp.Or(spec.Name, &ast.Ident{Name: "v1"}).Name == qualifier {
			return name
		}
	}
	return ""
}

// HasType reports whether an API package declares a type of that name.
func (t *Tree) HasType(pkg *Package, name string) bool {
	return pkg.api != nil && t.outlineOf(pkg).names[name]
}
