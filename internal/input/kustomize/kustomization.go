package kustomize

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/api/konfig"
	"sigs.k8s.io/kustomize/api/types"
	kyaml "sigs.k8s.io/yaml"

	"github.com/colvet/colvet/internal/sys/listing"
	"github.com/colvet/colvet/internal/sys/repo"
	"github.com/colvet/colvet/internal/sys/yamlfile"
)

// kustomization is a kustomization file, read ahead of any build.
type kustomization struct {
	listing.File
	types.Kustomization
	err error
}

func (b *Builder) kustomizationAt(f listing.File) *kustomization {
	return b.kustomizations.Get(f.Real, func() *kustomization {
		k := &kustomization{File: f}
		file, err := yamlfile.Read(f.Path)
		if err == nil {
			err = k.Unmarshal(file.Text)
		}
		k.FixKustomization()
		k.err = err
		return k
	})
}

// kustomizationIn returns that of a folder which another one names, or nil.
func (b *Builder) kustomizationIn(k *kustomization, folder string) *kustomization {
	for _, file := range konfig.RecognizedKustomizationFileNames() {
		if inner := k.beside(filepath.Join(folder, file)); repo.Exists(inner.Real) {
			return b.kustomizationAt(inner)
		}
	}
	return nil
}

// beside returns a path that the kustomization names.
func (k *kustomization) beside(name string) listing.File {
	if filepath.IsAbs(name) {
		return listing.File{Path: name, Real: repo.RealPath(name)}
	}
	return listing.File{Path: filepath.Join(filepath.Dir(k.Path), name), Real: repo.RealPath(filepath.Join(filepath.Dir(k.Real), name))}
}

// patchFiles returns the real paths of the files that it applies as patches.
func (k *kustomization) patchFiles() []string {
	var files []string
	for _, patch := range slices.Concat(k.Patches, k.PatchesJson6902) { //nolint:staticcheck // users' files still have it
		if patch.Path != "" {
			files = append(files, k.beside(patch.Path).Real)
		}
	}
	for _, patch := range k.PatchesStrategicMerge { //nolint:staticcheck // as above
		if !isInline(string(patch)) {
			files = append(files, k.beside(string(patch)).Real)
		}
	}
	return files
}

// IsKustomization reports whether a file of that name is one.
func IsKustomization(name string) bool {
	return slices.Contains(konfig.RecognizedKustomizationFileNames(), name)
}

func isInline(patch string) bool { return strings.ContainsAny(patch, "\n{") }

// reachesCRD reports whether a build could give a CRD. What cannot be looked into might.
func (b *Builder) reachesCRD(ctx context.Context, k *kustomization, known map[string]bool) bool {
	if reaches, ok := known[k.Real]; ok {
		return reaches
	}
	// A circle is for the build to report.
	known[k.Real] = true
	if k.err != nil || len(k.HelmCharts) > 0 {
		return true
	}
	known[k.Real] = slices.ContainsFunc(slices.Concat(k.Resources, k.Components), func(name string) bool {
		resource := k.beside(name)
		info, err := os.Stat(resource.Real)
		if err != nil {
			return true
		}
		if !info.IsDir() {
			return !b.reader.Read(ctx, resource, false).Unrelated
		}
		inner := b.kustomizationIn(k, name)
		return inner == nil || b.reachesCRD(ctx, inner, known)
	})
	return known[k.Real]
}

// modernized returns the kustomization without its deprecated fields, of which kustomize would warn on standard
// error. Each is put where kustomize applies it at the same point of a build.
//
//nolint:staticcheck // the deprecated fields are what this is about
func (k *kustomization) modernized() ([]byte, error) {
	if len(k.HelmCharts) > 0 {
		return nil, errors.New("it inflates a Helm chart; use kustomize build --enable-helm | colvet check -")
	}
	m := k.Kustomization
	var patches []types.Patch
	for _, patch := range m.PatchesStrategicMerge {
		if isInline(string(patch)) {
			patches = append(patches, types.Patch{Patch: string(patch)})
		} else {
			patches = append(patches, types.Patch{Path: string(patch)})
		}
	}
	var transformers []string
	for i, patch := range m.PatchesJson6902 {
		config, err := json.Marshal(map[string]any{
			"apiVersion": "builtin", "kind": "PatchJson6902Transformer", "metadata": types.ObjectMeta{Name: fmt.Sprint("patch-", i)},
			"target": patch.Target, "path": patch.Path, "jsonOp": patch.Patch,
		})
		if err != nil {
			return nil, err
		}
		transformers = append(transformers, string(config))
	}
	m.Patches = append(patches, m.Patches...)
	m.Transformers = append(transformers, m.Transformers...)
	if len(m.CommonLabels) > 0 {
		m.Labels = append(slices.Clip(m.Labels), types.Label{Pairs: m.CommonLabels, IncludeSelectors: true})
	}
	m.CommonLabels = nil
	m.PatchesStrategicMerge = nil
	m.PatchesJson6902 = nil
	// Variables only fill in names and namespaces of other objects, and the order of the output changes no table.
	m.Vars = nil
	m.SortOptions = nil
	// kustomize refuses an empty file, which one that held only those would be.
	m.MetaData = cmp.Or(m.MetaData, &types.ObjectMeta{Name: "kustomization"})
	return kyaml.Marshal(m)
}
