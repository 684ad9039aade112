package report

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/render"
)

// markupEscaper also stops @mentions, #references and :emoji: in a comment.
var markupEscaper = strings.NewReplacer(
	`\`, `\\`, "`", "\\`", "*", `\*`, "_", `\_`, "[", `\[`, "]", `\]`, "|", `\|`, "~", `\~`, "$", `\$`,
	"<", "&lt;", ">", "&gt;", "&", "&amp;", "@", "@<!-- -->", "#", `\#`, "://", ":<!-- -->//",
)

// Prose returns text as Markdown that shows just that text, on one line.
func Prose(text string) string {
	return markupEscaper.Replace(render.Safe(strings.ReplaceAll(text, "\n", " ")))
}

// Fenced returns text as a code block that nothing in it can close.
func Fenced(language, text string) string {
	fence := "```"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	return fence + language + "\n" + Indented(text, 0) + fence + "\n"
}

func (o Options) markdownFinding(f model.Finding) string {
	level := "**" + string(f.Severity) + "**"
	if f.Excepted {
		level = "excepted"
	}
	item := fmt.Sprintf("- %s `%s` %s", level, f.Rule, Prose(f.Summary()))
	if path, ok := o.repoPath(f.File); ok {
		f.File = path
	}
	if f.File != "" {
		item += " (" + Prose(f.Where()) + ")"
	}
	if f.Excepted {
		return item + "\n  - Reason: " + Prose(f.Reason) + "\n"
	}
	first, rest, _ := strings.Cut(f.Fix, "\n")
	item += "\n  - Users see: " + Prose(f.Effect) + "\n  - Fix: " + Prose(first) + "\n"
	if rest != "" {
		item += Indented(Fenced("", rest), 4)
	}
	for _, fix := range f.Fixes {
		item += o.fixAsDiff(fix)
	}
	if copies := alsoIn(f, false); copies != "" {
		item += "  - " + Prose(copies) + "\n"
	}
	return item
}

// fixAsDiff shows a fix's edits to the first file that it changes, which is the true source.
func (o Options) fixAsDiff(fix model.Fix) string {
	var lines strings.Builder
	for _, e := range fix.Edits {
		if e.File != fix.Edits[0].File {
			break
		}
		path, _ := o.repoPath(e.File)
		fmt.Fprintf(&lines, "@@ %s:%d @@\n", path, e.Line)
		lines.WriteString(marked("-", e.Old) + marked("+", e.New))
	}
	command := "colvet fix"
	if !fix.Safe {
		command += " --unsafe"
	}
	return fmt.Sprintf("  - `%s`: %s\n", command, Prose(fix.Title)) + Indented(Fenced("diff", lines.String()), 4)
}

// marked starts each line with the mark of one side of a diff.
func marked(mark, text string) string {
	var b strings.Builder
	for line := range strings.Lines(text) {
		b.WriteString(mark + strings.TrimRight(line, "\r\n") + "\n")
	}
	return b.String()
}

// MarkdownFindings returns findings as list items, the failing ones first.
func (o Options) MarkdownFindings(findings []model.Finding) []string {
	var failing, others []string
	for _, f := range findings {
		if f.Failing {
			failing = append(failing, o.markdownFinding(f))
		} else {
			others = append(others, o.markdownFinding(f))
		}
	}
	return append(failing, others...)
}

func markdown(w io.Writer, r *model.Report, opts Options) error {
	var c Comment
	c.Open(fmt.Sprintf("## colvet: %s\n\n%s.\n\n", Verdict(r.Failed()), Prose(tally(r))))
	if counts := countsByGroup(r.Findings); counts != "" {
		c.Open(Fenced("text", counts) + "\n")
	}
	isExcepted := func(f model.Finding) bool { return f.Excepted }
	c.Section("", "finding", opts.MarkdownFindings(slices.DeleteFunc(slices.Clone(r.Findings), isExcepted)))
	c.Section("", "note", opts.MarkdownSkipsAndNotes(r))
	c.Folded("Excepted findings", "excepted finding",
		opts.MarkdownFindings(slices.DeleteFunc(slices.Clone(r.Findings), func(f model.Finding) bool { return !f.Excepted })))
	var tables []string
	for _, t := range ReadTables(r) {
		tables = append(tables, fmt.Sprintf("**%s**\n\n%s\n", Prose(t.Subject()), Fenced("text", render.Table(t, true))))
	}
	c.Folded("Tables, with -o wide", "table", tables)
	_, err := c.WriteTo(w)
	return err
}

// MarkdownSkipsAndNotes returns the skips and the notes as list items.
func (o Options) MarkdownSkipsAndNotes(r *model.Report) []string {
	var items []string
	for _, s := range r.Skipped {
		items = append(items, fmt.Sprintf("- %s %s\n", s.Label(), Prose(s.Sentence())))
	}
	for _, note := range r.NotesToShow(o.Verbose) {
		items = append(items, fmt.Sprintf("- note: %s\n", Prose(note)))
	}
	return items
}
