package kustomize

import (
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/colvet/colvet/internal/input/manifest"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/crd"
	"github.com/colvet/colvet/internal/sys/filetest"
	"github.com/colvet/colvet/internal/sys/listing"
	"github.com/colvet/colvet/internal/sys/repo"
)

const (
	top = "-- kustomization.yaml --\n"
	// target is a list item that applies p.yaml to the CRD.
	target    = "- path: p.yaml\n  target: {group: apiextensions.k8s.io, version: v1, kind: CustomResourceDefinition, name: ovens.example.com}\n"
	addColumn = "-- p.yaml --\n- op: add\n  path: /spec/versions/0/additionalPrinterColumns/-\n  value:\n" +
		"    name: Heat\n    type: string\n    jsonPath: .status.heat\n"
)

// render builds the kustomization in the current folder, as one that a walk has met.
func render(t *testing.T) manifest.Rendering {
	t.Helper()
	inputs := []manifest.Input{{File: listing.At("kustomization.yaml")}}
	all, err := Renderer{}.Render(t.Context(), &manifest.Reader{ForKustomize: true}, inputs)
	require.NoError(t, err)
	require.Len(t, all, 1)
	return all[0]
}

func onlyCRD(t *testing.T, r manifest.Rendering) *crd.Definition {
	t.Helper()
	require.NoError(t, r.Err)
	require.Len(t, r.Documents, 1)
	require.NoError(t, r.Documents[0].Err)
	return r.Documents[0].Definitions[0]
}

func TestOverlayStandsOnlyForFilesInItsFolder(t *testing.T) {
	filetest.Enter(t, top+"resources: [base/oven.yaml]\n-- base/oven.yaml --\nCRD Oven\n-- overlay/kustomization.yaml --\nresources: [../base/oven.yaml]\n")
	assert.Equal(t, []model.Position{{File: filepath.Join("base", "oven.yaml"), Line: 1}}, render(t).Used)

	t.Chdir("overlay")
	r := render(t)
	assert.Equal(t, filepath.Join("..", "base", "oven.yaml"), onlyCRD(t, r).Pos.File)
	assert.Empty(t, r.Used)
}

func TestPatchedColumnIsTracedToItsPatch(t *testing.T) {
	for _, field := range []string{"patches", "patchesJson6902"} {
		t.Run(field, func(t *testing.T) {
			filetest.Enter(t, top+"resources: [oven.yaml]\n"+field+":\n"+target+addColumn+"-- oven.yaml --\nCRD Oven\n")
			r := render(t)
			columns := onlyCRD(t, r).Versions[0].Columns
			require.Len(t, columns, 3)
			assert.Equal(t, "oven.yaml", columns[0].PathAt.File)
			assert.True(t, columns[0].Works(), "the schema is put back after the build")
			assert.Equal(t, model.Position{File: "p.yaml", Line: 6}, columns[2].PathAt)
			assert.Equal(t, []string{repo.RealPath("p.yaml")}, r.Patches)
		})
	}
}

func TestPatchMayReachIntoASchema(t *testing.T) {
	filetest.Enter(t, top+"resources: [oven.yaml]\npatches:\n"+target+"-- oven.yaml --\nCRD Oven .status.heat\n-- p.yaml --\n"+
		"- {op: add, path: /spec/versions/0/schema/openAPIV3Schema/properties/status/properties/heat, value: {type: string}}\n")
	assert.True(t, onlyCRD(t, render(t)).Versions[0].Columns[0].Works())
}

func TestWhatIsNotWorthBuilding(t *testing.T) {
	// Each has a patch that is not there, so a build would fail.
	const broken = top + "patches: [{path: absent.yaml}]\nresources: [a.yaml]\n"
	for name, c := range map[string]struct {
		files   string
		isBuilt bool
	}{
		"a CRD":       {broken + "-- a.yaml --\nCRD Oven\n", true},
		"no file":     {broken, true},
		"no CRD":      {broken + "-- a.yaml --\n{apiVersion: v1, kind: Secret, metadata: {name: a}}\n", false},
		"a component": {broken + "kind: Component\n-- a.yaml --\nCRD Oven\n", false},
	} {
		t.Run(name, func(t *testing.T) {
			filetest.Enter(t, c.files)
			assert.Equal(t, c.isBuilt, render(t).Err != nil)
		})
	}
}

func TestAddressesAreNotFetched(t *testing.T) {
	var requests atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { requests.Add(1) }))
	defer server.Close()
	address := server.URL + "/oven.yaml"
	for _, text := range []string{"resources: [" + address + "]", "resources: [oven.yaml]\npatches: [{path: " + address + "}]"} {
		filetest.Enter(t, top+text+"\n-- oven.yaml --\nCRD Oven\n")
		require.ErrorContains(t, render(t).Err, address)
	}
	assert.Zero(t, requests.Load())
}

func TestMaskHidesEachSignOfAnAddress(t *testing.T) {
	for _, address := range []string{"https://example.com/a", "git@example.com:a/b", "GitHub.com/a/b"} {
		masked := mask([]byte(address))
		assert.NotRegexp(t, addressSign, string(masked))
		assert.Equal(t, address, unmask(string(masked)))
	}
}

func TestPatchesTables(t *testing.T) {
	for name, c := range map[string]struct {
		files string
		want  bool
	}{
		"a column":       {top + "patches:\n" + target + addColumn, true},
		"a label":        {top + "patches:\n" + target + "-- p.yaml --\n- {op: add, path: /metadata/labels, value: {}}\n", false},
		"in a component": {top + "components: [c]\n-- c/kustomization.yaml --\npatches: [{path: ../p.yaml}]\n" + addColumn, true},
	} {
		t.Run(name, func(t *testing.T) {
			filetest.Enter(t, c.files)
			assert.Equal(t, c.want, NewBuilder(nil).PatchesTables(listing.At("kustomization.yaml")))
		})
	}
}
