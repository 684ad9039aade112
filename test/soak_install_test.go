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
	assert.Contains(t, o.stdout, "fix: a guess, so check it: .spec.server.port")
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

// TestSoakInstallFromGitURL installs the last commit, with git told to find the module's URL in this checkout.
func TestSoakInstallFromGitURL(t *testing.T) {
	const module = "github.com/colvet/colvet"
	bin, commit := t.TempDir(), strings.TrimSpace(succeed(t, command(repoRoot, nil, "git", "rev-parse", "HEAD")))
	succeed(t, command(bin, []string{
		"GOBIN=" + bin, "GOPRIVATE=" + module, "GIT_ALLOW_PROTOCOL=file",
		"GIT_CONFIG_COUNT=1", "GIT_CONFIG_KEY_0=url.file://" + repoRoot + ".insteadOf", "GIT_CONFIG_VALUE_0=https://" + module,
	}, "go", "install", module+"/cmd/colvet@"+commit))

	assertChecks(t, filepath.Join(bin, "colvet"))
}
