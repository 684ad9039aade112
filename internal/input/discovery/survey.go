// Package discovery finds the resources that a project itself defines, and the files in which it ships them. NewSurvey takes
// a folder's listing and the Evidence in its source and recipes, and chooses among the documents by their first lines.
// Survey.Load reads the chosen ones into an inventory, which also says why each of the others was left.
package discovery

import (
	"cmp"
	"context"
	"runtime"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/colvet/colvet/internal/golang/gotypes"
	"github.com/colvet/colvet/internal/input/aggregated"
	"github.com/colvet/colvet/internal/input/build"
	"github.com/colvet/colvet/internal/input/helm"
	"github.com/colvet/colvet/internal/input/kustomize"
	"github.com/colvet/colvet/internal/input/manifest"
	"github.com/colvet/colvet/internal/input/source"
	"github.com/colvet/colvet/internal/sys/listing"
	"github.com/colvet/colvet/internal/sys/parallel"
	"github.com/colvet/colvet/internal/sys/repo"
	"github.com/colvet/colvet/internal/sys/yamlfile"
)

// Evidence is what is known of a project beside its manifests.
type Evidence struct {
	Go *gotypes.Tree
	build.Recipes
	// Usual is what the usual places hold. Git may ignore those.
	Usual    *source.Inputs
	Excludes []listing.Exclude
	// Server is what the project serves from code, or nil.
	Server *aggregated.Server
}

// Survey lists the documents in a folder that may declare a resource, and which of them are the project's own.
// It goes by the first lines of each, so that what it leaves is never parsed.
type Survey struct {
	Evidence
	root string
	// all has what the user excludes too, which is still evidence, and listing has the rest.
	all, listing *listing.Listing
	reader       *manifest.Reader
	// candidates are in the order of their files, and copies holds the whole ones by resource, the maintained one first.
	candidates []*candidate
	copies     map[string][]*candidate
	// charts are the folders of the charts, the outermost first.
	charts []listing.File
	// patching are the kustomizations that may change a CRD's columns or schema.
	patching []listing.File
	// patches holds the real paths of the files that kustomizations apply as patches.
	patches map[string]bool
	// listedBy holds the kustomizations that have a file among their resources, by its real path.
	listedBy  map[string][]listing.File
	byPackage parallel.Memo[*gotypes.Package, []build.Generation]

	*ownership
}

// NewSurvey looks through the listed files.
func NewSurvey(ctx context.Context, all *listing.Listing, evidence Evidence) (*Survey, error) {
	s := &Survey{Evidence: evidence, root: all.Root.Path, all: all, listing: all.Without(evidence.Excludes), copies: map[string][]*candidate{}}
	s.readRenderers()
	s.reader = &manifest.Reader{ForKustomize: len(s.patching) > 0}
	perFile, err := parallel.Map(ctx, runtime.GOMAXPROCS(0), s.manifests(), func(f manifestFile) ([]*candidate, error) {
		return s.candidatesIn(ctx, f), nil
	})
	if err != nil {
		return nil, err
	}
	s.candidates = slices.Concat(perFile...)
	for _, c := range s.candidates {
		if c.Whole && !c.Resource.Empty() {
			s.copies[c.Resource.String()] = append(s.copies[c.Resource.String()], c)
		}
	}
	for _, copies := range s.copies {
		s.noteCopyings(copies)
		slices.SortStableFunc(copies, compare)
	}
	s.ownership = s.readOwnership()
	s.choose()
	return s, nil
}

func (s *Survey) readRenderers() {
	s.patches = map[string]bool{}
	s.listedBy = map[string][]listing.File{}
	// It only reads kustomization files here, so it needs no reader of manifests.
	builder := kustomize.NewBuilder(nil)
	for _, f := range s.listing.Files {
		if f.Name() == helm.ChartFile {
			s.charts = append(s.charts, f.Dir())
		}
		if !kustomize.IsKustomization(f.Name()) {
			continue
		}
		for _, patch := range builder.Patches(f) {
			s.patches[patch] = true
		}
		if s.roleOf(f) != repo.Product {
			continue
		}
		if builder.PatchesTables(f) {
			s.patching = append(s.patching, f)
		}
		for _, resource := range builder.Resources(f) {
			s.listedBy[resource] = append(s.listedBy[resource], f)
		}
	}
	slices.SortStableFunc(s.charts, func(a, b listing.File) int { return len(a.Real) - len(b.Real) })
}

// manifestFile is a YAML or JSON file.
type manifestFile struct {
	listing.File
	// isUsual is set for one in a usual place.
	isUsual, isExcluded bool
}

// manifests returns each file once, by the path that it has in a usual place if it has several.
func (s *Survey) manifests() []manifestFile {
	var files []manifestFile
	seen := map[string]bool{}
	add := func(f manifestFile) {
		if !seen[f.Real] && yamlfile.HasExtension(f.Path) && !source.NeedsRendering(f.Name()) {
			seen[f.Real] = true
			files = append(files, f)
		}
	}
	for _, f := range s.Usual.Files {
		add(manifestFile{File: f.File, isUsual: true})
	}
	for _, f := range s.listing.Files {
		add(manifestFile{File: f})
	}
	for _, f := range s.all.Files {
		add(manifestFile{File: f, isExcluded: true})
	}
	return files
}

func (s *Survey) roleOf(f listing.File) repo.Role {
	return repo.RoleOf(repo.Relative(s.root, f.Dir().Path))
}

// Has reports whether some document in the folder declares the kind.
func (s *Survey) Has(kind schema.GroupKind) bool {
	return slices.ContainsFunc(s.candidates, func(c *candidate) bool {
		return c.Whole && strings.EqualFold(c.Resource.Kind, kind.Kind) && cmp.Or(c.Resource.Group, kind.Group) == kind.Group
	})
}

// HasAPI reports whether any document was chosen. Go types alone do not count, since their CRDs may lie outside the folder.
func (s *Survey) HasAPI() bool { return slices.ContainsFunc(s.candidates, (*candidate).isChosen) }
