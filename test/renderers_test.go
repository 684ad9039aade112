package test

import (
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/colvet/colvet"
	"github.com/colvet/colvet/internal/server/plane/embedded"
	"github.com/colvet/colvet/internal/sys/filetest"
)

// tablesOf returns each table's columns, less where they came from.
func tablesOf(r *colvet.Report) map[string][]colvet.Column {
	tables := map[string][]colvet.Column{}
	for _, t := range r.Resources {
		tables[t.Subject()] = t.Columns
	}
	return tables
}

func writeAll(t *testing.T, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	for name, text := range files {
		write(t, filepath.Join(dir, name), text)
	}
	return dir
}

// assertRendersLike holds the tables of the folder "in" to those of what the real tool prints for it.
func assertRendersLike(t *testing.T, files map[string]string, program string, args ...string) {
	t.Helper()
	dir := writeAll(t, files)
	rendered := write(t, filepath.Join(t.TempDir(), "rendered.yaml"), succeed(t, command(dir, []string{"HOME=" + dir}, tool(t, program), args...)))
	ours, theirs := reportIn(t, dir, "check", "in"), reportIn(t, dir, "check", rendered)
	require.NotEmpty(t, theirs.Resources)
	assert.Equal(t, tablesOf(theirs), tablesOf(ours))
	assert.Equal(t, findings(theirs), findings(ours))
	assert.Empty(t, ours.Skipped)
}

func chartFile(name, more string) string {
	return "apiVersion: v2\nversion: 0.1.0\nname: " + name + "\n" + more
}

var soundWidget, deadGadget = filetest.CRD("Widget", ".status.phase"), filetest.CRD("Gadget", ".status.gone")

func TestChartsRenderAsHelmDoes(t *testing.T) {
	t.Parallel()
	for name, files := range map[string]map[string]string{
		"the report's release": {
			"in/Chart.yaml":       chartFile("in", `kubeVersion: ">=1.37.0-0"`),
			"in/templates/a.yaml": "{{- if semverCompare \">=1.37-0\" .Capabilities.KubeVersion.Version }}\n" + deadGadget + "---\n{{- end }}\n" + soundWidget,
		},
		"a library and values": {
			"in/Chart.yaml": chartFile("in", ""), "in/values.yaml": "field: gone",
			"in/charts/lib/Chart.yaml":         chartFile("lib", "type: library"),
			"in/charts/lib/templates/_lib.tpl": `{{ define "path" }}.status.{{ .Values.field }}{{ end }}`,
			"in/templates/a.yaml":              filetest.CRD("Widget", `{{ include "path" . }}`),
		},
		"an aliased subchart, plain CRDs and a stray Source comment": {
			"in/Chart.yaml":            chartFile("in", "dependencies: [{name: sub, version: 0.1.0, alias: other}]"),
			"in/templates/a.yaml":      "# Source: upstream/templates/crd.yaml\n" + soundWidget,
			"in/charts/sub/Chart.yaml": chartFile("sub", ""), "in/charts/sub/templates/g.yaml": deadGadget,
			"in/charts/sub/crds/t.yaml": filetest.CRD("Thing", "-"),
		},
	} {
		t.Run(name, func(t *testing.T) {
			assertRendersLike(t, files, "helm", "template", "r", "in", "--include-crds", "--kube-version", embedded.Kubernetes)
		})
	}
}

const killPhase = "- {op: replace, path: /spec/versions/0/additionalPrinterColumns/0/jsonPath, value: .status.gone}"

func TestKustomizationsRenderAsKubectlDoes(t *testing.T) {
	t.Parallel()
	const component = "apiVersion: kustomize.config.k8s.io/v1alpha1\nkind: Component\n"
	for name, files := range map[string]map[string]string{
		"a component with labels": {"in/kustomization.yaml": "resources: [../base]\ncomponents: [../comp]", "comp/kustomization.yaml": component + "commonLabels: {c: d}"},
		"a component with a patch": {
			"in/kustomization.yaml":   "resources: [../base]\ncomponents: [../comp]",
			"comp/kustomization.yaml": component + "patches: [{target: {name: widgets.example.com}, path: p.yaml}]", "comp/p.yaml": killPhase,
		},
		"a patch chosen by a common label": {"in/kustomization.yaml": "resources: [../base]\npatches: [{target: {labelSelector: a=b}, path: p.yaml}]", "in/p.yaml": killPhase},
		"a patch of the schema": {
			"in/kustomization.yaml": "resources: [../base]\npatches: [{target: {name: widgets.example.com}, path: p.yaml}]",
			"in/p.yaml":             "- {op: remove, path: /spec/versions/0/schema/openAPIV3Schema/properties/status/properties}",
		},
		"a patch that adds a version": {
			"in/kustomization.yaml": "resources: [../base]\npatches: [{target: {name: widgets.example.com}, path: p.yaml}]",
			"in/p.yaml":             "- {op: add, path: /spec/versions/0, value: {name: v0, served: true, storage: false, schema: {openAPIV3Schema: {type: object}}}}",
		},
		"a patch that replaces a schema": {
			"in/kustomization.yaml": "resources: [../base]\npatches: [{target: {name: widgets.example.com}, path: p.yaml}]",
			"in/p.yaml":             "- {op: replace, path: /spec/versions/0/schema, value: {openAPIV3Schema: {type: object}}}",
		},
		"a template in a ConfigMap": {"in/kustomization.yaml": "resources: [../base]\nconfigMapGenerator: [{name: t, files: [pod.yaml]}]", "in/pod.yaml": "kind: Pod\n{{- if .X }}\n"},
	} {
		t.Run(name, func(t *testing.T) {
			files["base/w.yaml"], files["base/kustomization.yaml"] = soundWidget, "resources: [w.yaml]\ncommonLabels: {a: b}"
			assertRendersLike(t, files, "kubectl", "kustomize", "in")
			assert.Empty(t, reportIn(t, writeAll(t, files), "check", ".").Skipped, "a component is no skip")
		})
	}
}

func TestRenderingFetchesNothing(t *testing.T) {
	t.Parallel()
	var requests atomic.Int64
	web := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { requests.Add(1) }))
	defer web.Close()
	patcher := "apiVersion: builtin\nkind: PatchTransformer\nmetadata: {name: t}\ntarget: {name: widgets.example.com}\npath: " + web.URL + "/p.json\n"
	for name, files := range map[string]map[string]string{
		"a resource":          {"kustomization.yaml": "resources: [w.yaml, " + web.URL + "/r.yaml]"},
		"a git base":          {"kustomization.yaml": "resources: [w.yaml]\ntransformers: [" + web.URL + "/org/repo.git//t]"},
		"a transformer's own": {"kustomization.yaml": "resources: [w.yaml]\ntransformers: [t.yaml]", "t.yaml": patcher},
		"a values schema":     {"Chart.yaml": chartFile("c", ""), "templates/w.yaml": soundWidget + "# {{ .Release.Name }}\n", "values.schema.json": `{"$ref": "` + web.URL + `/s.json"}`},
	} {
		files["w.yaml"] = soundWidget
		o := execute(t, command(writeAll(t, files), nil, "colvet", "check", "."))
		assert.Contains(t, o.stdout, "of 1 resource", name)
		assert.Zero(t, requests.Load(), name)
	}
}
