// Package source finds CRDs and fixtures in files, folders, Helm charts and kustomizations.
package source

import (
	"context"
	"io"
	"runtime"
	"slices"
	"strings"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/crd"
	"github.com/colvet/colvet/internal/sys/parallel"
)

// Stdin is the input that stands for standard input.
const Stdin = "-"

// Options says where to look for CRDs.
type Options struct {
	Paths    []string
	Excludes []Exclude
	Stdin    io.Reader
	// HelmValues and HelmSet go to helm template as --values and --set.
	HelmValues, HelmSet []string
	// Lenient turns an unreadable input into a skip. The base of a diff is read so, since the change may be its fix.
	Lenient bool
}

// Found is what the inputs hold.
type Found struct {
	// Definitions has one entry for each distinct copy of a CRD.
	Definitions []*crd.Definition
	Skipped     []model.Skip
	Notes       []string
	// Partial is set when the inputs may hold more CRDs than could be read.
	Partial bool

	// unrelated lists the files that show no sign of a CRD.
	unrelated []string
}

func (f *Found) add(other Found) {
	f.Definitions = append(f.Definitions, other.Definitions...)
	f.Skipped = append(f.Skipped, other.Skipped...)
	f.Notes = append(f.Notes, other.Notes...)
	f.unrelated = append(f.unrelated, other.unrelated...)
	f.Partial = f.Partial || other.Partial
}

func skipped(path string, why error) Found {
	return Found{Skipped: []model.Skip{model.InputSkip(path, model.Unreadable, why)}, Partial: true}
}

// Load reads every CRD in the inputs.
func Load(ctx context.Context, opts Options) (*Found, error) {
	tree, err := walk(ctx, opts.Paths, opts.Excludes)
	if err != nil {
		return nil, err
	}
	found := &Found{Notes: tree.notes(), Skipped: tree.unreadable, Partial: len(tree.unreadable) > 0}
	// Kustomizations go first: a file that one consumes is not judged on its own.
	consumed := map[string]bool{}
	err = found.gather(ctx, opts, 1, tree.kustomizations, func(e entry) (Found, error) { return renderKustomization(e, consumed) })
	if err != nil {
		return nil, err
	}
	files := slices.DeleteFunc(tree.files, func(e entry) bool { return !e.named && consumed[realPath(e.path)] })
	err = found.gather(ctx, opts, runtime.GOMAXPROCS(0), append(files, tree.charts...), func(e entry) (Found, error) {
		if e.chart {
			return renderChart(ctx, e, opts)
		}
		return readManifest(e, opts.Stdin)
	})
	if err != nil {
		return nil, err
	}
	found.Definitions = distinct(slices.DeleteFunc(found.Definitions, func(d *crd.Definition) bool {
		return excluded(opts.Excludes, "", d.Pos.File, false)
	}))
	if err := crd.CheckNames(found.Definitions); err != nil && !opts.Lenient {
		return nil, err
	}
	return found, nil
}

func (f *Found) gather(ctx context.Context, opts Options, workers int, entries []entry, read func(entry) (Found, error)) error {
	results, err := parallel.Map(ctx, workers, entries, func(e entry) (Found, error) {
		found, err := read(e)
		if err != nil && opts.Lenient {
			return skipped(e.path, err), nil
		}
		return found, err
	})
	for _, found := range results {
		f.add(found)
	}
	return err
}

// distinct keeps one of each set of equal copies: the one most likely to be the source of the others.
func distinct(definitions []*crd.Definition) []*crd.Definition {
	rank := func(d *crd.Definition) int {
		switch {
		case d.Renderer != "":
			return 2
		case strings.Contains(d.Pos.File, "bases"):
			return 0
		}
		return 1
	}
	slices.SortStableFunc(definitions, func(a, b *crd.Definition) int { return rank(a) - rank(b) })
	copies := map[string][]*crd.Definition{}
	return slices.DeleteFunc(definitions, func(d *crd.Definition) bool {
		if i := slices.IndexFunc(copies[d.Name], d.Equal); i >= 0 {
			kept := copies[d.Name][i]
			kept.Webhook = kept.Webhook || d.Webhook
			if !slices.ContainsFunc(append(kept.Copies, kept), func(twin *crd.Definition) bool { return samePlace(twin.Pos, d.Pos) }) {
				kept.Copies = append(kept.Copies, d)
			}
			return true
		}
		copies[d.Name] = append(copies[d.Name], d)
		return false
	})
}

func samePlace(a, b model.Position) bool {
	return a.Line == b.Line && realPath(a.File) == realPath(b.File)
}

// NothingFound is the error for inputs that hold no CRD, with all that could explain it.
func (f *Found) NothingFound(paths []string) error {
	causes := slices.Clone(f.Notes)
	for _, skip := range f.Skipped {
		causes = append(causes, skip.Resource+": "+skip.Reason)
	}
	for _, path := range f.unrelated[:min(len(f.unrelated), 100)] {
		if _, _, err := readObjects(path); err != nil {
			causes = append(causes, err.Error())
			break
		}
	}
	return model.Inputf("nothing to check: no CustomResourceDefinition in %s; name the files, folder, chart or kustomization that holds yours%s",
		strings.Join(paths, ", "), strings.Join(append([]string{""}, causes...), "\n  "))
}
