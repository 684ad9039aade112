package report

import (
	"fmt"
	"io"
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

// MarkdownFinding returns a finding as a list item.
func (o Options) MarkdownFinding(f model.Finding) string {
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
	if copies := alsoIn(f, false); copies != "" {
		item += "  - " + Prose(copies) + "\n"
	}
	return item
}

func markdown(w io.Writer, r *model.Report, opts Options) error {
	var b, excepted, tables strings.Builder
	fmt.Fprintf(&b, "## colvet: %s\n\n%s.\n\n", verdict(r.Failed()), Prose(tally(r)))
	for _, f := range r.Findings {
		if f.Excepted {
			excepted.WriteString(opts.MarkdownFinding(f))
		} else {
			b.WriteString(opts.MarkdownFinding(f))
		}
	}
	b.WriteString(MarkdownSkipsAndNotes(r))
	for _, t := range r.Resources {
		fmt.Fprintf(&tables, "**%s**\n\n%s\n", Prose(t.Subject()), Fenced("text", render.Table(t, true)))
	}
	b.WriteString(Folded("Excepted findings", excepted.String()) + Folded("Tables, with -o wide", tables.String()))
	_, err := io.WriteString(w, b.String())
	return err
}

// MarkdownSkipsAndNotes returns the skips and the notes as list items.
func MarkdownSkipsAndNotes(r *model.Report) string {
	var b strings.Builder
	for _, s := range r.Skipped {
		fmt.Fprintf(&b, "- %s %s\n", s.Label(), Prose(s.Sentence()))
	}
	for _, note := range r.Notes {
		fmt.Fprintf(&b, "- note: %s\n", Prose(note))
	}
	return b.String()
}

// Folded returns Markdown inside a section that starts closed, or nothing if there is none.
func Folded(title, body string) string {
	if body == "" {
		return ""
	}
	return fmt.Sprintf("\n<details><summary>%s</summary>\n\n%s\n\n</details>\n", title, strings.TrimSpace(body))
}
