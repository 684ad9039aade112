package main

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/colvet/colvet/internal/sys/filetest"
)

// upstream makes the repository o/n with two commits, enters it, and returns the first.
func upstream(t *testing.T) (from string, first revision) {
	from = t.TempDir()
	filetest.Git(t, "init", "-q", filepath.Join(from, "o/n"))
	t.Chdir(filepath.Join(from, "o/n"))
	for _, files := range []string{"-- large --\nblob\n-- small --\nold\n", "-- small --\nnew\n"} {
		filetest.Write(t, files)
		filetest.Git(t, "add", ".")
		filetest.Git(t, "commit", "-qm", "Change")
	}
	commit, err := git(t.Context(), ".", "rev-parse", "HEAD~")
	require.NoError(t, err)
	return from, revision{"o/n", commit}
}

func contentOf(t *testing.T, path string) string {
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(text)
}

func TestCheckoutClonesAndCleansUp(t *testing.T) {
	from, first := upstream(t)
	c, temp := clones{t.TempDir(), from}, t.TempDir()
	t.Setenv("TMPDIR", temp)

	failure := errors.New("failed")
	require.ErrorIs(t, c.inCheckout(t.Context(), first, func(dir string) error {
		assert.Equal(t, "old\n", contentOf(t, filepath.Join(dir, "small")))
		return failure
	}), failure)
	assert.FileExists(t, filepath.Join(c.dir, "o/n/HEAD"), "a bare clone")

	absent := revision{"o/n", "0123456789012345678901234567890123456789"}
	require.ErrorContains(t, c.inCheckout(t.Context(), absent, nil), "has no such commit")

	left, err := os.ReadDir(temp)
	require.NoError(t, err)
	assert.Empty(t, left)
}

func TestCheckoutGoesOnWithoutABlob(t *testing.T) {
	dir, first := upstream(t)
	require.NoError(t, os.Remove("small"))
	assert.False(t, lacksOnlyBlobs(t.Context(), "."), "a file that is gone for another reason")

	blob, err := git(t.Context(), ".", "rev-parse", "HEAD:large")
	require.NoError(t, err)
	require.NoError(t, os.Remove(filepath.Join(".git/objects", blob[:2], blob[2:])))
	require.NoError(t, clones{dir: dir}.inCheckout(t.Context(), first, func(dir string) error {
		assert.NoFileExists(t, filepath.Join(dir, "large"))
		assert.Equal(t, "old\n", contentOf(t, filepath.Join(dir, "small")))
		return nil
	}))
}

func TestStripColumns(t *testing.T) {
	filetest.Enter(t, `-- api/oven.go --
// +kubebuilder:object:root=true
//+kubebuilder:printcolumn:name="A"
// +kubebuilder:printcolumn:name="B"
type Oven struct{}
-- crd.yaml --
  - additionalPrinterColumns:
    - name: A

# Why.
      type: string
    name: {{ .Values.version }}
  - name: v2
    additionalPrinterColumns:
      - name: B
  - name: v3
additionalPrinterColumns: [{name: C}]
---
`)
	require.NoError(t, stripColumns("."))
	assert.Equal(t, "// +kubebuilder:object:root=true\ntype Oven struct{}\n", contentOf(t, "api/oven.go"))
	assert.Equal(t, `  - additionalPrinterColumns: []
    name: {{ .Values.version }}
  - name: v2
    additionalPrinterColumns: []
  - name: v3
additionalPrinterColumns: []
---
`, contentOf(t, "crd.yaml"))
}
