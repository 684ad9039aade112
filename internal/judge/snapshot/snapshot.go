// Package snapshot keeps a golden copy of each resource's tables. Read loads a folder of them. Golden.Compare takes a run's
// tables, and returns how they differ and the edits that would make the files match.
package snapshot

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/colvet/colvet/internal/edit"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/render"
	"github.com/colvet/colvet/internal/sys/yamlfile"
)

const (
	extension = ".txt"
	// header starts every golden file. It tells them from other files in the folder, and names the format.
	headerPrefix = "# colvet snapshot, format "
	header       = headerPrefix + "1"
	heading      = "## "
)

// line is a line of a golden file. A table's lines belong to the version in the heading above them.
type line struct {
	version, text string
	number        int
}

// Golden is the content of a folder of golden files.
type Golden struct {
	dir     string
	files   map[string][]line
	digests map[string]yamlfile.Digest
}

// Drift is a difference between the tables and their golden copy.
type Drift struct {
	Resource, Version string
	// Column is the first that differs, if one does.
	Column  string
	Pos     model.Position
	Message string
	// IsMissing is set when there is no golden copy to differ from.
	IsMissing bool
}

// Read loads a folder. A missing one is empty.
func Read(dir string) (*Golden, error) {
	g := &Golden{dir: dir, files: map[string][]line{}, digests: map[string]yamlfile.Digest{}}
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, model.FileError(dir, err)
	}
	for _, entry := range entries {
		resource, ok := strings.CutSuffix(entry.Name(), extension)
		if !ok || entry.IsDir() || strings.HasPrefix(resource, ".") {
			continue
		}
		file, err := yamlfile.Read(g.path(resource))
		if err != nil {
			return nil, err
		}
		first, _, _ := strings.Cut(string(file.Text), "\n")
		first = strings.TrimSpace(first)
		if first == header {
			g.files[resource] = parse(string(file.Text))
			g.digests[resource] = file.Digest()
		} else if strings.HasPrefix(first, headerPrefix) {
			return nil, file.At(1).Errorf("this snapshot has a newer format; use a newer colvet")
		}
	}
	return g, nil
}

// path keeps a name from a server from leading outside the folder.
func (g *Golden) path(resource string) string {
	return filepath.Join(g.dir, filepath.Base(resource+extension))
}

// parse drops what editors and git change on their own: line endings, trailing spaces and blank lines.
func parse(text string) []line {
	var lines []line
	version := ""
	for i, text := range strings.Split(text, "\n") {
		text = strings.TrimRight(text, " \t\r")
		if rest, ok := strings.CutPrefix(text, heading); ok {
			version, _, _ = strings.Cut(rest, " ")
		}
		if text != "" && i > 0 {
			lines = append(lines, line{version: version, text: text, number: i + 1})
		}
	}
	return lines
}

// format returns each resource's golden file.
func (g *Golden) format(tables []Table) map[string]string {
	texts, copies := map[string]string{}, map[string]int{}
	counts := map[string]int{}
	for _, t := range tables {
		counts[t.Shown.Subject()]++
	}
	for _, t := range tables {
		stored := sections(g.files[t.Shown.Resource], t.Shown.Version)
		if t.IsRepeat && len(stored) != counts[t.Shown.Subject()] {
			continue
		}
		var golden []line
		if i := copies[t.Shown.Subject()]; i < len(stored) {
			golden = stored[i]
		}
		copies[t.Shown.Subject()]++
		texts[t.Shown.Resource] = cmp.Or(texts[t.Shown.Resource], header+"\n") + t.closestTo(golden)
	}
	return texts
}

func section(t model.Table) string {
	var b strings.Builder
	text := fmt.Sprintf("\n%s%s\n%s\n%[1]s%[2]s -o wide\n%[4]s", heading, t.Version, render.Table(t, false), render.Table(t, true))
	for row := range strings.Lines(text) {
		b.WriteString(strings.TrimRight(row, " \n") + "\n")
	}
	return b.String()
}

// sections returns the lines of a version, for each copy of its CRD.
func sections(lines []line, version string) [][]line {
	var all [][]line
	for _, l := range lines {
		if l.text == heading+version {
			all = append(all, nil)
		}
		if l.version == version && len(all) > 0 {
			all[len(all)-1] = append(all[len(all)-1], l)
		}
	}
	return all
}

// Comparison is how the golden files differ from the tables.
type Comparison struct {
	Drifts []Drift
	// outdated maps the files that differ to their new text.
	outdated map[string]string
	removals []edit.Change
}

// Compare holds the golden files against the tables. isGone says whether a resource with no table no longer
// exists, as opposed to being outside this run.
func (g *Golden) Compare(tables []Table, isGone func(resource string) bool) *Comparison {
	c := &Comparison{outdated: map[string]string{}}
	texts, names := g.format(tables), namesByHeader(tables)
	for resource, text := range texts {
		if drifts := g.driftsOf(resource, parse(text), names[resource]); len(drifts) > 0 {
			c.Drifts = append(c.Drifts, drifts...)
			c.outdated[g.path(resource)] = text
		}
	}
	for _, resource := range slices.Sorted(maps.Keys(g.files)) {
		if texts[resource] == "" && isGone(resource) {
			at := model.Position{File: g.path(resource), Line: 1}
			c.Drifts = append(c.Drifts, Drift{Resource: resource, Pos: at, Message: "the snapshot is of a resource that is gone"})
			c.removals = append(c.removals, edit.Removal(at.File, g.digests[resource]))
		}
	}
	return c
}

// Changes returns what makes the golden files match: those that differ are written, and the orphans removed.
func (c *Comparison) Changes() []edit.Change {
	var changes []edit.Change
	for _, path := range slices.Sorted(maps.Keys(c.outdated)) {
		change := edit.Whole(path, c.outdated[path])
		change.ReplaceLink = true
		changes = append(changes, change)
	}
	return append(changes, c.removals...)
}
