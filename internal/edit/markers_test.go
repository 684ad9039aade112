package edit_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/colvet/colvet/internal/edit"
	"github.com/colvet/colvet/internal/sys/yamlfile"
)

func TestMarkers(t *testing.T) {
	const old = "package v1\r\n\r\n// +a\r\n// +b\r\ntype Oven struct{}\r\n"
	path := filepath.Join(t.TempDir(), "types.go")
	line := func(number int, text string) edit.MarkerLine {
		return edit.MarkerLine{Line: number, Text: func(string) string { return text }}
	}
	apply := func(onDisk string, lines ...edit.MarkerLine) (string, error) {
		require.NoError(t, os.WriteFile(path, []byte(onDisk), 0o644))
		_, err := edit.Apply(t.Context(), edit.Markers([]edit.MarkerEdit{{File: yamlfile.New(path, []byte(old)), Old: []int{3, 4}, New: lines}}))
		now, readErr := os.ReadFile(path)
		require.NoError(t, readErr)
		return string(now), err
	}

	now, err := apply(old, line(0, "// +first"), line(4, "// +c"), line(0, "// +last"))
	require.NoError(t, err)
	assert.Equal(t, "package v1\r\n\r\n// +first\r\n// +c\r\n// +last\r\ntype Oven struct{}\r\n", now)

	now, err = apply(old+"// saved meanwhile\r\n", line(4, "// +c"))
	require.ErrorContains(t, err, path+": the file changed while colvet ran")
	assert.Equal(t, old+"// saved meanwhile\r\n", now)

	now, err = apply(old, line(4, "// +c\nvar injected int"))
	require.ErrorContains(t, err, "edit it by hand")
	assert.Equal(t, old, now)
}
