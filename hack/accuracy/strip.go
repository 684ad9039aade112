package main

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

var (
	columnMarker = regexp.MustCompile(`(?m)^[ \t]*//[ \t]*\+kubebuilder:printcolumn.*\n`)
	// columnsKey matches the key's line. Its group is the indentation, with the dash if the key opens a list item.
	columnsKey = regexp.MustCompile(`^( *(?:- +)?)additionalPrinterColumns:`)
)

// stripColumns takes every column out of a checkout. The markers go too, since they would give the answer away.
func stripColumns(dir string) error {
	strippers := map[string]func(string) string{".go": withoutMarkers, ".yaml": withoutColumnLists, ".yml": withoutColumnLists}
	return filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		strip := strippers[filepath.Ext(path)]
		// A symlink may lead out of the checkout.
		if err != nil || strip == nil || !entry.Type().IsRegular() {
			return err
		}
		text, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		if stripped := strip(string(text)); stripped != string(text) {
			return os.WriteFile(path, []byte(stripped), 0o644)
		}
		return nil
	})
}

func withoutMarkers(source string) string { return columnMarker.ReplaceAllString(source, "") }

// withoutColumnLists empties each list line by line, because a chart's template does not parse as YAML.
func withoutColumnLists(text string) string {
	var kept strings.Builder
	keyIndent := -1
	for line := range strings.Lines(text) {
		if keyIndent >= 0 && liesUnder(line, keyIndent) {
			continue
		}
		keyIndent = -1
		if match := columnsKey.FindStringSubmatch(line); match != nil {
			keyIndent, line = len(match[1]), match[0]+" []\n"
		}
		kept.WriteString(line)
	}
	return kept.String()
}

// liesUnder reports whether the line goes on with the list of a key. Its dashes may stand level with the key.
func liesUnder(line string, keyIndent int) bool {
	content := strings.TrimSpace(line)
	if content == "" || strings.HasPrefix(content, "#") {
		return true
	}
	indent := len(line) - len(strings.TrimLeft(line, " "))
	if indent == keyIndent {
		return strings.Fields(content)[0] == "-"
	}
	return indent > keyIndent
}
