// Package report writes a report in each output format.
package report

import (
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/sys/repo"
)

// Options are the circumstances that a report is written in.
type Options struct {
	Color bool
	// Verbose lists excepted findings too.
	Verbose bool
	// ErrorFollows is set when the command's error will list the refusals on the same screen.
	ErrorFollows bool
	// Root is the folder that code hosts take paths to start from.
	Root string
	// Version is colvet's own.
	Version string
}

// Formats are the writers by name.
var Formats = map[string]func(io.Writer, *model.Report, Options) error{
	"text": text, "json": func(w io.Writer, r *model.Report, _ Options) error { return JSON(w, r) },
	"junit": junit, "sarif": sarif, "github": github, "markdown": markdown, "codequality": codeQuality,
}

// JSON writes any value as indented JSON.
func JSON(w io.Writer, value any) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

// repoPath spells a file from the repository's root with slashes. It returns false for one outside it, and
// for what is no file, such as standard input or a bundled fixture.
func (o Options) repoPath(file string) (string, bool) {
	path := repo.Relative(o.Root, file)
	return filepath.ToSlash(path), file != "" && filepath.IsLocal(path) && repo.Exists(file)
}

// details returns the lines that follow a finding's summary.
func details(f model.Finding) string {
	text := strings.TrimSpace("fix: " + f.Fix + "\nusers see: " + f.Effect + "\n" + alsoIn(f, false))
	if f.Excepted {
		text = "excepted: " + f.Reason
	}
	return text
}

// CountBySeverity counts the open findings of each level, and the excepted ones apart.
func CountBySeverity(findings []model.Finding) (open map[model.Severity]int, excepted int) {
	open = map[model.Severity]int{}
	for _, f := range findings {
		if f.Excepted {
			excepted++
		} else {
			open[f.Severity]++
		}
	}
	return open, excepted
}

// tally sums a report up in a line.
func tally(r *model.Report) string {
	counts, excepted := CountBySeverity(r.Findings)
	resources, versions := map[string]bool{}, map[string]bool{}
	for _, t := range ReadTables(r) {
		resources[t.Resource], versions[t.Subject()] = true, true
	}
	line := fmt.Sprintf("%s of %s on %s (Kubernetes %s): %s, %s", model.Count(len(versions), "version"),
		model.Count(len(resources), "resource"),
		r.Plane, r.Kubernetes, model.Count(counts[model.Error], "error"), model.Count(counts[model.Warning], "warning"))
	if excepted > 0 {
		line += fmt.Sprintf(", %d excepted", excepted)
	}
	if n := unknownColumns(r); n > 0 {
		line += ", " + model.Count(n, "unknown column")
	}
	labels := map[string]int{}
	for _, s := range r.Skipped {
		labels[s.Label()]++
	}
	for _, label := range slices.Sorted(maps.Keys(labels)) {
		line += fmt.Sprintf(", %d %s", labels[label], label)
	}
	return line
}

// ReadTables leaves out the resources of which only the name is known, so that none of them looks as if it had passed.
func ReadTables(r *model.Report) []model.Table {
	return slices.DeleteFunc(slices.Clone(r.Resources), func(t model.Table) bool { return t.Unread })
}

func verdict(failed bool) string {
	if failed {
		return "FAIL"
	}
	return "PASS"
}

// alsoIn names the equal copies that have a finding too, or is empty.
func alsoIn(f model.Finding, all bool) string {
	var files []string
	for _, place := range f.Copies {
		files = append(files, place.Where())
	}
	if len(files) == 0 {
		return ""
	}
	limit := 10
	if all {
		limit = len(files)
	}
	return "also in: " + model.Some(files, limit)
}

func unknownColumns(r *model.Report) int {
	unknown := map[[2]string]bool{}
	for _, t := range r.Resources {
		for _, c := range t.Columns {
			if c.FilledBy.Who == model.ByUnknown {
				unknown[[2]string{t.Subject(), c.Name}] = true
			}
		}
	}
	return len(unknown)
}
