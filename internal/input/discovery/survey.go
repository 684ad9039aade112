// Package discovery finds the resources that a project itself defines, and the files in which it maintains them.
package discovery

import (
	"bytes"
	"cmp"
	"context"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/colvet/colvet/internal/input/build"
	"github.com/colvet/colvet/internal/input/detect"
	"github.com/colvet/colvet/internal/input/helm"
	"github.com/colvet/colvet/internal/input/kustomize"
	"github.com/colvet/colvet/internal/input/manifest"
	"github.com/colvet/colvet/internal/input/source"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/sys/listing"
	"github.com/colvet/colvet/internal/sys/parallel"
	"github.com/colvet/colvet/internal/sys/repo"
	"github.com/colvet/colvet/internal/sys/yamlfile"
)

// Evidence is what is known of a project beside its manifests.
type Evidence struct {
	// InGo says whether the project has a Go type for a kind.
	InGo func(schema.GroupKind) bool
	// HasMarkers says whether the Go types of a group are meant to generate CRDs.
	HasMarkers  func(group string) bool
	Generations []build.Generation
	// Usual is what the usual places hold. Git may ignore those.
	Usual *source.Inputs
}

// Survey lists the documents in a folder that may declare a resource, and which of them are the project's own.
// It goes by the first lines of each, so that what it leaves is never parsed.
type Survey struct {
	root       string
	listing    *listing.Listing
	evidence   Evidence
	candidates []*candidate
	// charts has the outermost first.
	charts []listing.File
	// patching are the kustomizations that may change a CRD's columns or schema.
	patching []listing.File
	// inKustomization holds the real paths of the files that kustomizations list.
	inKustomization map[string]bool
	// foreign holds the groups whose Go types turned out to be stubs.
	foreign map[string]bool
}

// candidate is one such document.
type candidate struct {
	detect.Head
	file listing.File
	role repo.Role
	// chart is the outermost chart that holds the file, and needsHelm is set if only helm can tell what becomes of it.
	chart     *listing.File
	needsHelm bool
	// isTemplate is set for a file with template actions, and inBundle for one with several documents of any kind.
	isTemplate, inBundle bool
	// isUsual is set for a file in a usual place, and failed once it has given no verdict.
	isUsual, failed bool
	// own is set if the resource is the project's. left says why the document was not chosen.
	own  bool
	left string
}

func (c *candidate) dir() string { return filepath.Dir(c.file.Path) }

// NewSurvey looks through the listed files.
func NewSurvey(ctx context.Context, all *listing.Listing, evidence Evidence) (*Survey, error) {
	s := &Survey{root: all.Root.Path, listing: all, evidence: evidence, foreign: map[string]bool{}, inKustomization: map[string]bool{}}
	var files, kustomizations []listing.File
	seen := map[string]bool{}
	for _, f := range evidence.Usual.Files {
		seen[f.Real] = true
		files = append(files, f.File)
	}
	usual := len(files)
	for _, f := range all.Files {
		switch {
		case f.Name() == helm.ChartFile:
			s.charts = append(s.charts, f.Dir())
		case kustomize.IsKustomization(f.Name()):
			kustomizations = append(kustomizations, f)
		case yamlfile.HasExtension(f.Path) && !seen[f.Real]:
			seen[f.Real] = true
			files = append(files, f)
		}
	}
	slices.SortStableFunc(s.charts, func(a, b listing.File) int { return len(a.Real) - len(b.Real) })
	reader := &manifest.Reader{}
	perFile, err := parallel.Map(
		ctx,
		runtime.GOMAXPROCS(0),
		files,
		func(f listing.File) ([]*candidate, error) { return s.candidatesIn(ctx, reader, f), nil },
	)
	if err != nil {
		return nil, err
	}
	for _, c := range slices.Concat(perFile[:usual]...) {
		c.isUsual = true
	}
	s.candidates = slices.Concat(perFile...)
	builder := kustomize.NewBuilder(reader)
	for _, k := range kustomizations {
		for _, file := range builder.Resources(k) {
			s.inKustomization[file] = true
		}
	}
	s.patching = slices.DeleteFunc(kustomizations, func(f listing.File) bool {
		return repo.RoleOf(repo.Relative(s.root, f.Dir().Path)) != repo.Product || !builder.PatchesTables(f)
	})
	s.markOwn()
	return s, nil
}

func (s *Survey) candidatesIn(ctx context.Context, r *manifest.Reader, f listing.File) []*candidate {
	file, err := yamlfile.Read(f.Path)
	if err != nil && !detect.StartsLikeCRD(f.Path) || err == nil && !detect.MayDeclare(file.Text) {
		return nil
	}
	base := candidate{file: f, role: repo.RoleOf(repo.Relative(s.root, f.Dir().Path))}
	if i := slices.IndexFunc(s.charts, func(chart listing.File) bool { return repo.Holds(chart.Path, f.Path) }); i >= 0 {
		base.chart = &s.charts[i]
	}
	heads := []detect.Head{{Line: 1, Whole: true}}
	if err == nil {
		base.isTemplate, base.inBundle = detect.HasAction(file.Text), bytes.Count(file.Text, []byte("\nkind:")) > 1
		base.needsHelm = base.chart != nil && needsHelm(*base.chart, f, base.isTemplate)
		heads = headsOf(ctx, r, file, base.needsHelm)
	}
	var all []*candidate
	for _, h := range heads {
		c := base
		c.Head = h
		all = append(all, &c)
	}
	return all
}

func needsHelm(chart, f listing.File, hasActions bool) bool {
	name := filepath.ToSlash(repo.Relative(chart.Path, f.Path))
	ignore, _ := os.ReadFile(filepath.Join(chart.Path, helm.IgnoreFile))
	return hasActions && helm.IsTemplate(name) || strings.HasPrefix(name, "crds/") && helm.MayIgnore(string(ignore), name)
}

// headsOf parses a file only if its first lines do not tell, as for JSON, a list, or a framework's document.
func headsOf(ctx context.Context, r *manifest.Reader, file *yamlfile.File, needsHelm bool) []detect.Head {
	heads := detect.Heads(file.Text)
	unclear := func(h detect.Head) bool { return h.Resource.Empty() || h.Whole && h.Resource.Kind == "" }
	if needsHelm || len(heads) > 0 && !slices.ContainsFunc(heads, unclear) {
		return heads
	}
	m := r.Parse(ctx, file)
	if m.Err != nil && len(heads) > 0 {
		return heads
	} else if m.Err != nil {
		return []detect.Head{{Line: 1, Whole: true}}
	}
	heads = nil
	for _, doc := range m.Documents {
		if doc.Cause == model.Refused {
			heads = append(heads, detect.Head{Line: doc.Pos.Line, Resource: doc.Declares, Whole: !doc.IsPatch, IsDerived: doc.IsDerived})
		}
		for _, d := range doc.Definitions {
			heads = append(
				heads,
				detect.Head{Line: doc.Pos.Line, Resource: d.Resource(), Whole: true, Generated: d.Generated, IsDerived: doc.IsDerived},
			)
		}
	}
	return heads
}

// Has reports whether some document in the folder declares the kind.
func (s *Survey) Has(kind schema.GroupKind) bool {
	return slices.ContainsFunc(s.candidates, func(c *candidate) bool {
		return c.Whole && strings.EqualFold(c.Resource.Kind, kind.Kind) && cmp.Or(c.Resource.Group, kind.Group) == kind.Group
	})
}

// UntypedIn counts the resources of a group for whose kind the project has no Go type.
func (s *Survey) UntypedIn(group string) int {
	untyped := map[string]bool{}
	for _, c := range s.candidates {
		if c.Whole && c.Resource.Group == group && !s.evidence.InGo(c.kind()) {
			untyped[c.Resource.Resource] = true
		}
	}
	return len(untyped)
}
