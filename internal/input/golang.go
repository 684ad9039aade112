package input

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/colvet/colvet/internal/input/gotypes"
	"github.com/colvet/colvet/internal/input/listing"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/crd"
	"github.com/colvet/colvet/internal/sys/repo"
)

// goSource reads the Go source of each repository once, whether discovery or the rules ask first.
type goSource struct {
	ctx    context.Context
	lister *listing.Lister
	trees  map[string]*gotypes.Tree
}

func (g *goSource) scan(roots, anchors []string) (*gotypes.Tree, error) {
	// An anchor matters only if it leads into a folder that would be passed over.
	anchors = slices.DeleteFunc(slices.Clone(anchors), func(anchor string) bool {
		return slices.ContainsFunc(roots, func(root string) bool {
			return repo.Holds(root, anchor) && repo.RoleOf(repo.Relative(root, anchor)) == repo.Product
		})
	})
	key := fmt.Sprint(roots, anchors)
	if g.trees[key] == nil {
		tree, err := gotypes.Scan(g.ctx, g.lister, roots, anchors)
		if err != nil {
			return nil, err
		}
		g.trees[key] = tree
	}
	return g.trees[key], nil
}

// declares returns the test of whether the Go source around a folder has a type for a kind.
func (g *goSource) declares(dir string) (func(schema.GroupKind) bool, error) {
	tree, err := g.scan([]string{cmp.Or(gotypes.Root(filepath.Join(dir, "go.mod")), dir)}, []string{dir})
	if err != nil {
		return nil, err
	}
	return tree.Declares, nil
}

// load returns the Go types of the definitions, from the named folders or else from the repositories that hold them.
func (g *goSource) load(definitions []*crd.Definition, named []string, find bool) (*gotypes.Index, error) {
	var folders, roots, anchors []string
	for _, dir := range named {
		// controller-gen takes a trailing /... too.
		dir = filepath.Clean(strings.TrimSuffix(dir, "..."))
		info, err := os.Stat(dir)
		if err != nil {
			return nil, model.FileError(dir, err)
		} else if !info.IsDir() {
			dir = filepath.Dir(dir)
		}
		folders, roots = append(folders, dir), append(roots, cmp.Or(gotypes.Root(filepath.Join(dir, "go.mod")), dir), dir)
	}
	var wanted []gotypes.Wanted
	seen := map[string]bool{}
	for _, d := range definitions {
		for _, v := range d.Versions {
			wanted = append(wanted, gotypes.Wanted{Kind: v.Kind(), Near: d.Pos.File})
		}
		if dir := filepath.Dir(d.Pos.File); find && len(named) == 0 && !seen[dir] && repo.Exists(d.Pos.File) {
			seen[dir] = true
			if root := gotypes.Root(d.Pos.File); root != "" {
				roots = append(roots, root)
				anchors = append(anchors, dir)
			}
		}
	}
	tree, err := g.scan(slices.Compact(slices.Sorted(slices.Values(roots))), append(anchors, folders...))
	if err != nil {
		return nil, err
	}
	if len(definitions) == 0 {
		wanted = tree.AllKinds(folders)
	}
	return tree.Load(g.ctx, wanted, folders), nil
}
