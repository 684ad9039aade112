//go:build unix

package scratch

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/colvet/colvet/internal/model"
)

func newDir(t *testing.T) *Dir {
	t.Helper()
	d, err := New()
	require.NoError(t, err)
	t.Cleanup(d.Remove)
	return d
}

func TestFolderIsPrivateAndLastsUntilRemoved(t *testing.T) {
	t.Setenv("TMPDIR", t.TempDir())
	d := newDir(t)
	newDir(t)

	info, err := os.Stat(d.Path)
	require.NoError(t, err, "a second run must not sweep a folder that is in use")
	assert.Equal(t, fs.FileMode(0o700), info.Mode().Perm())
	d.Remove()
	assert.NoDirExists(t, d.Path)
}

func TestNewSweepsOnlyAbandonedFolders(t *testing.T) {
	for name, c := range map[string]struct {
		folder, lock string
		age          time.Duration
		stays        bool
	}{
		"claimed by a dead run": {folder: prefix + "1", lock: "claimed\n"},
		"never claimed":         {folder: prefix + "1", age: 2 * claimGrace},
		"about to be claimed":   {folder: prefix + "1", stays: true},
		"somebody else's":       {folder: "other", lock: "claimed\n", age: 2 * claimGrace, stays: true},
	} {
		t.Run(name, func(t *testing.T) {
			t.Setenv("TMPDIR", t.TempDir())
			dir := filepath.Join(os.TempDir(), c.folder)
			require.NoError(t, os.Mkdir(dir, 0o700))
			require.NoError(t, os.WriteFile(filepath.Join(dir, lockName), []byte(c.lock), 0o600))
			require.NoError(t, os.Chtimes(dir, time.Time{}, time.Now().Add(-c.age)))

			newDir(t)

			assert.Equal(t, c.stays, exists(dir))
		})
	}
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func TestUnusableTempFolderGivesNoVerdict(t *testing.T) {
	t.Setenv("TMPDIR", filepath.Join(t.TempDir(), "missing"))
	_, err := New()
	require.ErrorIs(t, err, model.ErrNoVerdict)
}

// The test runs itself again, as a process that exits without calling Remove.
func TestJanitorCleansUpAfterACrash(t *testing.T) {
	const asChild = "SCRATCH_TEST_CHILD"
	if os.Getenv(asChild) != "" {
		_, _ = os.Stdout.WriteString(newDir(t).Path)
		os.Exit(3)
	}
	t.Setenv("TMPDIR", t.TempDir())
	t.Setenv(asChild, "1")

	out, err := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$").Output()

	require.EqualError(t, err, "exit status 3")
	dir := string(out)
	require.True(t, strings.HasPrefix(dir, os.TempDir()), dir)
	assert.Eventually(t, func() bool { return !exists(dir) }, 10*time.Second, 10*time.Millisecond)
}
