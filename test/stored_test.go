package test

import (
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/colvet/colvet"
)

// TestStoredFilesOpenWhole runs on what each release wrote, which is never edited: its config, fixtures,
// exceptions and golden tables, and a report from before those exceptions.
func TestStoredFilesOpenWhole(t *testing.T) {
	t.Parallel()
	for _, release := range []string{"release-1", "release-2"} {
		dir := t.TempDir()
		for _, part := range []string{"project", release} {
			require.NoError(t, os.CopyFS(dir, os.DirFS(inRepo("test", "testdata", "stored", part))))
		}
		r := reportIn(t, dir, "check", "--snapshots", "golden")
		assert.False(t, r.Failed(), "%s: %v", release, findings(r))
		assert.Len(t, slices.DeleteFunc(r.Findings, func(f colvet.Finding) bool { return !f.Excepted }), 3, release)
		assert.EqualValues(t, "fixture", table(t, r, "exporters.cases.example.com/v1").Rows[0].Origin)

		said := succeed(t, command(dir, nil, "colvet", "diff", "--base", "report.json", "--exceptions", "none"))
		assert.Contains(t, said, "no table changed since report.json", release)
		assert.Contains(t, said, "0 new errors, 0 new warnings, 4 older findings", release)
	}
}
