package source

import (
	"path/filepath"
	"strings"

	"github.com/go-git/go-git/v5/plumbing/format/gitignore"

	"github.com/colvet/colvet/internal/sys/repo"
)

// Exclude is a pattern in .gitignore syntax, read from Dir and from each input folder.
type Exclude struct {
	Pattern, Dir string
	// Contested is set when the pattern comes from the config and the inputs do not, so that the two can disagree.
	Contested bool
}

// excludedBy returns the pattern that leaves the path out, or nil.
func excludedBy(excludes []Exclude, inputRoot, path string, isDir bool) *Exclude {
	var result *Exclude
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
		spellings := [][]string{segments(repo.Absolute(path))}
		if !filepath.IsAbs(e.Pattern) {
			spellings = nil
		}
		for _, dir := range dirs {
			spellings = append(spellings, segments(repo.Relative(dir, path)))
		}
		for _, spelling := range spellings {
			if match := parsed.Match(spelling, isDir); match == gitignore.Exclude {
				result = &e
			} else if match == gitignore.Include {
				result = nil
			}
		}
	}
	return result
}

func segments(path string) []string {
	return strings.FieldsFunc(filepath.ToSlash(path), func(r rune) bool { return r == '/' })
}
