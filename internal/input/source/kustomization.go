package source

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

	"github.com/colvet/colvet/internal/sys/repo"
	"github.com/colvet/colvet/internal/sys/yamlfile"
)

// kustomization is a kustomization file, read ahead of any build.
type kustomization struct {
	found
	types.Kustomization
	err error
}

func (r *reader) kustomizationAt(f found) *kustomization {
	return r.kustomizations.Get(f.real, func() *kustomization {
		k := &kustomization{found: f}
		file, err := yamlfile.Read(f.path)
		if err == nil {
			err = k.Unmarshal(file.Text)
		}
		k.FixKustomization()
		k.err = err
		return k
	})
}

// beside returns a path that the kustomization names.
func (k *kustomization) beside(name string) found {
	if filepath.IsAbs(name) {
		return found{path: name, real: repo.RealPath(name)}
	}
	return found{path: filepath.Join(filepath.Dir(k.path), name), real: repo.RealPath(filepath.Join(filepath.Dir(k.real), name))}
}

// patchFiles returns the real paths of the files that it applies as patches.
func (k *kustomization) patchFiles() []string {
	var files []string
	for _, patch := range slices.Concat(k.Patches, k.PatchesJson6902) { //nolint:staticcheck // users' files still have it
		if patch.Path != "" {
			files = append(files, k.beside(patch.Path).real)
		}
	}
	for _, patch := range k.PatchesStrategicMerge { //nolint:staticcheck // as above
		if !isInline(string(patch)) {
			files = append(files, k.beside(string(patch)).real)
		}
	}
	return files
}

func isInline(patch string) bool { return strings.ContainsAny(patch, "\n{") }

// reachesCRD reports whether a build could give a CRD. What cannot be looked into might.
func (r *reader) reachesCRD(ctx context.Context, k *kustomization, known map[string]bool) bool {
	if reaches, ok := known[k.real]; ok {
		return reaches
	}
	// A circle is for the build to report.
	known[k.real] = true
	known[k.real] = k.err != nil || len(k.HelmCharts) > 0 ||
		slices.ContainsFunc(slices.Concat(k.Resources, k.Components), func(name string) bool {
			resource := k.beside(name)
			info, err := os.Stat(resource.real)
			if err != nil || !info.IsDir() {
				return err != nil || !r.manifestAt(ctx, resource).unrelated
			}
			for _, file := range konfig.RecognizedKustomizationFileNames() {
				if inner := k.beside(filepath.Join(name, file)); repo.Exists(inner.real) {
					return r.reachesCRD(ctx, r.kustomizationAt(inner), known)
				}
			}
			return true
		})
	return known[k.real]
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
	m.Patches, m.Transformers = append(patches, m.Patches...), append(transformers, m.Transformers...)
	if len(m.CommonLabels) > 0 {
		m.Labels = append(slices.Clip(m.Labels), types.Label{Pairs: m.CommonLabels, IncludeSelectors: true})
	}
	// Variables only fill in names and namespaces of other objects. A file that held nothing else must not be empty now.
	m.Vars, m.CommonLabels, m.PatchesStrategicMerge, m.PatchesJson6902 = nil, nil, nil, nil
	m.MetaData = cmp.Or(m.MetaData, &types.ObjectMeta{Name: "kustomization"})
	return kyaml.Marshal(m)
}
