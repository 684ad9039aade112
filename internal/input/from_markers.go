package input

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/colvet/colvet/internal/golang/gotypes"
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

// namedPackages returns the folders of Go types that were named, and the named folders that hold no CRD.
func (l *loader) namedPackages(p *Project) []string {
	folders := slices.Clone(l.Packages)
	if p.Survey != nil || !l.FindGo {
		return folders
	}
	for _, path := range l.Paths {
		isRead := slices.ContainsFunc(p.Entries, func(e source.Entry) bool { return repo.Holds(path, e.File) && e.Outcome != model.OutcomeLeftOut })
		if info, err := os.Stat(path); err == nil && info.IsDir() && !isRead {
			folders = append(folders, path)
		}
	}
	return folders
}

// kindsWithoutCRD returns the versions that controller-gen would generate and that no file gives a verdict on.
func (l *loader) kindsWithoutCRD(p *Project, folders []string) []gotypes.Declared {
	var kinds []gotypes.Declared
	if p.Survey != nil {
		kinds = p.Survey.GeneratedKinds()
	} else if len(folders) > 0 {
		kinds = l.goTree.KindsUnder(folders)
	}
	return slices.DeleteFunc(kinds, func(kind gotypes.Declared) bool {
		hasVersion := func(d *crd.Definition) bool { return d.Defines(kind.Kind.GroupKind()) && d.Lists(kind.Kind.Version) }
		isRefused := func(e source.Entry) bool {
			return e.Outcome == model.OutcomeRefused && e.Declares.GroupResource == kind.Resource().GroupResource
		}
		if slices.ContainsFunc(p.Definitions, hasVersion) || slices.ContainsFunc(p.Entries, isRefused) {
			return true
		}
		isExcluded := listing.ExcludedBy(l.Excludes, ".", kind.Pos.File, false) != nil
		return isExcluded || p.Server.ServesKind(kind.Kind.GroupKind())
	})
}

// addMade makes CRDs of the kinds' types.
func (p *Project) addMade(kinds []gotypes.Declared) {
	var wanted []gotypes.Wanted
	for _, kind := range kinds {
		if kind.Err != nil {
			p.AddUnmade(kind.Pos, kind.Resource(), kind.Pos.Errorf("%s was not checked, since its file does not parse", kind.Kind.Kind))
		}
		wanted = append(wanted, kind.Wanted())
	}
	for _, versions := range p.Go.ByKind(wanted) {
		var inFile *crd.Definition
		if i := slices.IndexFunc(p.Definitions, func(d *crd.Definition) bool { return d.Defines(versions[0].Kind.GroupKind()) }); i >= 0 {
			inFile = p.Definitions[i]
		}
		d, err := gotypes.Definition(versions, inFile)
		p.AddMade(versions[0].Pos, d, err)
	}
}
