package build

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

var (
	installCommand = regexp.MustCompile(`(?i)kubectl[)}"]*\s[^;&|#]*\b(?:apply|create)\b([^;&|#]*)`)
	fileFlag       = regexp.MustCompile(`\s(?:-f|--filename)[ =]+["']?([^\s"']+)`)
)

func installedBy(command string, at place) []string {
	var paths []string
	for _, arguments := range installCommand.FindAllStringSubmatch(command, -1) {
		for _, flag := range fileFlag.FindAllStringSubmatch(arguments[1], -1) {
			// What a variable stands for is not known, and so shows nothing.
			if path := at.locate(flag[1]); !strings.Contains(path, "$") {
				paths = append(paths, path)
			}
		}
	}
	return paths
}

// Installs reports whether kubectl is told to apply the file, or the folder that it lies in.
func (r Recipes) Installs(file string) bool {
	return slices.ContainsFunc(r.installed, func(pattern string) bool {
		matches, _ := filepath.Match(pattern, file)
		return matches || pattern == filepath.Dir(file)
	})
}
