package source

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/colvet/colvet/internal/input/helm"
	"github.com/colvet/colvet/internal/input/kustomize"
	"github.com/colvet/colvet/internal/input/manifest"
	"github.com/colvet/colvet/internal/sys/yamlfile"
)

// renderers is the one list of them.
func renderers(opts Options) []manifest.Renderer {
	return []manifest.Renderer{kustomize.Renderer{}, opts.Helm}
}

// rendererOf returns the one that claims a file of that name, or nil.
func rendererOf(name string) manifest.Renderer {
	all := renderers(Options{})
	if i := slices.IndexFunc(all, func(r manifest.Renderer) bool { return r.Claims(name) }); i >= 0 {
		return all[i]
	}
	return nil
}

// IsInputName reports whether a walk looks into a file of that name.
func IsInputName(name string) bool {
	return yamlfile.HasExtension(name) || rendererOf(name) != nil || hasInnerExtension(name)
}

// NeedsRendering reports whether a file of that name makes its folder a chart or a kustomization.
func NeedsRendering(name string) bool { return rendererOf(name) != nil && !helm.IsArchive(name) }

// hasInnerExtension matches names such as crd.yaml.tmpl and crd.yaml.orig.
func hasInnerExtension(name string) bool {
	return !yamlfile.HasExtension(name) && yamlfile.HasExtension(strings.TrimSuffix(name, filepath.Ext(name)))
}
