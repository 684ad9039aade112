package input

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/colvet/colvet/internal/golang/gotypes"
	"github.com/colvet/colvet/internal/input/aggregated"
	"github.com/colvet/colvet/internal/input/build"
	"github.com/colvet/colvet/internal/input/source"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/crd"
	"github.com/colvet/colvet/internal/sys/listing"
	"github.com/colvet/colvet/internal/sys/repo"
)

// SplitPackages tells the inputs that name Go source, as ./... or a Go file does, from the others. It returns their folders.
func SplitPackages(inputs []string) (others, packages []string) {
	for _, path := range inputs {
		if dir, isPattern := strings.CutSuffix(path, "..."); isPattern {
			packages = append(packages, filepath.Clean(dir))
		} else if filepath.Ext(path) == ".go" && repo.Exists(path) {
			packages = append(packages, filepath.Dir(path))
		} else if dir := gotypes.FolderOf(path); dir != "" && !repo.Exists(path) {
			packages = append(packages, dir)
		} else {
			others = append(others, path)
		}
	}
	return others, packages
}

// addKindsWithoutCRD makes CRDs of the Go types that were named, or that lie in a named folder with no CRD. Where colvet
// chose the inputs, it does so for the project's own kinds that no file defines.
func (l *loader) addKindsWithoutCRD(p *Project) error {
	folders := slices.Clone(l.Packages)
	for _, path := range l.Paths {
		isRead := slices.ContainsFunc(p.Entries, func(e source.Entry) bool { return repo.Holds(path, e.File) && e.Outcome != model.OutcomeLeftOut })
		if info, err := os.Stat(path); err == nil && info.IsDir() && !isRead && p.Survey == nil && l.FindGo {
			folders = append(folders, path)
		}
	}
	if _, anyUnread := p.Unread(); p.Survey != nil && !anyUnread {
		folders = append(folders, p.Searched)
	}
	if len(folders) == 0 {
		return nil
	}
	var roots []string
	for _, dir := range folders {
		if _, err := os.Stat(dir); err != nil {
			return model.FileError(dir, err)
		}
		roots = append(roots, cmp.Or(l.rootOf(filepath.Join(dir, "go.mod")), dir), dir)
	}
	tree, err := l.scan(slices.Concat(roots, l.rootsOf(p.Definitions))...)
	if err != nil {
		return err
	}
	var wanted []gotypes.Wanted
	for _, kind := range l.generatedAmong(tree.DeclaredKinds(folders), roots[0]) {
		if l.lacksCRD(p, kind) {
			wanted = append(wanted, kind.Wanted)
		}
	}
	if len(wanted) == 0 {
		return nil
	}
	all := slices.Clone(wanted)
	for _, t := range p.Go.All() {
		all = append(all, gotypes.Wanted{Kind: t.Kind, Near: t.Pos.File})
	}
	l.goTree, p.Go = tree, tree.Load(l.ctx, all, nil)
	for _, versions := range p.Go.ByKind(wanted) {
		d, err := gotypes.Definition(versions)
		p.AddMade(versions[0].Pos, d, err)
	}
	return nil
}

func (l *loader) lacksCRD(p *Project, kind gotypes.Declared) bool {
	hasKind := func(e source.Entry) bool {
		return e.Declares.Kind == kind.Kind.Kind && e.Declares.Group == kind.Kind.Group
	}
	isExcluded := listing.ExcludedBy(l.Excludes, ".", kind.Near, false) != nil
	isServed := func(r aggregated.Resource) bool { return r.Group == kind.Kind.Group }
	switch {
	case isExcluded || slices.ContainsFunc(p.Entries, hasKind) || slices.ContainsFunc(p.Aggregated.Resources, isServed):
		return false
	case p.Survey == nil:
		return true
	}
	// Beside CRDs, a type with no word of one is as likely a config file's, or another project's.
	isOwn := kind.HasCRDMarker && slices.ContainsFunc(p.Definitions, func(d *crd.Definition) bool { return d.Group == kind.Kind.Group })
	return !p.Survey.Has(kind.Kind.GroupKind()) && (isOwn || !p.HasAny())
}

// generatedAmong keeps the kinds that the project runs controller-gen on, if its recipes name any of them.
func (l *loader) generatedAmong(kinds []gotypes.Declared, root string) []gotypes.Declared {
	generated := slices.DeleteFunc(slices.Clone(kinds), func(kind gotypes.Declared) bool {
		return !slices.ContainsFunc(l.generations(root), func(g build.Generation) bool { return g.Reads(filepath.Dir(kind.Near)) })
	})
	if len(generated) == 0 {
		return kinds
	}
	return generated
}
