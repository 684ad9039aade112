// Package source finds CRDs and fixtures in files, folders, Helm charts and kustomizations.
package source

import (
	"context"
	"io"
	"runtime"

	"github.com/colvet/colvet/internal/schema/crd"
	"github.com/colvet/colvet/internal/sys/parallel"
	"github.com/colvet/colvet/internal/sys/yamlfile"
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
	// Release returns the Kubernetes version that charts are rendered for. If it is nil, helm chooses.
	Release func() (string, error)
}

// reader reads the inputs of one run, and equal content only once. It is safe for concurrent use.
type reader struct {
	Options
	decoder crd.Decoder
	// forKustomize is set when manifests are to be kept in the form that kustomize is given.
	forKustomize   bool
	schemas        schemaStore
	manifests      parallel.Memo[string, *manifest]
	parts          parallel.Memo[yamlfile.Digest, parsedPart]
	kustomizations parallel.Memo[string, *kustomization]
	renderings     parallel.Memo[string, rendering]
}

// Load reads every CRD in the inputs. What is wrong with one is in the inventory, and does not stop the others.
func Load(ctx context.Context, opts Options) (*Inventory, error) {
	t, err := walk(ctx, opts.Paths, opts.Excludes)
	if err != nil {
		return nil, err
	}
	return (&reader{Options: opts}).read(ctx, t)
}

func (r *reader) read(ctx context.Context, t *tree) (*Inventory, error) {
	r.forKustomize = len(t.kustomizations) > 0
	workers := runtime.GOMAXPROCS(0)
	manifests, err := parallel.Map(ctx, workers, t.files, func(f found) (*manifest, error) { return r.manifestAt(ctx, f), nil })
	if err != nil {
		return nil, err
	}
	charts := parallel.Start(func() ([]haul, error) {
		return parallel.Map(ctx, workers, t.charts, func(f found) (haul, error) { return r.renderChart(ctx, f) })
	})
	all, used := r.renderKustomizations(ctx, t.kustomizations)
	var unrelated []string
	for i, f := range t.files {
		if manifests[i].unrelated {
			unrelated = append(unrelated, f.path)
		}
		all.add(manifests[i].haul(f, used))
	}
	rendered, err := charts()
	if err != nil {
		return nil, err
	}
	for _, h := range rendered {
		all.add(h)
	}
	all.entries = append(all.entries, t.entries...)
	inv := r.withoutExcluded(t.only(all.withMet())).settle()
	inv.Notes, inv.unrelated = t.notes(), unrelated
	return inv, nil
}

// withoutExcluded leaves out what a chart or a kustomization drew from an excluded file.
func (r *reader) withoutExcluded(h haul) haul {
	isExcluded := func(file string) bool { return excludedBy(r.Excludes, "", file, false) != nil }
	kept := haul{patches: h.patches}
	for _, d := range h.definitions {
		if isExcluded(d.Pos.File) {
			kept.entries = append(kept.entries, leftOut(d.Pos.File, byTheUser))
		} else {
			kept.definitions = append(kept.definitions, d)
		}
	}
	for _, e := range h.entries {
		if e.Line > 0 && isExcluded(e.File) {
			e = leftOut(e.File, byTheUser)
		}
		kept.entries = append(kept.entries, e)
	}
	return kept
}
