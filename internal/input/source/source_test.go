package source

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/colvet/colvet/internal/sys/filetest"
	"github.com/colvet/colvet/internal/sys/listing"
)

// outcomes lists the inventory as "outcome file resource".
func outcomes(t *testing.T, opts Options) []string {
	t.Helper()
	inv, err := Load(t.Context(), opts)
	require.NoError(t, err)
	var lines []string
	for _, e := range inv.Entries {
		lines = append(lines, strings.TrimSpace(fmt.Sprint(e.Outcome, " ", filepath.ToSlash(e.File), " ", e.Resource)))
	}
	return lines
}

func TestEachDocumentHasOneOutcome(t *testing.T) {
	const patch = "apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\nmetadata: {name: ovens.example.com}\n"
	const chart = "-- c/Chart.yaml --\n{apiVersion: v2, name: c, version: 1.0.0}\n"
	for name, c := range map[string]struct {
		files string
		want  []string
	}{
		"copies": {"-- a.yaml --\nCRD Oven\n-- bases/b.yaml --\nCRD Oven\n-- c.yaml --\nCRD Oven -\n",
			[]string{"copy a.yaml ovens.example.com", "judged bases/b.yaml ovens.example.com", "judged c.yaml ovens.example.com"}},
		"a patch":            {"-- a.yaml --\nCRD Oven\n-- p.yaml --\n" + patch, []string{"judged a.yaml ovens.example.com", "patch p.yaml ovens.example.com"}},
		"a patch of nothing": {"-- p.yaml --\n" + patch, []string{"skipped p.yaml ovens.example.com"}},
		"a refusal":          {"-- a.yaml --\nCRD Oven status\n", []string{"refused a.yaml ovens.example.com"}},
		"vendored":           {"-- vendor/a.yaml --\nCRD Oven\n", []string{"left-out vendor"}},
		"another ending":     {"-- a.yaml.tmpl --\nCRD Oven\n", []string{"skipped a.yaml.tmpl"}},
		"a kustomization":    {"-- a.yaml --\nCRD Oven\n-- kustomization.yaml --\nresources: [a.yaml]\n", []string{"judged a.yaml ovens.example.com"}},
		"a chart":            {chart + "-- c/templates/a.yaml --\n{{ if true }}\nCRD Oven\n{{ end }}\n", []string{"judged c/templates/a.yaml ovens.example.com"}},
	} {
		t.Run(name, func(t *testing.T) {
			filetest.Enter(t, c.files)
			assert.Equal(t, c.want, outcomes(t, Options{Paths: []string{"."}}))
		})
	}
}

func TestExcludedFolderIsOneEntry(t *testing.T) {
	filetest.Enter(t, "-- a.yaml --\nCRD Oven\n-- old/b.yaml --\nCRD Rack\n-- old/c.yaml --\nCRD Tray\n")
	assert.Equal(t, []string{"judged a.yaml ovens.example.com", "left-out old"},
		outcomes(t, Options{Paths: []string{"."}, Excludes: []listing.Exclude{{Pattern: "old/", Dir: "."}}}))
}
