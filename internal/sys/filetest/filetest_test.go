package filetest

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestEnterWritesTheArchive(t *testing.T) {
	Enter(t, `
-- config/crds.yaml --
CRD Oven
---
CRD Rack .spec.size
-- notes.txt --
it's no CRD Oven
-- api/oven.go --
type Oven struct{ Heat int 'json:"heat"' }
`)
	for name, want := range map[string]string{
		"config/crds.yaml": CRD("Oven", ".status.phase") + "---\n" + CRD("Rack", ".spec.size"),
		"notes.txt":        "it's no CRD Oven\n",
		"api/oven.go":      "type Oven struct{ Heat int `json:\"heat\"` }\n",
	} {
		got, err := os.ReadFile(name)
		require.NoError(t, err)
		assert.Equal(t, want, string(got))
	}
}

func TestCRD(t *testing.T) {
	lines := strings.Split(CRD("Oven", ".status.heat"), "\n")
	assert.Equal(t, "      jsonPath: .status.heat", lines[13-1], "other tests expect findings on line 13")
	assert.Contains(t, lines, "  name: ovens.example.com")
	assert.NotContains(t, CRD("Oven", "-"), "additionalPrinterColumns")
}
