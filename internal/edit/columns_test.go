package edit

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	kyaml "sigs.k8s.io/yaml"

	"github.com/colvet/colvet/internal/input/source"
	"github.com/colvet/colvet/internal/schema/crd"
)

const (
	crdHead = "apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\nmetadata: {name: widgets.example.com}\n" +
		"spec:\n  group: example.com\n  scope: Cluster\n  names: {kind: Widget, plural: widgets}\n  versions:\n"
	versionTail = "    served: true\n    storage: true\n    schema: {openAPIV3Schema: {type: object}}\n"
)

// layouts are ways to write one version with no column or with three.
var layouts = []string{
	crdHead + "  - name: v1\n" + versionTail,
	crdHead + "  - name: v1\n    additionalPrinterColumns:\n" + versionTail,
	crdHead + "  - name: v1\n    additionalPrinterColumns: []\n" + versionTail,
	"# pasted\u2028# text\r\r\n" + crdHead + `  - additionalPrinterColumns:
    - description: long and
        folded
      jsonPath: .status.conditions[?(@.type ==
        "Ready")].status
      name: A
      type: string
    # about B
    - priority: 1
      jsonPath: '.b'   # quoted
      name: "B"
      type: string
    - {name: C, type: string, jsonPath: .c, priority: 1}
    name: v1
` + versionTail,
	crdHead + "  - name: v1\n" + versionTail + "    additionalPrinterColumns: [{priority: 1, name: A, type: string, jsonPath: .a},\n" +
		"      {name: é, type: string, jsonPath: '.b[0]'}, {name: C, type: string, jsonPath: .c}]",
}

func load(t *testing.T, path string) *crd.Version {
	inventory, err := source.Load(t.Context(), source.Options{Paths: []string{path}})
	require.NoError(t, err)
	require.Len(t, inventory.Definitions, 1, "%v", inventory.Inputs())
	return inventory.Definitions[0].Versions[0]
}

func asJSON(t *testing.T, text string) string {
	compact, err := kyaml.YAMLToJSON([]byte(text))
	require.NoError(t, err)
	var indented bytes.Buffer
	require.NoError(t, json.Indent(&indented, compact, "", "\t"))
	return indented.String()
}

func randomRevision(r *rand.Rand, old []crd.Spec) crd.Change {
	change := slices.DeleteFunc(crd.Unchanged(old), func(crd.ChangedColumn) bool { return r.IntN(3) == 0 })
	for i := range change {
		switch c := &change[i]; r.IntN(5) {
		case 0:
			c.JSONPath = `.x[?(@.type=="it's, #1")].y`
		case 1:
			c.Name = "On"
			c.Type = "date"
		case 2:
			c.Priority = 1 - c.Priority
		}
	}
	for i := range r.IntN(3) {
		change = change.Inserting(r.IntN(len(change)+1), crd.Spec{Name: fmt.Sprint("New", i), Type: "string", JSONPath: ".new[0]", Priority: int32(i)})
	}
	return change
}

func TestAnyRevisionInAnyLayout(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	all := append(slices.Clone(layouts), asJSON(t, layouts[0]), asJSON(t, layouts[3]), strings.ReplaceAll(layouts[3], "\n", "\r\n"))
	for _, text := range all {
		for range 40 {
			path := stored(t, text)
			v := load(t, path)
			change := randomRevision(r, v.Specs())
			if len(change)+len(v.Columns) == 0 {
				continue
			}
			_, err := Apply(t.Context(), Columns([]ColumnEdit{{Layout: v.Layout, Old: v.Specs(), New: change}}))

			require.NoError(t, err, "%v in\n%s", change, text)
			require.Equal(t, change.Specs(), load(t, path).Specs())
		}
	}
}

func TestANewListIsIndentedAsTheOthersAre(t *testing.T) {
	const (
		version = "    - name: v1\n"
		columns = "      additionalPrinterColumns:\n        - name: Age\n          type: date\n          jsonPath: .metadata.creationTimestamp\n"
	)
	tail := strings.ReplaceAll(versionTail, "    s", "      s")
	path := stored(t, crdHead+version+tail)

	_, err := Apply(t.Context(), Columns([]ColumnEdit{{Layout: load(t, path).Layout, New: crd.Unchanged(nil).Inserting(0, crd.Age)}}))

	require.NoError(t, err)
	written, err := os.ReadFile(path)
	require.NoError(t, err)
	assert.Equal(t, crdHead+version+columns+tail, string(written))
}

func TestSharedColumnsAreRefused(t *testing.T) {
	text := crdHead + "  - name: v1\n" + versionTail + "    additionalPrinterColumns: &shared\n    - {name: A, type: string, jsonPath: .a}\n" +
		"  - {name: v2, served: false, storage: false, schema: {openAPIV3Schema: {type: object}}, additionalPrinterColumns: *shared}\n"
	path := stored(t, text)
	v := load(t, path)
	change := crd.Unchanged(v.Specs())
	change[0].JSONPath = ".b"

	_, err := Apply(t.Context(), Columns([]ColumnEdit{{Layout: v.Layout, Old: v.Specs(), New: change}}))
	require.ErrorContains(t, err, "without changing what else the file means")
	assert.Equal(t, text, content(t, path))
}

func TestFileThatChangedIsRefusedByName(t *testing.T) {
	path := stored(t, layouts[0])
	v := load(t, path)
	require.NoError(t, os.WriteFile(path, []byte("# edited\n"+layouts[0]), 0o600))

	_, err := Apply(t.Context(), Columns([]ColumnEdit{{Layout: v.Layout, Old: nil, New: crd.Unchanged(nil).Inserting(0, crd.Spec{Name: "A", Type: "string", JSONPath: ".a"})}}))
	require.ErrorContains(t, err, path+": the file changed")
}
