package edit

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"
)

func stored(t *testing.T, content string) string {
	path := filepath.Join(t.TempDir(), "file.yaml")
	require.NoError(t, os.WriteFile(path, []byte(content), 0o640))
	return path
}

func content(t *testing.T, path string) string {
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(data)
}

func TestReaderSeesOldOrNew(t *testing.T) {
	path := filepath.Join(t.TempDir(), "file")
	contents := [][]byte{bytes.Repeat([]byte("a"), 1<<20), bytes.Repeat([]byte("b"), 1<<19)}
	require.NoError(t, os.WriteFile(path, contents[0], 0o600))
	var writer sync.WaitGroup
	writer.Go(func() {
		for i := range 20 {
			assert.NoError(t, WriteReport(t.Context(), path, contents[i%2]))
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

func TestLinkFromAnInputLeadsNowhere(t *testing.T) {
	outside, link := stored(t, "kept"), filepath.Join(t.TempDir(), "link")
	require.NoError(t, os.Symlink(outside, link))
	change := Whole(link, "new")
	change.ReplaceLink = true

	_, err := Apply(t.Context(), change)
	require.NoError(t, err)
	assert.Equal(t, "kept", content(t, outside))
}

func TestEncodingEndingsAndModeStay(t *testing.T) {
	for _, e := range encodings {
		saved := func(text string) string {
			encoded, err := e.NewEncoder().String(text)
			require.NoError(t, err)
			return encoded
		}
		path := stored(t, saved("a: 1\r\n"))
		_, err := Apply(t.Context(), Whole(path, "a: 1\nb: é\n"))

		require.NoError(t, err)
		assert.Equal(t, saved("a: 1\r\nb: é\r\n"), content(t, path))
		info, err := os.Stat(path)
		require.NoError(t, err)
		assert.Equal(t, os.FileMode(0o640), info.Mode())
	}
}

func TestOneRefusalChangesNothing(t *testing.T) {
	text, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("a")
	require.NoError(t, err)
	sound, halfSurrogate := stored(t, "old"), stored(t, text+"\x00\xd8")

	result, err := Apply(t.Context(), Whole(sound, "new"), Whole(halfSurrogate, "new"))
	require.ErrorContains(t, err, halfSurrogate)
	assert.Empty(t, result.Written)
	assert.Equal(t, "old", content(t, sound))
	left, err := os.ReadDir(filepath.Dir(sound))
	require.NoError(t, err)
	assert.Len(t, left, 1)
}

func TestUnchangedFileIsNotReported(t *testing.T) {
	result, err := Apply(t.Context(), Whole(stored(t, "same\r\n"), "same\n"))

	require.NoError(t, err)
	assert.Empty(t, result.Written)
}

func TestWaitForALockEnds(t *testing.T) {
	change := Whole(stored(t, "old"), "new")
	unlock, err := lockFolders(t.Context(), []Change{change})
	require.NoError(t, err)
	defer unlock()
	ctx, cancel := context.WithCancel(t.Context())
	cancel()

	_, err = Apply(ctx, change)
	require.ErrorContains(t, err, "waiting for another colvet")
}
