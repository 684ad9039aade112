//go:build unix

package portcache

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// startWithHome does what init does, as if the process had started with that home and an empty temp folder.
func startWithHome(t *testing.T, home string) (temp string) {
	t.Helper()
	Settle()
	temp = t.TempDir()
	t.Setenv("TMPDIR", temp)
	t.Setenv("HOME", home)
	t.Setenv("XDG_CACHE_HOME", home)
	standIn = ""
	restore = func() {}
	t.Cleanup(func() { restore = func() {} })
	provideCache()
	return temp
}

func entriesOf(t *testing.T, dir string) []os.DirEntry {
	t.Helper()
	entries, err := os.ReadDir(dir)
	require.NoError(t, err)
	return entries
}

func TestWorkingCacheIsLeftAlone(t *testing.T) {
	home := t.TempDir()
	temp := startWithHome(t, home)
	defer Hold()()

	assert.Equal(t, home, os.Getenv(cacheVariable()))
	assert.Empty(t, entriesOf(t, temp))
}

func TestStandInExistsOnlyWhileItIsNeeded(t *testing.T) {
	// Not even root can make a folder in this home.
	temp := startWithHome(t, os.DevNull)
	cache, err := os.UserCacheDir()
	require.NoError(t, err)
	assert.Contains(t, cache, temp)

	Settle()
	assert.Equal(t, os.DevNull, os.Getenv(cacheVariable()))
	assert.Empty(t, entriesOf(t, temp))

	releaseFirst := Hold()
	releaseSecond := Hold()
	releaseFirst()
	assert.DirExists(t, filepath.Join(cache, folder))
	releaseSecond()
	assert.Empty(t, entriesOf(t, temp))
}
