package input

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/colvet/colvet/internal/golang/gotypes"
	"github.com/colvet/colvet/internal/input/build"
	"github.com/colvet/colvet/internal/input/discovery"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/crd"
	"github.com/colvet/colvet/internal/sys/repo"
)

// scan reads the Go source under the roots once, whether discovery or the rules ask first.
func (l *loader) scan(roots ...string) (*gotypes.Tree, error) {
	// A root within another adds nothing, unless the listing omits it, as it does test data.
	roots = slices.Compact(slices.Sorted(slices.Values(roots)))
	roots = slices.DeleteFunc(slices.Clone(roots), func(root string) bool {
		return slices.ContainsFunc(roots, func(outer string) bool { return outer != root && l.Lister.Own(l.ctx, outer).Covers(root) })
	})
	key := fmt.Sprint(roots)
	if l.trees[key] == nil {
		tree, err := gotypes.Scan(l.ctx, l.Lister, roots)
		if err != nil {
			return nil, err
		}
		l.trees[key] = tree
	}
	return l.trees[key], nil
}

// rootOf returns the folder whose source may concern a file: its repository, or its own Go project where the
// repository's listing omits it. It is empty if there is neither.
func (l *loader) rootOf(file string) string {
	root := gotypes.Root(file)
	if root == "" || l.Lister.Own(l.ctx, root).Covers(filepath.Dir(file)) {
		return root
	}
	return cmp.Or(gotypes.ProjectOf(file), root)
}

// rootsOf returns those of the definitions' files.
func (l *loader) rootsOf(definitions []*crd.Definition) []string {
	byDir := map[string]string{}
	for _, d := range definitions {
		if _, seen := byDir[filepath.Dir(d.Pos.File)]; !seen && repo.Exists(d.Pos.File) {
			byDir[filepath.Dir(d.Pos.File)] = l.rootOf(d.Pos.File)
		}
	}
	return slices.DeleteFunc(slices.Compact(slices.Sorted(maps.Values(byDir))), func(root string) bool { return root == "" })
}

func (l *loader) generations(root string) []build.Generation {
	return l.recipes.Get(root, func() []build.Generation { return build.Generations(l.Lister.Own(l.ctx, root)) })
}

// goTypes returns the Go types of the definitions, from the named folders or else from the repositories that hold them.
func (l *loader) goTypes(definitions []*crd.Definition) (*gotypes.Index, error) {
	var folders, roots []string
	for _, dir := range l.GoTypes {
		// controller-gen takes a trailing /... too.
		dir = filepath.Clean(strings.TrimSuffix(dir, "..."))
		info, err := os.Stat(dir)
		if err != nil {
			return nil, model.FileError(dir, err)
		} else if !info.IsDir() {
			dir = filepath.Dir(dir)
		}
		folders = append(folders, dir)
		roots = append(roots, cmp.Or(l.rootOf(filepath.Join(dir, "go.mod")), dir), dir)
	}
	if l.FindGo && len(folders) == 0 {
		roots = l.rootsOf(definitions)
	}
	tree, err := l.scan(roots...)
	if err != nil {
		return nil, err
	}
	l.goTree = tree
	if len(definitions) == 0 {
		return tree.Load(l.ctx, tree.AllKinds(folders), folders), nil
	}
	var generations []build.Generation
	for _, root := range roots {
		generations = append(generations, l.generations(root)...)
	}
	var wanted []gotypes.Wanted
	for _, d := range definitions {
		var sources []string
		for _, g := range build.Writing(generations, d.Pos.File) {
			sources = append(sources, g.Sources...)
		}
		for _, v := range d.Versions {
			wanted = append(wanted, gotypes.Wanted{Kind: v.Kind(), Near: d.Pos.File, GeneratedFrom: sources})
		}
	}
	return tree.Load(l.ctx, wanted, folders), nil
}

// stubGroups returns the groups of the packages in which a third of the kinds are stubs or missing. A stub lacks most
// of the spec: projects write those to use another's API without importing it.
func stubGroups(survey *discovery.Survey, definitions []*crd.Definition, index *gotypes.Index) []string {
	type tally struct {
		whole, stubs int
		groups       []string
	}
	byPackage := map[*gotypes.Package]tally{}
	for _, d := range definitions {
		for _, v := range d.Versions {
			t := index.Lookup(v.Kind())
			if t == nil {
				continue
			}
			n := byPackage[t.Package]
			n.groups = append(n.groups, d.Group)
			if spec, _ := v.Root.Field("spec"); t.LacksMostOf(spec.Keys()) {
				n.stubs++
			} else {
				n.whole++
			}
			byPackage[t.Package] = n
		}
	}
	var groups []string
	for _, n := range byPackage {
		if n.stubs > 0 && 2*(n.stubs+survey.UntypedIn(n.groups[0])) >= n.whole {
			groups = append(groups, n.groups...)
		}
	}
	return groups
}
