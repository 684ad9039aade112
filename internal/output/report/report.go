// Package report turns a model.Report into bytes: text for a terminal, and JSON, JUnit, SARIF, Code Quality, GitHub
// annotations and Markdown for tools. Formats has the writers. It also prints suggestions and the catalogue of rules.
// Whatever a user wrote, such as a header or a reason, stays plain text in every format.
package report

import (
	"encoding/json"
	"io"
	"path/filepath"
	"slices"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/sys/repo"
)

// Options are the circumstances that a report is written in.
type Options struct {
	Color bool
	// Verbose is -v: every warning and note, the excepted findings, and what became of each input.
	Verbose bool
	// HasInputs is set when the command line names the inputs.
	HasInputs bool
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

// ReadTables leaves out the resources of which only the name is known, so that none of them looks as if it had passed.
func ReadTables(r *model.Report) []model.Table {
	return slices.DeleteFunc(slices.Clone(r.Resources), func(t model.Table) bool { return t.Unread })
}

// Verdict is the word for how a run ended.
func Verdict(failed bool) string {
	if failed {
		return "FAIL"
	}
	return "PASS"
}
