// Package source reads the CRDs in files, folders, Helm charts and kustomizations, and accounts for each document.
package source

import (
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
	Helm     helm.Options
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
	reader, workers := &manifest.Reader{Stdin: opts.Stdin, ForKustomize: len(in.Kustomizations) > 0}, runtime.GOMAXPROCS(0)
	manifests, err := parallel.Map(
		ctx,
		workers,
		in.Files,
		func(f Input) (*manifest.Manifest, error) { return reader.Read(ctx, f.File, f.Named), nil },
	)
	if err != nil {
		return nil, err
	}
	waitForCharts := parallel.Start(func() ([]helm.Result, error) {
		return parallel.Map(ctx, workers, in.Charts, func(f Input) (helm.Result, error) { return helm.Read(ctx, reader, f.Path, f.Named, opts.Helm) })
	})
	all := &collection{patchFiles: map[string]bool{}, rendered: map[model.Position]bool{}, notInChart: map[string]bool{}}
	all.addKustomizations(ctx, kustomize.NewBuilder(reader), in.Kustomizations)
	charts, err := waitForCharts()
	if err != nil {
		return nil, err
	}
	for i, f := range in.Charts {
		all.addChart(ctx, reader, f, charts[i])
	}
	var unrelated []string
	for i, f := range in.Files {
		if manifests[i].Unrelated {
			unrelated = append(unrelated, f.Path)
		} else {
			all.addFile(f, manifests[i])
		}
	}
	if in.Wants != nil {
		all.keepOnly(in.Wants)
	}
	all.entries = append(all.entries, in.Entries...)
	all.leaveOut(opts.Excludes)
	inv := all.settle(func(file string) bool { return in.Wants != nil || isProduct(opts.Paths, file) })
	inv.Notes, inv.unrelated = in.Notes(), unrelated
	return inv, nil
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
