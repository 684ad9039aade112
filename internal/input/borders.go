package input

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/colvet/colvet/internal/golang/gotypes"
	"github.com/colvet/colvet/internal/sys/listing"
	"github.com/colvet/colvet/internal/sys/repo"
)

// WhyNotOurs says why a file is not the project's to edit, or returns "".
func (p *Project) WhyNotOurs(file string) string {
	target := repo.RealPath(file)
	isInRun := false
	for _, folder := range p.folders {
		folder = repo.Absolute(strings.TrimSuffix(folder, "..."))
		// A symlink in the folder's own path leads elsewhere too, unless the user named it.
		root := repo.Root(folder)
		if p.Survey == nil {
			root = repo.Root(repo.RealPath(folder))
		}
		switch {
		case folder == repo.Absolute(file):
			return ""
		case !isInSameProject(target, folder, root):
		case repo.Holds(folder, file) && !repo.IsPastRelease(repo.Relative(folder, file)):
			return ""
		case filepath.Ext(file) == ".go" || !repo.IsPastRelease(repo.Relative(cmp.Or(root, folder), file)):
			return ""
		default:
			isInRun = true
		}
	}
	if isInRun {
		return "it belongs to a past release"
	}
	return "it belongs to another repository"
}

// isInSameProject reports whether a real path is in the folder's repository, whose root is given. With no repository,
// the folder's Go project is the border, or else the folder itself.
func isInSameProject(target, folder, root string) bool {
	if root != "" {
		return repo.RealPath(root) == repo.Root(target)
	}
	border := cmp.Or(gotypes.ProjectOf(filepath.Join(folder, "go.mod")), folder)
	return repo.Holds(repo.RealPath(border), target)
}

// AllFiles returns the paths of the files around the CRDs, those that git ignores included.
func (p *Project) AllFiles(ctx context.Context) []string {
	var paths []string
	roots := slices.Clone(p.roots)
	if len(roots) == 0 {
		for _, d := range p.Definitions {
			roots = append(roots, filepath.Dir(d.Pos.File))
		}
	}
	for _, root := range slices.Compact(roots) {
		all := p.lister.Own(ctx, root)
		for _, f := range all.Files {
			paths = append(paths, f.Path)
		}
		for _, o := range all.Omitted {
			if o.Reason == listing.Ignored {
				paths = append(paths, o.Path)
			}
		}
	}
	return paths
}
