// Package source reads the CRDs in files, folders, Helm charts and kustomizations. Load takes paths and returns an Inventory:
// each distinct CRD, and one outcome for every document that may declare a resource. It is Walk and then Inputs.Read,
// which discovery calls with inputs of its own choice.
package source

import (
	"cmp"
	"context"
	"io"
	"path/filepath"
	"runtime"
	"slices"

	"github.com/colvet/colvet/internal/input/helm"
	"github.com/colvet/colvet/internal/input/kustomize"
	"github.com/colvet/colvet/internal/input/manifest"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/sys/listing"
	"github.com/colvet/colvet/internal/sys/parallel"
	"github.com/colvet/colvet/internal/sys/repo"
)

// Options says where to look for CRDs.
type Options struct {
	Paths    []string
	Excludes []listing.Exclude
	Stdin    io.Reader
	Helm     helm.Renderer
	// Lister may be nil.
	Lister *listing.Lister
}

// Load reads every CRD in the paths. What is wrong with one is in the inventory, and does not stop the others.
func Load(ctx context.Context, opts Options) (*Inventory, error) {
	in, err := Walk(ctx, opts.Lister, opts.Paths, opts.Excludes)
	if err != nil {
		return nil, err
	}
	return in.Read(ctx, opts)
}

// Read reads the inputs.
func (in *Inputs) Read(ctx context.Context, opts Options) (*Inventory, error) {
	hasKustomization := slices.ContainsFunc(in.Files, func(f manifest.Input) bool { return kustomize.IsKustomization(f.Name()) })
	reader := cmp.Or(in.Reader, &manifest.Reader{Stdin: opts.Stdin, ForKustomize: hasKustomization})
	plain := slices.DeleteFunc(slices.Clone(in.Files), func(f manifest.Input) bool { return rendererOf(f.Name()) != nil })
	manifests, err := parallel.Map(ctx, runtime.GOMAXPROCS(0), plain, func(f manifest.Input) (*manifest.Manifest, error) {
		return reader.Read(ctx, f.File, f.Named), nil
	})
	if err != nil {
		return nil, err
	}
	all := &collection{patchFiles: map[string]bool{}, rendered: map[model.Position]bool{}, ignored: map[string]bool{}}
	for _, renderer := range renderers(opts) {
		claimed := slices.DeleteFunc(slices.Clone(in.Files), func(f manifest.Input) bool { return !renderer.Claims(f.Name()) })
		renderings, err := renderer.Render(ctx, reader, claimed)
		if err != nil {
			return nil, err
		}
		for i, f := range claimed {
			all.addRendering(ctx, reader, f, renderings[i])
		}
	}
	var unrelated []string
	for i, f := range plain {
		if manifests[i].Unrelated {
			unrelated = append(unrelated, f.Path)
		} else {
			all.addFile(f, manifests[i])
		}
	}
	all.addFailures()
	inv := in.settle(all, opts)
	inv.Notes = in.Notes()
	inv.unrelated = unrelated
	return inv, nil
}

func (in *Inputs) settle(all *collection, opts Options) *Inventory {
	if in.Choice != nil {
		all.narrow(in.Choice)
	}
	all.entries = append(all.entries, in.Entries...)
	all.leaveOut(opts.Excludes)
	if in.Choice == nil {
		return all.settle(sourceRank, func(file string) bool { return isProduct(opts.Paths, file) })
	}
	inv := all.settle(in.Choice.ranking(), func(string) bool { return true })
	inv.forgiveCopies(in.Choice)
	return inv
}

// isProduct holds for a file under one of the paths, unless it lies in a subchart, or in a folder of tests or the like.
func isProduct(paths []string, file string) bool {
	return slices.ContainsFunc(paths, func(path string) bool {
		isSubchart := slices.ContainsFunc(repo.Upward(file), func(dir string) bool {
			return filepath.Base(dir) == "charts" && repo.Holds(path, filepath.Dir(dir)) && repo.Exists(filepath.Join(dir, "..", helm.ChartFile))
		})
		return repo.Holds(path, file) && !isSubchart && repo.RoleOf(filepath.Dir(repo.Relative(path, file))) == repo.Product
	})
}
