package source

import (
	"path/filepath"
	"strings"

	"github.com/colvet/colvet/internal/input/helm"
	"github.com/colvet/colvet/internal/input/kustomize"
	"github.com/colvet/colvet/internal/sys/yamlfile"
)

// IsInputName reports whether a walk looks into a file of that name.
func IsInputName(name string) bool {
	return yamlfile.HasExtension(name) || helm.IsArchive(name) || kustomize.IsKustomization(name) || hasInnerExtension(name)
}

// NeedsRendering reports whether a file of that name makes its folder a chart or a kustomization.
func NeedsRendering(name string) bool {
	return name == helm.ChartFile || kustomize.IsKustomization(name)
}

// hasInnerExtension matches names such as crd.yaml.tmpl and crd.yaml.orig.
func hasInnerExtension(name string) bool {
	return !yamlfile.HasExtension(name) && yamlfile.HasExtension(strings.TrimSuffix(name, filepath.Ext(name)))
}
