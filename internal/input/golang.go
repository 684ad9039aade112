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
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/crd"
	"github.com/colvet/colvet/internal/sys/repo"
)

// scan reads the Go source under the roots once, whether discovery or the rules ask first. A tree keeps what it has parsed
// and type-checked, so the steps that share one share that work too.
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

// rootsOf returns the roots of the definitions' files, sorted and each once.
func (l *loader) rootsOf(definitions []*crd.Definition) []string {
	byDir := map[string]string{}
	for _, d := range definitions {
		dir := filepath.Dir(d.Pos.File)
		if _, seen := byDir[dir]; !seen && repo.Exists(d.Pos.File) {
			byDir[dir] = l.rootOf(d.Pos.File)
		}
	}
	return slices.DeleteFunc(slices.Compact(slices.Sorted(maps.Values(byDir))), func(root string) bool { return root == "" })
}

func (l *loader) recipesOf(root string) build.Recipes {
	return l.recipes.Get(root, func() build.Recipes { return build.Read(l.Lister.Own(l.ctx, root)) })
}

// readGo gives the project the Go types of its definitions, and definitions of the Go types that have none. The types come
// from the named folders, or else from the repositories that hold the definitions.
func (l *loader) readGo(p *Project) error {
	typeFolders, err := foldersOf(l.GoTypes)
	if err != nil {
		return err
	}
	packages, err := foldersOf(l.namedPackages(p))
	if err != nil {
		return err
	}
	var roots []string
	for _, dir := range slices.Concat(typeFolders, packages) {
		roots = append(roots, l.rootAround(dir), dir)
	}
	if p.Survey != nil {
		roots = append(roots, l.rootAround(p.Searched))
	}
	if l.FindGo && len(typeFolders) == 0 {
		roots = append(roots, l.rootsOf(p.Definitions)...)
	}
	if l.goTree, err = l.scan(roots...); err != nil {
		return err
	}
	wanted := l.wantedBy(p.Definitions, roots)
	withoutCRD := l.kindsWithoutCRD(p, packages)
	if len(typeFolders) > 0 {
		typeFolders = append(typeFolders, packages...)
	}
	for _, kind := range withoutCRD {
		wanted = append(wanted, kind.Wanted())
	}
	// A run with no CRDs of its own reads a server, which may have any of the kinds.
	if len(wanted) == 0 && len(typeFolders) > 0 {
		for _, kind := range l.goTree.Kinds() {
			wanted = append(wanted, kind.Wanted())
		}
	}
	p.Go = l.goTree.Load(wanted, typeFolders)
	if l.IsWholeAPI {
		p.WithoutCRD = l.typesWithoutCRD(p)
		p.InGo = l.goTree.Kinds()
	}
	p.addMade(withoutCRD)
	return nil
}

// foldersOf takes a file for its folder. controller-gen takes a trailing /... too.
func foldersOf(paths []string) ([]string, error) {
	var folders []string
	for _, path := range paths {
		path = filepath.Clean(strings.TrimSuffix(path, "..."))
		info, err := os.Stat(path)
		if err != nil {
			return nil, model.FileError(path, err)
		}
		if !info.IsDir() {
			path = filepath.Dir(path)
		}
		folders = append(folders, path)
	}
	return folders, nil
}

// rootAround is rootOf for a folder, and falls back on the folder itself.
func (l *loader) rootAround(dir string) string {
	return cmp.Or(l.rootOf(filepath.Join(dir, "go.mod")), dir)
}

// wantedBy lists each version of the definitions, with the folders that the recipes under the roots generate it from.
func (l *loader) wantedBy(definitions []*crd.Definition, roots []string) []gotypes.Wanted {
	var generations []build.Generation
	for _, root := range slices.Compact(roots) {
		generations = append(generations, l.recipesOf(root).Generations...)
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
	return wanted
}
