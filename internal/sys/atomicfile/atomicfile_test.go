package atomicfile

import (
	"bytes"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestReaderSeesOldOrNew(t *testing.T) {
	path := filepath.Join(t.TempDir(), "file")
	contents := [][]byte{bytes.Repeat([]byte("a"), 1<<20), bytes.Repeat([]byte("b"), 1<<19)}
	require.NoError(t, os.WriteFile(path, contents[0], 0o600))
	var writer sync.WaitGroup
	writer.Go(func() {
		for i := range 20 {
			assert.NoError(t, Write(path, contents[i%2]))
		}
	})
	for range 200 {
		data, _ := os.ReadFile(path)
		assert.True(t, bytes.Equal(data, contents[0]) || bytes.Equal(data, contents[1]), "read %d bytes", len(data))
	}
	writer.Wait()

	left, err := os.ReadDir(filepath.Dir(path))
	require.NoError(t, err)
	require.Len(t, left, 1)
	info, err := left[0].Info()
	require.NoError(t, err)
	assert.Equal(t, os.FileMode(0o600), info.Mode())
}

func TestWriteInStaysInside(t *testing.T) {
	dir, outside := t.TempDir(), filepath.Join(t.TempDir(), "outside")
	require.NoError(t, os.WriteFile(outside, []byte("kept"), 0o600))
	require.NoError(t, os.Symlink(outside, filepath.Join(dir, "link")))

	for _, name := range []string{"../file", "sub/file", outside, "..", ""} {
		require.Error(t, WriteIn(dir, name, nil), name)
	}
	require.NoError(t, WriteIn(dir, "link", []byte("new")))
	data, err := os.ReadFile(outside)
	require.NoError(t, err)
	assert.Equal(t, "kept", string(data))
}
