package main

import (
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// TestActionDownloadsTheRelease packs the binary that make has built, which spares a cold build, and has the Action fetch it.
func TestActionDownloadsTheRelease(t *testing.T) {
	t.Chdir("../..")
	built, err := os.ReadFile("bin/colvet")
	require.NoError(t, err, "run make build, or make test")
	site := t.TempDir()
	require.NoError(t, release(filepath.Join(site, "v1.2.3"), "v1.2.3", "", []string{"linux/amd64"}, func(binary, _ string, _ asset) error {
		return os.WriteFile(binary, built, 0o755)
	}))
	web := httptest.NewServer(http.FileServer(http.Dir(site)))
	defer web.Close()
	download := func(ref string) (binary, said string, err error) {
		temp := t.TempDir()
		cmd := exec.Command("bash", "hack/action.sh", "download")
		cmd.Env = append(cmd.Environ(), "COLVET_REF="+ref, "COLVET_RELEASES="+web.URL, "RUNNER_OS=Linux", "RUNNER_ARCH=X64",
			"RUNNER_TEMP="+temp, "GITHUB_OUTPUT=/dev/stdout", "no_proxy=127.0.0.1")
		output, err := cmd.CombinedOutput()
		return filepath.Join(temp, "colvet", "colvet"), string(output), err
	}

	binary, said, err := download("v1.2.3")
	require.NoError(t, err, said)
	assert.Contains(t, said, "done=true")
	require.NoError(t, exec.Command(binary, "version").Run())

	for _, builtFromSource := range []string{"main", "v9.9.9"} {
		_, said, err = download(builtFromSource)
		require.NoError(t, err, said)
		assert.NotContains(t, said, "done=true")
	}

	require.NoError(t, os.WriteFile(filepath.Join(site, "v1.2.3", "checksums.txt"), []byte(strings.Repeat("0", 64)+"  colvet_v1.2.3_linux_amd64.tar.gz\n"), 0o644))
	binary, said, err = download("v1.2.3")
	require.Error(t, err)
	assert.Contains(t, said, "does not match its checksum")
	assert.NoFileExists(t, binary)
}
