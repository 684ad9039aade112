//go:build corpus

package test

import (
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/colvet/colvet"
	"github.com/colvet/colvet/internal/input/source"
	"github.com/colvet/colvet/internal/schema/crd"
	"github.com/colvet/colvet/internal/sys/repo"
)

// inCorpus returns what matches a pattern in the folder that docs/development.md describes.
func inCorpus(t *testing.T, pattern string) []string {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join(os.Getenv("COLVET_CORPUS"), pattern))
	require.NoError(t, err)
	require.NotEmpty(t, paths, "nothing matches %s; run make corpus CORPUS=DIR", pattern)
	return paths
}

// verdict runs colvet check, whether it passes or fails.
func verdict(t *testing.T, args ...string) *colvet.Report {
	t.Helper()
	o := execute(t, command(t.TempDir(), nil, "colvet", append([]string{"check", "-o", "json", "--timeout", "15m"}, args...)...))
	require.Empty(t, o.stderr)
	return o.report(t)
}

// withSamples returns the arguments that check a project's CRDs with its samples, if it has any.
func withSamples(project string) []string {
	args := []string{filepath.Join(project, "crds")}
	if samples := filepath.Join(project, "samples"); repo.Exists(samples) {
		args = append(args, "--fixtures", samples)
	}
	return args
}

func definitionsIn(t *testing.T, dirs ...string) []*crd.Definition {
	t.Helper()
	found, err := source.Load(t.Context(), source.Options{Paths: dirs})
	require.NoError(t, err)
	return found.Definitions
}

func TestCorpusHeadersAndCells(t *testing.T) {
	t.Parallel()
	reports := map[string]*colvet.Report{}
	for _, dir := range inCorpus(t, "corpus/*/crds") {
		reports[filepath.Base(filepath.Dir(dir))] = verdict(t, dir)
	}
	versions, columns := map[string]int{}, 0
	for line := range strings.Lines(read(t, inCorpus(t, "corpus/answers.jsonl")[0])) {
		var answer struct {
			Project, Resource, Version string
			Headers                    []string
			Columns                    []struct{ Name string }
		}
		require.NoError(t, json.Unmarshal([]byte(line), &answer))
		served := table(t, reports[answer.Project], answer.Resource+"/"+answer.Version)
		require.Equal(t, answer.Headers, namesOf(served.Columns, true), served.Subject())
		for i, c := range answer.Columns {
			assert.True(t, slices.ContainsFunc(served.Rows, func(r colvet.Row) bool { return r.Cells[i+1] != "" }), "%s: %s is blank", served.Subject(), c.Name)
		}
		versions[answer.Project]++
		columns += len(answer.Columns)
	}
	for project, report := range reports {
		assert.Len(t, report.Resources, versions[project], project)
	}
	t.Logf("%d columns are filled without fixtures", columns)
}

func namesOf(columns []colvet.Column, wide bool) []string {
	var names []string
	for _, c := range columns {
		if wide || !c.Wide {
			names = append(names, c.Name)
		}
	}
	return names
}

func TestCorpusFindings(t *testing.T) {
	t.Parallel()
	counts := map[string]int{}
	var errors []string
	for _, dir := range inCorpus(t, "corpus/*/crds") {
		for _, f := range verdict(t, withSamples(filepath.Dir(dir))...).Findings {
			switch counts[f.Rule]++; {
			case f.Rule == "invalid-fixture":
				errors = append(errors, filepath.Base(f.File))
			case f.Failing && f.Rule != "default-columns":
				errors = append(errors, f.Rule+" "+f.Resource+" "+f.Column)
			}
		}
	}
	assert.ElementsMatch(t, []string{
		"provider-revision.yaml", "generator-cloudsmith.yaml", "argocd-scaledjob-testdata-keda-healthy.yaml", "keda_v1alpha1_scaledjob.yaml",
		"duplicate-column machinedeployments.cluster.x-k8s.io Available",
	}, errors)
	for _, rule := range slices.Sorted(maps.Keys(counts)) {
		t.Logf("%3d %s", counts[rule], rule)
	}
}

// TestCorpusPlanesAgree is what makes the embedded plane's shortcuts safe.
func TestCorpusPlanesAgree(t *testing.T) {
	t.Parallel()
	args := inCorpus(t, "corpus/*/crds")
	for _, samples := range inCorpus(t, "corpus/*/samples") {
		args = append(args, "--fixtures", samples)
	}
	embedded, envtest := verdict(t, args...), verdict(t, append(args, "--plane", "envtest")...)

	require.Len(t, embedded.Resources, len(envtest.Resources))
	// A sample's own creation time can pass into another day between the two runs.
	want := stableTables(envtest)
	for i, got := range stableTables(embedded) {
		assert.Equal(t, want[i], got)
	}
	assert.Equal(t, envtest.Findings, embedded.Findings)
	t.Logf("%d tables and %d findings are equal", len(want), len(envtest.Findings))
}

func TestCorpusAsShipped(t *testing.T) {
	t.Parallel()
	// The counts are of the CRDs in each folder, with the one behind the chart's own switch.
	want := map[string]int{
		"helm-chart": 3, "json-crd": 2, "kubectl-list": 2, "kustomize-conversion-webhook": 2,
		"kustomize-json6902-patches": 6, "multi-doc-install": 5, "olm-bundle": 10, "v1beta1-top-level-columns": 3,
	}
	for name, count := range want {
		report := verdict(t, inCorpus(t, "as-shipped/"+name)...)
		resources := map[string]bool{}
		for _, table := range report.Resources {
			resources[table.Resource] = true
		}
		assert.Len(t, resources, count, name)
	}
}

func TestCorpusBuiltIns(t *testing.T) {
	t.Parallel()
	report := check(t, 0, "--builtins")
	var served, defaults []string
	for _, table := range report.Resources {
		served = append(served, table.Resource+"\t"+table.Version+"\t"+strings.Join(namesOf(table.Columns, false), ","))
	}
	for _, f := range report.Findings {
		if plural, _, _ := strings.Cut(f.Resource, "."); f.Rule == "default-columns" {
			defaults = append(defaults, plural)
		}
	}
	assert.ElementsMatch(t, strings.Split(strings.TrimSpace(read(t, inCorpus(t, "builtins/"+report.Kubernetes+".tsv")[0])), "\n"), served)
	assert.Equal(t, strings.Fields("clusterroles csistoragecapacities deviceclasses limitranges resourceclaimtemplates roles serviceaccounts workloads"), slices.Compact(defaults))
}

func TestCorpusTableMakerAgrees(t *testing.T) {
	t.Parallel()
	for _, plane := range []string{"embedded", "envtest"} {
		assertMakerAgrees(t, plane, inCorpus(t, "corpus/*/crds"), inCorpus(t, "corpus/*/samples"))
	}
}
