package listing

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

// Without returns the listing less what the patterns exclude. As in git, nothing in an excluded folder counts.
func (l *Listing) Without(excludes []Exclude) *Listing {
	if len(excludes) == 0 {
		return l
	}
	kept := &Listing{Root: l.Root}
	excluded := map[string]bool{l.Root.Path: false}
	var isExcluded func(f File, isDir bool) bool
	isExcluded = func(f File, isDir bool) bool {
		if _, known := excluded[f.Path]; known || repo.Holds(f.Path, l.Root.Path) {
			return excluded[f.Path]
		}
		if isExcluded(f.parent(), true) {
			excluded[f.Path] = true
		} else if ExcludedBy(excludes, l.Root.Path, f.Path, isDir) != nil {
			excluded[f.Path] = true
			kept.Omitted = append(kept.Omitted, Omitted{File: f, IsDir: isDir, Reason: Excluded})
		} else {
			excluded[f.Path] = false
		}
		return excluded[f.Path]
	}
	for _, f := range l.Files {
		if !isExcluded(f, false) {
			kept.Files = append(kept.Files, f)
		}
	}
	for _, o := range l.Omitted {
		if !isExcluded(o.File, o.IsDir) {
			kept.Omitted = append(kept.Omitted, o)
		}
	}
	return kept
}

// ExcludedBy returns the pattern that leaves the path out, or nil.
func ExcludedBy(excludes []Exclude, inputRoot, path string, isDir bool) *Exclude {
	var result *Exclude
	for _, e := range excludes {
		pattern := filepath.ToSlash(e.Pattern)
		dirs := []string{e.Dir}
		if inputRoot != "" {
			dirs = append(dirs, inputRoot)
		}
		if rest, ok := strings.CutPrefix(pattern, "./"); ok {
			pattern = "/" + rest
		}
		parsed := gitignore.ParsePattern(gitClasses.Replace(pattern), nil)
		var spellings [][]string
		if filepath.IsAbs(e.Pattern) {
			// Matching from the top as well lets a pattern be an absolute path.
			spellings = append(spellings, repo.Segments(repo.Absolute(path)))
		}
		for _, dir := range dirs {
			spellings = append(spellings, repo.Segments(repo.Relative(dir, path)))
		}
		for _, spelling := range spellings {
			// As in git, the last pattern that matches wins.
			switch parsed.Match(spelling, isDir) {
			case gitignore.Exclude:
				result = &e
			case gitignore.Include:
				result = nil
			}
		}
	}
	return result
}

// gitClasses spells git's character classes as Go's matcher knows them.
var gitClasses = strings.NewReplacer(
	`\[`, `\[`, "[!", "[^", "[:alnum:]", "a-zA-Z0-9", "[:alpha:]", "a-zA-Z", "[:digit:]", "0-9", "[:lower:]", "a-z", "[:upper:]", "A-Z",
	"[:xdigit:]", "0-9a-fA-F", "[:space:]", " \t", "[:blank:]", " \t",
)

// parent is Dir, but goes on above the current folder.
func (f File) parent() File {
	return File{Path: filepath.Join(f.Path, ".."), Real: filepath.Dir(f.Real)}
}
