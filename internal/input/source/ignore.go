package source

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-git/go-git/v5/plumbing/format/gitignore"

	"github.com/colvet/colvet/internal/sys/repo"
	"github.com/colvet/colvet/internal/sys/yamlfile"
)

// Exclude is a pattern in .gitignore syntax, read from Dir and from each input folder.
type Exclude struct{ Pattern, Dir string }

func excluded(excludes []Exclude, inputRoot, path string, isDir bool) bool {
	var result gitignore.MatchResult
	for _, e := range excludes {
		pattern, dirs := filepath.ToSlash(e.Pattern), []string{e.Dir}
		if inputRoot != "" {
			dirs = append(dirs, inputRoot)
		}
		if rest, ok := strings.CutPrefix(pattern, "./"); ok {
			pattern = "/" + rest
		}
		parsed := gitignore.ParsePattern(pattern, nil)
		// Matching from the top as well lets a pattern be an absolute path.
		spellings := [][]string{segments(absolute(path))}
		if !filepath.IsAbs(e.Pattern) {
			spellings = nil
		}
		for _, dir := range dirs {
			spellings = append(spellings, segments(repo.Relative(dir, path)))
		}
		for _, spelling := range spellings {
			if match := parsed.Match(spelling, isDir); match != gitignore.NoMatch {
				result = match
			}
		}
	}
	return result == gitignore.Exclude
}

func segments(path string) []string {
	return strings.FieldsFunc(filepath.ToSlash(path), func(r rune) bool { return r == '/' })
}

// gitIgnores are the patterns in force in a folder, outermost first.
type gitIgnores []gitignore.Pattern

// ignoresAbove gathers the patterns of the repository around dir. A folder that is ignored itself was
// named on purpose, so they then do not apply.
func ignoresAbove(dir string) gitIgnores {
	root := repo.Root(dir)
	if root == "" {
		return nil
	}
	ignores := gitIgnores(nil).read(filepath.Join(root, ".git", "info", "exclude"), root)
	for _, parent := range slices.Backward(repo.Upward(dir)[1:]) {
		ignores = ignores.with(parent)
	}
	if ignores.match(dir, true) {
		return nil
	}
	return ignores
}

func (g gitIgnores) with(dir string) gitIgnores { return g.read(filepath.Join(dir, ".gitignore"), dir) }

func (g gitIgnores) read(path, dir string) gitIgnores {
	file, err := yamlfile.Read(path)
	if err != nil {
		return g
	}
	g = slices.Clip(g)
	for _, line := range file.Lines() {
		if line = strings.TrimRight(line, "\r\n"); strings.TrimSpace(line) != "" && !strings.HasPrefix(line, "#") {
			g = append(g, gitignore.ParsePattern(line, segments(absolute(dir))))
		}
	}
	return g
}

func (g gitIgnores) match(path string, isDir bool) bool {
	return len(g) > 0 && gitignore.NewMatcher(g).Match(segments(absolute(path)), isDir)
}
