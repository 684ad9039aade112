package repo

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/colvet/colvet/internal/sys/filetest"
)

func TestRootIsTheNearestFolderWithGit(t *testing.T) {
	// A submodule's .git is a file.
	filetest.Enter(t, "-- a/b/file --\n-- module/.git --\n-- module/c/file --\n")
	filetest.Git(t, "init")

	assert.Equal(t, []string{Absolute("a/b"), Absolute("a"), Absolute(".")}, Upward("a/b"))
	assert.Equal(t, Absolute("."), Root("a/b"))
	assert.Equal(t, Absolute("module"), Root("module/c"))
	assert.Empty(t, Root(t.TempDir()))
}

func TestRelativeAndHolds(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, c := range []struct {
		dir, path, want string
		holds           bool
	}{
		{"a", "a/b/c", "b/c", true},
		{"a", "a", ".", true},
		{"a", "ab", "../ab", false},
		{"a/b", "a", "..", false},
		{"a", Absolute("a/b"), "b", true},
		{Absolute("a"), "b", "../b", false},
	} {
		assert.Equal(t, filepath.FromSlash(c.want), Relative(c.dir, c.path))
		assert.Equal(t, c.holds, Holds(c.dir, c.path), "%s in %s", c.path, c.dir)
	}
}

func TestRealPathFollowsLinksAsFarAsThePathExists(t *testing.T) {
	filetest.Enter(t, "-- real/file --\n")
	require.NoError(t, os.Symlink("real", "link"))
	for _, name := range []string{"file", "not/there"} {
		assert.Equal(t, filepath.Join(RealPath("."), "real", name), RealPath("link/"+name))
	}
}

func TestIgnored(t *testing.T) {
	filetest.Enter(t, "-- .gitignore --\n*.yaml\n-- made.yaml --\n-- tracked.yaml --\n-- main.go --\n")
	files := []string{"made.yaml", "tracked.yaml", "main.go"}
	assert.Empty(t, Ignored(t.Context(), files), "there is no repository yet")

	filetest.Git(t, "init")
	filetest.Git(t, "add", "--force", "tracked.yaml")
	assert.Equal(t, []string{"made.yaml"}, Ignored(t.Context(), files))
}

func TestGitIsNotLedAwayByAHooksVariables(t *testing.T) {
	filetest.Enter(t, "-- sub/file --\n")
	filetest.Git(t, "init")
	t.Setenv("GIT_DIR", t.TempDir())
	t.Setenv("GIT_WORK_TREE", t.TempDir())

	out, err := Git(t.Context(), "sub", "rev-parse", "--show-prefix").Output()
	require.NoError(t, err)
	assert.Equal(t, "sub/", strings.TrimSpace(string(out)))
}

func TestRoles(t *testing.T) {
	for _, c := range []struct {
		dir         string
		role, plain Role
	}{
		{".", Product, Product},
		{"config/crd", Product, Product},
		{"Examples/basic", Example, Example},
		{"docs/examples", Documentation, Documentation},
		{".github/workflows", Test, Test},
		{"sample-operator", Product, Product},
		{"operator-samples", Example, Product},
		{"load-test", Test, Product},
		{"deploy/v1.2.0", PastRelease, Product},
		{"third_party/crds", ThirdParty, Product},
		{"external-dns", Product, Product},
		{"api/test/v1", Product, Product},
		{"api/v1/testdata", Test, Test},
		{"controllers/vendor", ThirdParty, Product},
	} {
		assert.Equal(t, c.role, RoleOf(c.dir), c.dir)
		assert.Equal(t, c.plain, PlainRoleOf(c.dir), c.dir)
	}
}

func TestIsPastRelease(t *testing.T) {
	for file, want := range map[string]bool{
		"deploy/operator-v1.4.yaml": true,
		"bundle/0.9.1/crd.yaml":     true,
		"Archive/crd.yaml":          true,
		"api/v1beta1/crd.yaml":      false,
		"config/ec2.3des.yaml":      false,
	} {
		assert.Equal(t, want, IsPastRelease(file), file)
	}
}
