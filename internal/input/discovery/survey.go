// Package discovery finds the resources that a project itself defines, and the files in which it maintains them.
package discovery

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"math"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/colvet/colvet/internal/input/detect"
	"github.com/colvet/colvet/internal/input/helm"
	"github.com/colvet/colvet/internal/input/kustomize"
	"github.com/colvet/colvet/internal/input/listing"
	"github.com/colvet/colvet/internal/input/manifest"
	"github.com/colvet/colvet/internal/input/source"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/sys/parallel"
	"github.com/colvet/colvet/internal/sys/repo"
	"github.com/colvet/colvet/internal/sys/yamlfile"
)

// Survey lists the documents in a folder that may declare a resource, and which of them are the project's own.
// It goes by the first lines of each, so that what it leaves is never parsed.
type Survey struct {
	root       string
	candidates []*candidate
	listing    *listing.Listing
	charts     []listing.File
}

// candidate is one such document.
type candidate struct {
	detect.Head
	file listing.File
	role repo.Role
	// chart is the outermost chart that holds the file, and needsHelm is set if the file is a template of it.
	chart     *listing.File
	needsHelm bool
	// isTemplate is set for a file with template actions, and inBundle for one with several documents of any kind.
	isTemplate, inBundle bool
	// own is set if the resource is the project's. left says why the document was not chosen.
	own  bool
	left string
}

func (c *candidate) dir() string { return filepath.Dir(c.file.Path) }

// NewSurvey looks through a folder. inGo says whether the project has a Go type for a kind.
func NewSurvey(ctx context.Context, all *listing.Listing, inGo func(schema.GroupKind) bool) (*Survey, error) {
	s := &Survey{root: all.Root.Path, listing: all}
	var files []listing.File
	seen := map[string]bool{}
	for _, f := range all.Files {
		if f.Name() == helm.ChartFile {
			s.charts = append(s.charts, f.Dir())
		} else if yamlfile.HasExtension(f.Path) && !kustomize.IsKustomization(f.Name()) && !seen[f.Real] {
			seen[f.Real] = true
			files = append(files, f)
		}
	}
	slices.SortStableFunc(s.charts, func(a, b listing.File) int { return len(a.Path) - len(b.Path) })
	reader := &manifest.Reader{}
	perFile, err := parallel.Map(ctx, runtime.GOMAXPROCS(0), files, func(f listing.File) ([]*candidate, error) { return s.candidatesIn(ctx, reader, f), nil })
	if err != nil {
		return nil, err
	}
	s.candidates = slices.Concat(perFile...)
	s.markOwn(inGo)
	s.choose()
	return s, nil
}

func (s *Survey) candidatesIn(ctx context.Context, r *manifest.Reader, f listing.File) []*candidate {
	file, err := yamlfile.Read(f.Path)
	if err != nil && !detect.StartsLikeCRD(f.Path) || err == nil && !detect.MayDeclare(file.Text) {
		return nil
	}
	base := candidate{file: f, role: repo.RoleOf(repo.Relative(s.root, filepath.Dir(f.Path)))}
	for i, chart := range s.charts {
		if base.chart == nil && repo.Holds(chart.Path, f.Path) {
			base.chart = &s.charts[i]
		}
	}
	heads := []detect.Head{{Line: 1, Whole: true}}
	if err == nil {
		base.isTemplate, base.inBundle = detect.HasAction(file.Text), bytes.Count(file.Text, []byte("\nkind:")) > 1
		base.needsHelm = base.isTemplate && base.chart != nil && helm.IsTemplate(filepath.ToSlash(f.Path))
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
		if doc.Err != nil && doc.Cause == model.Refused {
			heads = append(heads, detect.Head{Line: doc.Pos.Line, Resource: doc.Declares, Whole: !doc.IsPatch, IsDerived: doc.IsDerived})
		}
		for _, d := range doc.Definitions {
			heads = append(heads, detect.Head{Line: doc.Pos.Line, Resource: d.Resource(), Whole: true, Generated: d.Generated, IsDerived: doc.IsDerived})
		}
	}
	return heads
}

// Has reports whether some document in the folder declares the kind.
func (s *Survey) Has(kind schema.GroupKind) bool {
	return slices.ContainsFunc(s.candidates, func(c *candidate) bool {
		return strings.EqualFold(c.Resource.Kind, kind.Kind) && cmp.Or(c.Resource.Group, kind.Group) == kind.Group
	})
}

// Load reads what was chosen. What was left is in the inventory with its reason, and cannot fail the run.
func (s *Survey) Load(ctx context.Context, opts source.Options) (*source.Inventory, error) {
	in, wanted := &source.Inputs{}, map[string][]string{}
	var chosen, left []*candidate
	for _, c := range s.candidates {
		if c.left != "" {
			left = append(left, c)
			in.Entries = append(in.Entries, source.NewEntry(model.Position{File: c.file.Path, Line: c.Line}, model.OutcomeLeftOut, c.Resource, c.left))
			continue
		}
		chosen = append(chosen, c)
		input, list := c.file, &in.Files
		if c.needsHelm {
			input, list = *c.chart, &in.Charts
		}
		if wanted[input.Path] == nil {
			*list = append(*list, source.Input{File: input})
		}
		wanted[input.Path] = append(wanted[input.Path], c.Resource.String())
	}
	for _, o := range s.listing.Omitted {
		if o.IsDir || source.IsInputName(o.Name()) {
			in.Entries = append(in.Entries, source.NewEntry(model.Position{File: o.Path}, model.OutcomeLeftOut, model.Resource{}, string(o.Reason)))
		}
	}
	in.Wants = func(file, resource string) bool {
		for path := file; ; path = filepath.Dir(path) {
			if names, ok := wanted[path]; ok && (resource == "" || slices.Contains(names, resource) || slices.Contains(names, "")) {
				return true
			} else if path == filepath.Dir(path) {
				return false
			}
		}
	}
	inv, err := in.Read(ctx, opts)
	if err != nil {
		return nil, err
	}
	inv.Searched, inv.Notes = s.root, summary(inv, chosen, left)
	return inv, nil
}

// summary says in two lines what was chosen and what was left.
func summary(inv *source.Inventory, chosen, left []*candidate) []string {
	folders := func(candidates []*candidate, depth int) string {
		var names []string
		for _, c := range candidates {
			parts := strings.Split(filepath.ToSlash(c.dir()), "/")
			names = append(names, strings.Join(parts[:min(len(parts), depth)], "/"))
		}
		return model.Some(slices.Compact(slices.Sorted(slices.Values(names))), 3)
	}
	var notes []string
	if len(inv.Definitions) > 0 {
		notes = append(notes, fmt.Sprintf("discovery chose %s of the project's own, in %s; colvet init writes that down",
			model.Count(len(inv.Definitions), "resource"), folders(chosen, math.MaxInt)))
	}
	if len(left) > 0 {
		notes = append(notes, fmt.Sprintf("discovery left %s in %s, as copies or not the project's API; check -v gives each reason",
			model.Count(len(left), "other document"), folders(left, 2)))
	}
	return notes
}
