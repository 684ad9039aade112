package source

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

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/crd"
	"github.com/colvet/colvet/internal/sys/parallel"
	"github.com/colvet/colvet/internal/sys/repo"
	"github.com/colvet/colvet/internal/sys/yamlfile"
)

// Survey lists the documents in a folder that may declare a resource, and which of them are the project's own.
// It goes by the first lines of each, so that what it leaves is never parsed.
type Survey struct {
	root       string
	candidates []*candidate
	walked     *walker
}

// candidate is one such document.
type candidate struct {
	head
	file found
	role repo.Role
	// chart is the outermost chart that holds the file, and needsHelm is set if the file is a template of it.
	chart     *found
	needsHelm bool
	// isTemplate is set for a file with template actions, and inBundle for one with several documents of any kind.
	isTemplate, inBundle bool
	// own is set if the resource is the project's. left says why the document was not chosen.
	own  bool
	left string
}

func (c *candidate) dir() string { return filepath.Dir(c.file.path) }

// NewSurvey looks through a folder. inGo says whether the project has a Go type for a kind.
func NewSurvey(ctx context.Context, root string, excludes []Exclude, inGo func(schema.GroupKind) bool) (*Survey, error) {
	s := &Survey{root: root, walked: newWalker(excludes)}
	s.walked.surveying = true
	if err := s.walked.walk(ctx, []string{root}); err != nil {
		return nil, err
	}
	r := &reader{}
	perFile, err := parallel.Map(ctx, runtime.GOMAXPROCS(0), s.walked.files, func(f found) ([]*candidate, error) {
		return s.candidatesIn(ctx, r, f), nil
	})
	if err != nil {
		return nil, err
	}
	s.candidates = slices.Concat(perFile...)
	s.markOwn(inGo)
	s.choose()
	return s, nil
}

func (s *Survey) candidatesIn(ctx context.Context, r *reader, f found) []*candidate {
	file, err := yamlfile.Read(f.path)
	if err != nil && !startsLikeCRD(f.path) || err == nil && !mentionsCRD(file.Text) || isDisguised(f.path) {
		return nil
	}
	base := candidate{file: f, role: repo.RoleOf(repo.Relative(s.root, filepath.Dir(f.path)))}
	for i, chart := range s.walked.charts {
		if base.chart == nil && repo.Holds(chart.path, f.path) {
			base.chart = &s.walked.charts[i]
		}
	}
	heads := []head{{line: 1, whole: true}}
	if err == nil {
		base.isTemplate, base.inBundle = hasAction(file.Text), bytes.Count(file.Text, []byte("\nkind:")) > 1
		base.needsHelm = base.isTemplate && base.chart != nil && isTemplate(filepath.ToSlash(f.path))
		heads = headsOf(ctx, r, file, base.needsHelm)
	}
	var all []*candidate
	for _, h := range heads {
		c := base
		c.head = h
		all = append(all, &c)
	}
	return all
}

// headsOf parses a file only if its first lines do not tell, as for JSON, a list, or a framework's document.
func headsOf(ctx context.Context, r *reader, file *yamlfile.File, needsHelm bool) []head {
	heads := headsIn(file.Text)
	unclear := func(h head) bool { return h.resource.Empty() || h.whole && h.resource.Kind == "" }
	if needsHelm || len(heads) > 0 && !slices.ContainsFunc(heads, unclear) {
		return heads
	}
	m := r.parse(ctx, file)
	if m.err != nil && len(heads) > 0 {
		return heads
	} else if m.err != nil {
		return []head{{line: 1, whole: true}}
	}
	heads = nil
	for _, doc := range m.documents {
		if doc.err != nil && doc.cause == model.Refused {
			heads = append(heads, head{line: doc.pos.Line, resource: doc.declares, whole: !doc.isPatch, isDerived: doc.isDerived})
		}
		for _, d := range doc.definitions {
			heads = append(heads, head{line: doc.pos.Line, resource: d.Resource(), whole: true, generated: d.Generated, isDerived: doc.isDerived})
		}
	}
	return heads
}

// Has reports whether some document in the folder declares the kind.
func (s *Survey) Has(kind schema.GroupKind) bool {
	return slices.ContainsFunc(s.candidates, func(c *candidate) bool {
		return strings.EqualFold(c.resource.Kind, kind.Kind) && cmp.Or(c.resource.Group, kind.Group) == kind.Group
	})
}

// Load reads what was chosen. What was left is in the inventory with its reason, and cannot fail the run.
func (s *Survey) Load(ctx context.Context, opts Options) (*Inventory, error) {
	t := &tree{chosen: map[string][]string{}}
	var chosen, left []*candidate
	for _, c := range s.candidates {
		if c.left != "" {
			left = append(left, c)
			t.entries = append(t.entries, entryOf(model.Position{File: c.file.path, Line: c.line}, model.OutcomeLeftOut, c.resource, c.left))
			continue
		}
		chosen = append(chosen, c)
		input, list := found{path: c.file.path, real: c.file.real}, &t.files
		if c.needsHelm {
			input, list = found{path: c.chart.path, real: c.chart.real}, &t.charts
		}
		if _, listed := t.chosen[input.path]; !listed {
			*list = append(*list, input)
		}
		t.chosen[input.path] = append(t.chosen[input.path], c.resource.String())
	}
	for _, e := range s.walked.entries {
		if e.Skip == nil {
			t.entries = append(t.entries, e)
		}
	}
	inv, err := (&reader{Options: opts}).read(ctx, t)
	if err != nil {
		return nil, err
	}
	inv.Searched, inv.Notes = s.root, summary(inv, chosen, left)
	return inv, nil
}

// only drops what a chosen bundle or chart holds beside the resources that it was chosen for.
func (t *tree) only(h haul) haul {
	if t.chosen == nil {
		return h
	}
	isChosen := func(file, resource string) bool {
		for path := file; ; path = filepath.Dir(path) {
			if names, ok := t.chosen[path]; ok && (resource == "" || slices.Contains(names, resource) || slices.Contains(names, "")) {
				return true
			} else if path == filepath.Dir(path) {
				return false
			}
		}
	}
	h.definitions = slices.DeleteFunc(h.definitions, func(d *crd.Definition) bool { return !isChosen(d.Pos.File, d.Name) })
	h.patches = slices.DeleteFunc(h.patches, func(doc document) bool { return !isChosen(doc.pos.File, doc.declares.String()) })
	h.entries = slices.DeleteFunc(h.entries, func(e Entry) bool { return e.Skip != nil && !isChosen(e.File, e.Resource) })
	return h
}

// summary says in two lines what was chosen and what was left.
func summary(inv *Inventory, chosen, left []*candidate) []string {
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
