package source

import (
	"path/filepath"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/api/konfig"

	"github.com/colvet/colvet/internal/sys/yamlfile"
)

// IsInputName reports whether a walk looks into a file of that name.
func IsInputName(name string) bool {
	return yamlfile.HasExtension(name) || isArchive(name) || isKustomization(name) || isDisguised(name)
}

// NeedsRendering reports whether a file of that name makes its folder a chart or a kustomization.
func NeedsRendering(name string) bool { return name == chartFile || isKustomization(name) }

// isDisguised matches names such as crd.yaml.tmpl and crd.yaml.orig.
func isDisguised(name string) bool {
	return !yamlfile.HasExtension(name) && yamlfile.HasExtension(strings.TrimSuffix(name, filepath.Ext(name)))
}

func isArchive(name string) bool {
	return strings.HasSuffix(name, ".tgz") || strings.HasSuffix(name, ".tar.gz")
}

func isKustomization(name string) bool {
	return slices.Contains(konfig.RecognizedKustomizationFileNames(), name)
}
