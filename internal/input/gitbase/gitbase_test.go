package gitbase

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/colvet/colvet/internal/sys/filetest"
)

// enterRepository makes a repository whose branch main has the files.
func enterRepository(t *testing.T, files string) {
	t.Helper()
	filetest.Enter(t, "")
	filetest.Git(t, "init", "-q", "-b", "main")
	commit(t, files)
}

func commit(t *testing.T, files string) {
	t.Helper()
	filetest.Write(t, files)
	filetest.Git(t, "add", "-A")
	filetest.Git(t, "commit", "-q", "-m", "change")
}

// export returns the merge base with main, and a new folder with its files.
func export(t *testing.T, w Wanted) (*Commit, string) {
	t.Helper()
	base, err := MergeBase(t.Context(), ".", "main")
	require.NoError(t, err)
	dir := t.TempDir()
	require.NoError(t, base.Export(t.Context(), dir, w))
	return base, dir
}

func filesIn(t *testing.T, dir string) []string {
	t.Helper()
	var files []string
	require.NoError(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && !strings.HasPrefix(name, ".git/") {
			files = append(files, name)
		}
		return err
	}))
	return files
}

func read(t *testing.T, path ...string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(path...))
	require.NoError(t, err)
	return string(text)
}

func TestExportGivesTheMergeBaseAndTouchesNothing(t *testing.T) {
	enterRepository(t, "-- a.yaml --\nat the fork\n")
	filetest.Git(t, "branch", "topic")
	commit(t, "-- a.yaml --\nlater on main\n")
	filetest.Git(t, "checkout", "-q", "topic")
	commit(t, "-- a.yaml --\non the topic\n")
	index := read(t, ".git", "index")

	_, dir := export(t, Wanted{Paths: []string{"a.yaml"}})

	assert.Equal(t, "at the fork\n", read(t, dir, "a.yaml"))
	assert.Equal(t, "on the topic\n", read(t, "a.yaml"))
	assert.Equal(t, index, read(t, ".git", "index"))
}

func TestExportTakesOnlyWhatARunCouldRead(t *testing.T) {
	var archive strings.Builder
	for name := range strings.FieldsSeq("go.mod README.md crds/a.yaml crds/logo.png overlay/kustomization.yaml overlay/settings.env " +
		"api/types.go api/types_test.go api/zz_generated.deepcopy.go hack/up.sh vendor/x/x.go vendor/x/x_test.go vendor/x/x.sh") {
		archive.WriteString("-- " + name + " --\n")
	}
	enterRepository(t, archive.String())
	const manifests = "go.mod crds/a.yaml overlay/kustomization.yaml overlay/settings.env"
	for name, c := range map[string]struct {
		wanted Wanted
		files  string
	}{
		"a folder":        {Wanted{Paths: []string{"crds"}}, "go.mod crds/a.yaml"},
		"any named file":  {Wanted{Paths: []string{"README.md"}}, "go.mod README.md"},
		"a package":       {Wanted{Paths: []string{"api"}}, "go.mod api/types.go api/types_test.go"},
		"all manifests":   {Wanted{Manifests: true}, manifests},
		"a kustomization": {Wanted{Paths: []string{"overlay"}}, manifests},
		"all source":      {Wanted{Go: true}, "go.mod api/types.go api/types_test.go hack/up.sh vendor/x/x.go"},
	} {
		t.Run(name, func(t *testing.T) {
			_, dir := export(t, c.wanted)
			assert.ElementsMatch(t, strings.Fields(c.files), filesIn(t, dir))
		})
	}
}

func TestUntrackedBuildInputsAreBorrowedButCRDsAreNot(t *testing.T) {
	enterRepository(t, "-- .gitignore --\n*.env\ngenerated.yaml\n-- k/kustomization.yaml --\n-- c/Chart.yaml --\n")
	filetest.Write(t, "-- k/a.env --\nA=1\n-- k/generated.yaml --\nCRD Oven\n-- k/new.yaml --\n-- c/charts/dependency.tgz --\n")

	base, dir := export(t, Wanted{Manifests: true})

	assert.ElementsMatch(t, []string{"k/a.env", "c/charts/dependency.tgz"}, base.Borrowed)
	assert.Equal(t, []string{"k/generated.yaml"}, base.Lacking)
	assert.Equal(t, "A=1\n", read(t, dir, "k", "a.env"))
	assert.NoFileExists(t, filepath.Join(dir, "k", "generated.yaml"))
}

func TestRefsThatGiveNoBase(t *testing.T) {
	enterRepository(t, "-- a.yaml --\n")
	filetest.Git(t, "checkout", "-q", "--orphan", "unrelated")
	commit(t, "-- b.yaml --\n")

	assert.True(t, IsRef(t.Context(), ".", "main"))
	assert.False(t, IsRef(t.Context(), ".", "absent"))
	assert.False(t, IsRef(t.Context(), t.TempDir(), "main"))
	for _, ref := range []string{"absent", "main", "--all"} {
		_, err := MergeBase(t.Context(), ".", ref)
		require.ErrorContains(t, err, ref)
	}
}

func TestShallowCloneIsToldWhatToFetch(t *testing.T) {
	enterRepository(t, "-- a.yaml --\n")
	commit(t, "-- b.yaml --\n")
	filetest.Git(t, "clone", "-q", "--no-local", "--depth=1", ".", "shallow")
	_, err := MergeBase(t.Context(), "shallow", "origin/release")
	require.ErrorContains(t, err, "git fetch --unshallow origin release:refs/remotes/origin/release")
}
