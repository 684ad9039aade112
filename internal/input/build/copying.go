package build

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/colvet/colvet/internal/sys/repo"
)

// Copying is a command that copies files. Its paths are patterns, in which a variable stands for any name.
type Copying struct{ from, to string }

// Leads reports whether it may copy one file to another.
func (c Copying) Leads(from, to string) bool {
	return covers(c.from, from) && covers(c.to, to) && !covers(c.to, from)
}

// covers reports whether a pattern matches a path, or a folder above it.
func covers(pattern, path string) bool {
	patterns, names := repo.Segments(pattern), repo.Segments(filepath.Clean(path))
	return len(patterns) <= len(names) && slices.EqualFunc(patterns, names[:len(patterns)], func(pattern, name string) bool {
		matches, _ := filepath.Match(pattern, name)
		return matches
	})
}

var (
	copyCommand = regexp.MustCompile(`(?:^|[\s(@])(?:cp|rsync|\$[({]CP[)}])\s+([^;&|#\n]+)`)
	// decoration is quotes, and the two ends of make's loop over a list of files.
	decoration = regexp.MustCompile(`["']|\$\(foreach [^,]*,[^,]*,| \)`)
)

func copyingsIn(command string, at place) []Copying {
	var found []Copying
	for _, m := range copyCommand.FindAllStringSubmatch(command, -1) {
		var paths []string
		for argument := range strings.FieldsSeq(decoration.ReplaceAllString(m[1], "")) {
			if !strings.HasPrefix(argument, "-") {
				paths = append(paths, variable.ReplaceAllString(at.locate(strings.ReplaceAll(argument, "$$", "$")), "*"))
			}
		}
		isUnknown := func(path string) bool { return strings.Trim(strings.TrimPrefix(path, at.current), "*./)") == "" }
		if len(paths) < 2 || slices.ContainsFunc(paths, isUnknown) {
			continue
		}
		// The bracket closes a subshell, as in (cd api && cp a b).
		to := strings.TrimRight(paths[len(paths)-1], ")")
		for _, from := range paths[:len(paths)-1] {
			found = append(found, Copying{from: from, to: to})
		}
	}
	return found
}
