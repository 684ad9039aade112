//go:build soak

package test

import (
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func assertChecks(t *testing.T, binary string) {
	t.Helper()
	dir := t.TempDir()
	write(t, filepath.Join(dir, "crds", "exporter.yaml"), read(t, inRepo("testdata", "cases", "moved-field.yaml")))
	o := execute(t, command(dir, nil, binary, "check"))
	assert.Equal(t, 1, o.code, o.stderr)
	assert.Contains(t, o.stdout, "fix: you may have meant .spec.server.port")
}

func TestSoakInstallFromArchive(t *testing.T) {
	clone, unpacked := t.TempDir(), t.TempDir()
	succeed(t, command("", nil, "git", "clone", repoRoot, clone))
	succeed(t, command(clone, nil, "make", "dist", "PLATFORMS="+runtime.GOOS+"/"+runtime.GOARCH))
	archives, err := filepath.Glob(filepath.Join(clone, "dist", "*.tar.gz"))
	require.NoError(t, err)
	require.Len(t, archives, 1)
	succeed(t, command(unpacked, nil, "tar", "xzf", archives[0]))

	assertChecks(t, filepath.Join(unpacked, "colvet"))
}

// TestSoakSetUp types the README's set-up commands in a clone of the last commit. Only make test is left out, since CI runs that.
func TestSoakSetUp(t *testing.T) {
	clone := t.TempDir()
	succeed(t, command("", nil, "git", "clone", repoRoot, clone))
	succeed(t, command(clone, nil, "git", "checkout", "-B", "main"))
	for line := range strings.Lines(strings.Join(codeBlocks(t, "README.md", "sh"), "")) {
		if strings.HasPrefix(line, "make test ") {
			assert.Contains(t, read(t, inRepo(".ci", "run")), "step make test ")
			continue
		}
		bin := t.TempDir()
		succeed(t, command(clone, append(gitFindsModuleIn(clone), "GOBIN="+bin), "sh", "-c", line))
		if strings.Contains(line, " install") {
			assertChecks(t, filepath.Join(bin, "colvet"))
		}
	}
	assertChecks(t, filepath.Join(clone, "bin", "colvet"))
}
