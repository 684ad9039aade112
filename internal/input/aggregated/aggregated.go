// Package aggregated finds, in Go source, the resources that a project serves from an apiserver of its own.
package aggregated

import (
	"cmp"
	"fmt"
	"go/ast"
	"maps"
	"path"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/colvet/colvet/internal/golang/gotypes"
	"github.com/colvet/colvet/internal/model"
)

// Resource is one version of a listable resource that the project serves from Go.
type Resource struct {
	schema.GroupVersionResource
	// Pos is where it gets its table convertor, or else where it is installed.
	Pos model.Position
	// HasDefaultTable is set when that convertor is Kubernetes' default one.
	HasDefaultTable bool
}

// Found is what the source shows.
type Found struct {
	Resources []Resource
	// Unread are the APIs of which some resources, or all, could not be found.
	Unread []model.Skip
}

// Find reads the servers in a tree. isOwn tells the API groups whose APIServices are the project's.
func Find(tree *gotypes.Tree, services []APIService, isOwn func(group string) bool) Found {
	f := &finder{source: newSource(tree), services: services, installed: map[string]bool{}, traced: map[ast.Node]bool{}}
	for _, file := range f.filesThatMention("VersionedResourcesStorageMap") {
		for n := range ast.Preorder(file.syntax) {
			if assignment, ok := n.(*ast.AssignStmt); ok && len(assignment.Rhs) == 1 {
				f.readInstallation(file.at(assignment.Lhs[0]), file.at(assignment.Rhs[0]))
			}
		}
	}
	f.readLooseStores()
	for _, s := range services {
		if !f.installed[s.Group] && isOwn(s.Group) {
			f.skip(s.GroupVersion, s.Pos.Where()+" declares an APIService, and its resources were not found in Go source")
		}
	}
	slices.SortStableFunc(f.Resources, func(a, b Resource) int { return strings.Compare(a.String(), b.String()) })
	f.Resources = slices.CompactFunc(f.Resources, func(a, b Resource) bool { return a.GroupVersionResource == b.GroupVersionResource })
	return f.Found
}

type finder struct {
	*source
	Found
	services []APIService
	// installed holds the groups that some code serves, and traced the literals that a storage map leads to.
	installed map[string]bool
	traced    map[ast.Node]bool
}

func (f *finder) skip(api schema.GroupVersion, why string) {
	f.Unread = append(f.Unread, model.Skip{
		Kind: model.SkippedGroup, Cause: model.Unreadable, Resource: api.Group, Version: api.Version,
		Reason: why + "; judge them with colvettest.CheckTable, or on a server",
	})
}

// readInstallation reads info.VersionedResourcesStorageMap[version] = storages.
func (f *finder) readInstallation(left, right expr) {
	index, ok := left.Expr.(*ast.IndexExpr)
	if !ok {
		return
	}
	info, ok := index.X.(*ast.SelectorExpr)
	if !ok || info.Sel.Name != "VersionedResourcesStorageMap" {
		return
	}
	api := f.apiOf(left.at(info.X), left.at(index.Index))
	if api.Group == "" {
		return
	}
	f.installed[api.Group] = true
	for _, entry := range f.entriesOf(right) {
		name := f.textOf(entry.key)
		if name == "" {
			f.skip(api, "the names of some resources are computed at "+entry.key.position().Where())
		} else if !strings.Contains(name, "/") {
			f.add(api.WithResource(name), entry)
		}
	}
}

func (f *finder) add(name schema.GroupVersionResource, e entry) {
	switch s := f.storageOf(e.value); {
	case !s.isKnown:
		f.skip(name.GroupVersion(), fmt.Sprintf("the storage of %s at %s was not followed", name.Resource, e.key.position().Where()))
	case s.isListable:
		f.Resources = append(f.Resources, Resource{name, cmp.Or(s.convertor, e.key.position()), s.isDefault})
	}
}

// apiOf returns the group and version of a storage map. Where another module declares them, the APIServices tell.
func (f *finder) apiOf(info, version expr) schema.GroupVersion {
	var group expr
	for _, origin := range f.origins(info) {
		if call, ok := origin.Expr.(*ast.CallExpr); ok && lastName(call.Fun) == "NewDefaultAPIGroupInfo" && len(call.Args) > 0 {
			group = origin.at(call.Args[0])
		}
	}
	api := schema.GroupVersion{Group: f.textOf(group), Version: cmp.Or(f.textOf(version), path.Base(version.importPath()))}
	for _, s := range f.services {
		first, _, _ := strings.Cut(s.Group, ".")
		if api.Group == "" && (len(f.services) == 1 || slices.Contains(strings.Split(group.importPath(), "/"), first)) {
			api.Group = s.Group
		}
		if api.Group == s.Group && !strings.HasPrefix(api.Version, "v") {
			api.Version = s.Version
		}
	}
	if !strings.HasPrefix(api.Version, "v") {
		api.Version = ""
	}
	return api
}

// readLooseStores takes the stores that no storage map leads to, as where a framework installs them. An APIService must show
// that their group is served.
func (f *finder) readLooseStores() {
	if len(f.services) == 0 {
		return
	}
	served := maps.Clone(f.installed)
	for _, file := range f.filesThatMention("DefaultQualifiedResource") {
		for n := range ast.Preorder(file.syntax) {
			literal, ok := n.(*ast.CompositeLit)
			if !ok || f.traced[literal] || !isStore(file.at(literal)) {
				continue
			}
			name := file.at(literal).field("DefaultQualifiedResource")
			resource := f.resourceOf(name)
			for _, s := range f.services {
				if s.Group == resource.Group && resource.Resource != "" && !served[s.Group] {
					f.installed[s.Group] = true
					f.add(s.WithResource(resource.Resource), entry{name, file.at(literal)})
				}
			}
		}
	}
}

// resourceOf reads a GroupResource that is written out, or made by an API package's Resource function.
func (f *finder) resourceOf(e expr) schema.GroupResource {
	if call, ok := e.Expr.(*ast.CallExpr); ok && lastName(call.Fun) == "Resource" && len(call.Args) == 1 {
		if pkg := f.tree.Imported(e.at(call.Fun).importPath()); pkg != nil {
			return schema.GroupResource{Group: pkg.Group(), Resource: f.textOf(e.at(call.Args[0]))}
		}
	}
	for _, origin := range f.origins(e) {
		return schema.GroupResource{Group: f.textOf(origin.field("Group")), Resource: f.textOf(origin.field("Resource"))}
	}
	return schema.GroupResource{}
}

// entry is a storage under its served name.
type entry struct{ key, value expr }

// entriesOf returns what a map is made with, and what is put in it under any name that it goes by.
func (f *finder) entriesOf(storages expr) []entry {
	var entries []entry
	for _, e := range f.trail(storages) {
		switch n := e.Expr.(type) {
		case *ast.CompositeLit:
			for _, element := range n.Elts {
				if pair, ok := element.(*ast.KeyValueExpr); ok {
					entries = append(entries, entry{e.at(pair.Key), e.at(pair.Value)})
				}
			}
		case *ast.Ident:
			for assignment := range e.assignments() {
				if index, ok := assignment.Lhs[0].(*ast.IndexExpr); ok && lastName(index.X) == n.Name {
					entries = append(entries, entry{e.at(index.Index), e.at(assignment.Rhs[0])})
				}
			}
		}
	}
	return entries
}
