package listing

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/colvet/colvet/internal/sys/filetest"
	"github.com/colvet/colvet/internal/sys/repo"
)

func paths(l *Listing) (files []string, omitted map[string]Reason) {
	omitted = map[string]Reason{}
	for _, f := range l.Files {
		files = append(files, filepath.ToSlash(f.Path))
	}
	for _, o := range l.Omitted {
		omitted[filepath.ToSlash(o.Path)] = o.Reason
	}
	return files, omitted
}

func TestOwnStopsAtBorders(t *testing.T) {
	outside := t.TempDir()
	filetest.Enter(t, "-- .gitignore --\nout/\n-- a/x.yaml --\n-- out/y.yaml --\n-- vendor/z.go --\n-- sub/.git --\n-- sub/w.yaml --\n")
	filetest.Git(t, "init", "-q")
	for link, target := range map[string]string{"away": outside, "again": "a", "a/up": "..", "lost.yaml": "nowhere", "into": "sub/w.yaml"} {
		require.NoError(t, os.Symlink(target, link))
	}

	files, omitted := paths(new(Lister).Own(t.Context(), "."))
	assert.Equal(t, []string{".gitignore", "a/x.yaml"}, files)
	assert.Equal(t, map[string]Reason{
		"out": Ignored, "vendor": Vendored, "sub": OtherRepository, "into": OtherRepository, "away": Outside, "lost.yaml": Unreadable,
	}, omitted)

	files, _ = paths(new(Lister).Own(t.Context(), "out"))
	assert.Equal(t, []string{"out/y.yaml"}, files, "an ignored folder was named on purpose")
	files, _ = paths(Everything(t.Context(), "."))
	assert.Subset(t, files, []string{"out/y.yaml", "vendor/z.go", "sub/w.yaml"})
}

func TestExcludesMatchAsGitDoes(t *testing.T) {
	filetest.Enter(t, "-- w.yaml --\n-- g.yaml --\n-- 1.yaml --\n-- a/w.yaml --\n-- a/b/g.yaml --\n-- b/a --\n")
	filetest.Git(t, "init", "-q")
	for _, patterns := range []string{"[!w]*.yaml", "[^w]*.yaml", "[[:digit:]].yaml", "/w.yaml", "a/", "a/**/g.yaml", "**/b", "*.yaml !w.yaml", "a !a/w.yaml", "a/*"} {
		args := []string{"ls-files", "--others"}
		var excludes []Exclude
		for pattern := range strings.FieldsSeq(patterns) {
			args = append(args, "--exclude="+pattern)
			excludes = append(excludes, Exclude{Pattern: pattern, Dir: "."})
		}
		want, err := repo.Git(t.Context(), ".", args...).Output()
		require.NoError(t, err)
		got, _ := paths(new(Lister).Own(t.Context(), ".").Without(excludes))
		assert.ElementsMatch(t, strings.Fields(string(want)), got, patterns)
	}
}
