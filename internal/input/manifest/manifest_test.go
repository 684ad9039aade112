package manifest

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/crd"
	"github.com/colvet/colvet/internal/sys/filetest"
	"github.com/colvet/colvet/internal/sys/listing"
	"github.com/colvet/colvet/internal/sys/yamlfile"
)

const (
	header = "apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\n"
	secret = "{apiVersion: v1, kind: Secret}\n"
)

// oven has its name on line 4, which is where a CRD is said to be.
var oven = filetest.CRD("Oven", ".status.phase")

func file(name, text string) *yamlfile.File { return yamlfile.New(name, []byte(text)) }

func onlyCRD(t *testing.T, documents []Document) *crd.Definition {
	t.Helper()
	require.Len(t, documents, 1)
	require.NoError(t, documents[0].Err)
	return documents[0].Definitions[0]
}

func sortOf(doc Document) string {
	switch {
	case doc.IsPatch:
		return "patch"
	case doc.IsLookalike:
		return "lookalike"
	case doc.Cause == model.Refused:
		return "refused"
	}
	return doc.Definitions[0].Name
}

func TestWhatEachDocumentIs(t *testing.T) {
	for name, c := range map[string]struct {
		text string
		want []string
	}{
		"CRDs among other objects":  {oven + "---\n" + secret + "---\n" + filetest.CRD("Rack", "-"), []string{"ovens.example.com", "racks.example.com"}},
		"one that a server refuses": {filetest.CRD("Rack", "status") + "---\n" + oven, []string{"refused", "ovens.example.com"}},
		"a part of one":             {header + "metadata: {name: ovens.example.com}\n", []string{"patch"}},
		"an empty one":              {header + "spec: {group: '', names: {kind: ''}}\n", []string{"lookalike"}},
		"one in a ConfigMap":        {"apiVersion: v1\nkind: ConfigMap\ndata:\n  crd: |\n" + yamlfile.Indent(oven, 4), []string{"lookalike"}},
		"none":                      {secret, nil},
	} {
		t.Run(name, func(t *testing.T) {
			m := new(Reader).Parse(t.Context(), file("a.yaml", c.text))
			require.NoError(t, m.Err)
			var sorts []string
			for _, doc := range m.Documents {
				sorts = append(sorts, sortOf(doc))
			}
			assert.Equal(t, c.want, sorts)
		})
	}
}

func TestFileWithNoSignOfACRDIsParsedOnlyIfNamed(t *testing.T) {
	filetest.Enter(t, "-- a.yaml --\nreplicas: [\n")
	assert.True(t, new(Reader).Read(t.Context(), listing.At("a.yaml"), false).Unrelated)
	require.Error(t, new(Reader).Read(t.Context(), listing.At("a.yaml"), true).firstError())
}

func TestStandardInput(t *testing.T) {
	stdin := listing.File{Path: Stdin, Real: Stdin}
	reader := &Reader{Stdin: strings.NewReader(oven)}
	for range 2 {
		assert.Equal(t, stdinName, onlyCRD(t, reader.Read(t.Context(), stdin, true).Documents).Pos.File)
	}
	require.Error(t, new(Reader).Read(t.Context(), stdin, true).Err)
}

func TestEqualTextKeepsItsOwnPlace(t *testing.T) {
	var reader Reader
	first := onlyCRD(t, reader.Parse(t.Context(), file("a.yaml", "---\n"+oven)).Documents)
	second := onlyCRD(t, reader.Parse(t.Context(), file("b.yaml", secret+"---\n"+oven)).Documents)
	assert.Equal(t, model.Position{File: "a.yaml", Line: 5}, first.Pos)
	assert.Equal(t, model.Position{File: "b.yaml", Line: 6}, second.Pos)

	for _, name := range []string{"a.yaml", "b.yaml"} {
		require.ErrorContains(t, reader.Parse(t.Context(), file(name, filetest.CRD("Oven", "status"))).firstError(), name)
	}
}

func TestTemplateIsReadOnlyIfItsTablesAreWrittenOut(t *testing.T) {
	switched := new(Reader).Parse(t.Context(), file("a.yaml", "{{ if .Values.crds }}\n"+oven+"{{ end }}\n"))
	assert.True(t, switched.HasLiteralTables)
	assert.Equal(t, 5, onlyCRD(t, switched.Documents).Pos.Line)

	computed := new(Reader).Parse(t.Context(), file("a.yaml", filetest.CRD("Oven", "{{ .Values.path }}")))
	require.ErrorContains(t, computed.Err, "a.yaml:13")
	assert.Empty(t, computed.Documents)
}

func TestOutlineGetsItsSchemasBack(t *testing.T) {
	reader := &Reader{ForKustomize: true}
	m := reader.Parse(t.Context(), file("a.yaml", oven))
	assert.NotContains(t, string(m.Outline), "properties")

	whole, ok := reader.WithSchemas(t.Context(), m.Outline)
	require.True(t, ok)
	assert.True(t, onlyCRD(t, m.Documents).Equal(onlyCRD(t, reader.Parse(t.Context(), file("b.yaml", string(whole))).Documents)))

	patched := strings.Replace(string(m.Outline), `{"`+placeholderKey, `{"type":"object","`+placeholderKey, 1)
	_, ok = reader.WithSchemas(t.Context(), []byte(patched))
	assert.False(t, ok, "a patch has written into the placeholder")
}

func TestTracePointsBackAtTheSource(t *testing.T) {
	var reader Reader
	plain := file("plain.yaml", "# ovens\n"+oven)
	template := file("template.yaml", strings.Replace(oven, "Namespaced", "{{ .Values.scope }}", 1))
	for name, c := range map[string]struct {
		origins  []Origin
		want     model.Position
		renderer string
	}{
		"a plain file": {[]Origin{{File: plain, Documents: reader.Parse(t.Context(), plain).Documents}}, plain.At(5), ""},
		"a template":   {[]Origin{{File: template}}, template.At(4), "helm"},
		"nothing":      {nil, model.Position{File: "chart"}, "helm"},
	} {
		t.Run(name, func(t *testing.T) {
			d := onlyCRD(t, reader.Trace(t.Context(), "helm", []byte(oven), c.origins, "chart").Documents)
			assert.Equal(t, c.want, d.Pos)
			assert.Equal(t, c.want.File, d.Versions[0].Columns[0].PathAt.File)
			assert.Equal(t, c.renderer, d.Renderer)
		})
	}
}
