package test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/yaml"

	"github.com/colvet/colvet"
	"github.com/colvet/colvet/internal/pipeline"
	"github.com/colvet/colvet/test/apis"
)

func TestDrawnAPIs(t *testing.T) {
	t.Parallel()
	testDrawnAPIs(t, drawingSeed(t, 1), 30)
}

// testDrawnAPIs checks the same kinds twice: as Go types, and as the CRDs that controller-gen makes of them.
func testDrawnAPIs(t *testing.T, seed uint64, count int) {
	module, crds := filepath.Join(t.ArtifactDir(), "module"), t.TempDir()
	write(t, filepath.Join(module, "go.sum"), read(t, inRepo("examples", "operator", "go.sum")))
	write(t, filepath.Join(module, "go.mod"), read(t, inRepo("examples", "operator", "go.mod")))
	replace(t, filepath.Join(module, "go.mod"), "../../colvettest", inRepo("colvettest"))
	succeed(t, command(module, nil, "git", "init", "--quiet"))
	var drawn []*apis.API
	for i := range count {
		drawn = append(drawn, apis.Draw(seed, i, "example.com/backup-operator"))
	}
	// The first schemas tell which paths are worth a column.
	schemas, random := generateAPIs(t, module, crds, drawn, func(*apis.API, string) []string { return nil }), rand.New(rand.NewPCG(seed, 0))
	generateAPIs(t, module, crds, drawn, func(a *apis.API, name string) []string { return columnsFor(schemas[name], a.Keys, random) })

	got, want := judgePaths(t, filepath.Join(module, "...")), judgePaths(t, crds)
	require.Equal(t, subjectsOf(want), subjectsOf(got), "the kinds differ")
	gotErrors, wantErrors, open := errorsOf(got), errorsOf(want), 0
	for found := range gotErrors {
		assert.True(t, wantErrors[found], "controller-gen's CRD has no such fault: %s", found)
	}
	for found := range wantErrors {
		if !gotErrors[found] {
			open++
			assert.Contains(t, found, "."+apis.OpenKey, "a fault was missed")
		}
	}
	t.Logf("%d packages, %d versions of kinds, %d errors, %d of them in open parts", count, len(want.Resources), len(wantErrors), open)
}

// judgePaths proves no fixes, which would take minutes for so many faults.
func judgePaths(t *testing.T, input string) *colvet.Report {
	t.Helper()
	req, err := pipeline.Resolve(pipeline.Options{Inputs: []string{input}, Exceptions: []string{t.TempDir()}})
	require.NoError(t, err)
	req.OnlyRules = []string{"dead-path", "type-mismatch", "invalid-path", "invalid-marker", "broken-table"}
	result, err := pipeline.Run(t.Context(), req)
	require.NoError(t, err)
	require.Empty(t, result.Report.Skipped)
	return result.Report
}

// generateAPIs writes the APIs and runs controller-gen. It returns the schemas, and asks for markers, by "group version kind".
func generateAPIs(t *testing.T, module, crds string, drawn []*apis.API, markersOf func(*apis.API, string) []string) map[string]*schemaProps {
	t.Helper()
	for _, a := range drawn {
		for _, name := range slices.Sorted(maps.Keys(a.Files)) {
			write(t, filepath.Join(module, a.Name, name), apis.WithColumns(a.Files[name], func(version, kind string) []string {
				return markersOf(a, a.Group+" "+version+" "+kind)
			}))
		}
	}
	succeed(t, command(module, nil, tool(t, "controller-gen"), "crd:allowDangerousTypes=true", "paths=./...", "output:crd:dir="+crds))
	files, err := filepath.Glob(filepath.Join(crds, "*.yaml"))
	require.NoError(t, err)
	schemas := map[string]*schemaProps{}
	for _, file := range files {
		var made apiextensionsv1.CustomResourceDefinition
		require.NoError(t, yaml.Unmarshal([]byte(read(t, file)), &made))
		for _, v := range made.Spec.Versions {
			schemas[made.Spec.Group+" "+v.Name+" "+made.Spec.Names.Kind] = v.Schema.OpenAPIV3Schema
		}
	}
	return schemas
}

type schemaProps = apiextensionsv1.JSONSchemaProps

// columnsFor gives a column of any type to each path of the schema, and to a key under each that it may not have.
func columnsFor(root *schemaProps, keys []string, random *rand.Rand) []string {
	if root == nil {
		return nil
	}
	var markers []string
	keys = append(slices.Clip(keys), "name", "value", "next")
	for _, section := range []string{"spec", "status"} {
		for _, path := range pathsIn(root.Properties[section], "."+section) {
			for _, path := range []string{path, path + "." + keys[random.IntN(len(keys))]} {
				columnType := []string{"string", "integer", "number", "boolean", "date"}[random.IntN(5)]
				markers = append(markers, fmt.Sprintf("// +kubebuilder:printcolumn:name=C%d,type=%s,priority=1,JSONPath=`%s`", len(markers), columnType, path))
			}
		}
	}
	return markers
}

func pathsIn(s schemaProps, path string) []string {
	paths := []string{path}
	for _, key := range slices.Sorted(maps.Keys(s.Properties)) {
		paths = append(paths, pathsIn(s.Properties[key], path+"."+key)...)
	}
	if s.Items != nil {
		paths = append(paths, pathsIn(*s.Items.Schema, path+"[0]")...)
	}
	if s.AdditionalProperties != nil {
		paths = append(paths, pathsIn(*s.AdditionalProperties.Schema, path+".entry")...)
	}
	if strings.HasSuffix(path, ".metadata") {
		paths = append(paths, path+".name")
	}
	return paths
}

func subjectsOf(report *colvet.Report) []string {
	var subjects []string
	for _, table := range report.Resources {
		subjects = append(subjects, table.Subject())
	}
	return subjects
}

// errorsOf names each error with its column's path.
func errorsOf(report *colvet.Report) map[string]bool {
	paths := map[string]string{}
	for _, table := range report.Resources {
		for _, c := range table.Columns {
			paths[table.Subject()+c.Name] = c.JSONPath
		}
	}
	found := map[string]bool{}
	for _, f := range report.Findings {
		if f.Severity == "error" {
			found[strings.Join([]string{f.Rule, f.Subject(), f.Column, paths[f.Subject()+f.Column]}, " ")] = true
		}
	}
	return found
}
