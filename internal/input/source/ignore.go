package source

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-git/go-git/v5/plumbing/format/gitignore"

	"github.com/colvet/colvet/internal/sys/repo"
	"github.com/colvet/colvet/internal/sys/yamlfile"
)

// ignores tells which paths under an input are ignored.
type ignores interface {
	has(path string, isDir bool) bool
	// in returns what holds inside a folder that has a .gitignore.
	in(dir string) ignores
}

// ignoredIn asks git, for which a tracked file is never ignored. Where git has no answer, as in an unpacked
// archive, the .gitignore files decide. A folder that is ignored itself was named on purpose, so all in it counts.
func ignoredIn(ctx context.Context, dir string) ignores {
	if repo.Root(dir) == "" {
		return patterns(nil)
	}
	out, err := repo.Git(ctx, dir, "ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory").Output()
	switch {
	case (err != nil || len(out) > 0) && repo.Git(ctx, dir, "check-ignore", "--quiet", ".").Run() == nil:
		return listed{}
	case err != nil:
		return patternsAbove(dir)
	}
	paths := listed{}
	for name := range strings.SplitSeq(string(out), "\x00") {
		paths[filepath.Join(dir, filepath.FromSlash(name))] = true
	}
	return paths
}

// listed are the paths that git named.
type listed map[string]bool

func (l listed) has(path string, _ bool) bool { return l[path] }

func (l listed) in(string) ignores { return l }

// patterns are those in force in a folder, outermost first.
type patterns []gitignore.Pattern

func patternsAbove(dir string) ignores {
	root := repo.Root(dir)
	var above ignores = patterns(nil).read(filepath.Join(root, ".git", "info", "exclude"), root)
	for _, parent := range slices.Backward(repo.Upward(dir)[1:]) {
		above = above.in(parent)
	}
	if above.has(dir, true) {
		return patterns(nil)
	}
	return above
}

func (p patterns) in(dir string) ignores { return p.read(filepath.Join(dir, ".gitignore"), dir) }

func (p patterns) read(path, dir string) patterns {
	file, err := yamlfile.Read(path)
	if err != nil {
		return p
	}
	p = slices.Clip(p)
	for _, line := range file.Lines() {
		line = strings.TrimRight(line, "\r\n")
		if strings.TrimSpace(line) != "" && !strings.HasPrefix(line, "#") {
			p = append(p, gitignore.ParsePattern(line, segments(repo.Absolute(dir))))
		}
	}
	return p
}

func (p patterns) has(path string, isDir bool) bool {
	return len(p) > 0 && gitignore.NewMatcher(p).Match(segments(repo.Absolute(path)), isDir)
}
