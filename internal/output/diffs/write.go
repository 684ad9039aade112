package diffs

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/colvet/colvet/internal/judge/exception"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/output/report"
	"github.com/colvet/colvet/internal/schema/render"
)

// Formats are the writers by name.
var Formats = map[string]func(io.Writer, *Diff, report.Options) error{
	"text": text, "markdown": markdown, "github": asReport("github"),
	"junit": asReport("junit"), "sarif": asReport("sarif"), "codequality": asReport("codequality"),
	"json": func(w io.Writer, d *Diff, _ report.Options) error { return report.JSON(w, d) },
}

func (c Change) subject() string {
	if len(c.Files) == 0 {
		return model.Subject(c.Resource, c.Version)
	}
	return model.Subject(c.Resource, c.Version) + " in " + model.Some(c.Files, 5)
}

func (d *Diff) configSentence(c ConfigChange) string {
	switch {
	case c.Weakens && d.ForbidsExceptions:
		return c.Setting + ": " + c.Detail + " (weakens the check, which is forbidden)"
	case c.Weakens:
		return c.Setting + ": " + c.Detail + " (weakens the check)"
	}
	return c.Setting + ": " + c.Detail
}

const undecidedTitle = "Findings that the base cannot show to be old or new"

func (s Status) words() string { return strings.ReplaceAll(string(s), "-", " ") }

func (c ColumnChange) sentence() string {
	kind := strings.ReplaceAll(string(c.Kind), "-", " ")
	text := strings.TrimSpace(kind+" "+c.Column) + ": " + c.Detail
	if c.FilledBy.Who != "" {
		text += "; filled by " + c.FilledBy.String()
	}
	return text
}

// fillers says who fills each column of a table that is new as a whole, Name aside.
func (c Change) fillers() []string {
	if c.Before != nil || c.After == nil {
		return nil
	}
	var lines []string
	for _, column := range c.After.Columns[min(1, len(c.After.Columns)):] {
		if column.FilledBy.Who != "" {
			lines = append(lines, column.Name+": filled by "+column.FilledBy.String())
		}
	}
	return lines
}

func (k Kind) mark() (string, report.Style) {
	switch k {
	case Added, Revived:
		return "+", report.Green
	case Removed:
		return "-", report.Red
	case Killed:
		return "!", report.Red
	}
	return "~", report.Yellow
}

// view is a table to show, before and after.
type view struct{ title, before, after string }

// views returns the plain table, and the wide one where it tells something more.
func (c Change) views() []view {
	show := func(t *model.Table, wide bool) string {
		if t == nil {
			return ""
		}
		return render.Table(*t, wide)
	}
	plain := view{"kubectl get", show(c.Before, false), show(c.After, false)}
	wide := view{"kubectl get -o wide", show(c.Before, true), show(c.After, true)}
	onlyWideChanged := plain.before == plain.after && wide.before != wide.after
	switch {
	case onlyWideChanged:
		return []view{wide}
	case wide.before != wide.after && (wide.before != plain.before || wide.after != plain.after) &&
		(c.Status != Changed || c.touchesWide()) && c.After != nil:
		return []view{plain, wide}
	}
	return []view{plain}
}

func (c Change) touchesWide() bool {
	for _, change := range c.Columns {
		for _, column := range slices.Concat(c.Before.Columns, c.After.Columns) {
			if column.Wide && (column.Name == change.Column || change.Kind == Reordered) {
				return true
			}
		}
	}
	return false
}

// lines returns the table in the form of a unified diff.
func (v view) lines() []string {
	var lines []string
	add := func(mark, table string) {
		for line := range strings.Lines(table) {
			lines = append(lines, strings.TrimRight(mark+" "+line, " \n"))
		}
	}
	if v.before == v.after {
		add(" ", v.after)
	} else {
		add("-", v.before)
		add("+", v.after)
	}
	return lines
}

func describeException(e *exception.Entry) string {
	text := model.Subject(e.Resource, strings.Join(e.Versions, ",")) + ": " + e.Rule
	if e.Column != "" {
		text += fmt.Sprintf(" on column %q", e.Column)
	}
	return text
}

func (d *Diff) exceptionsTitle() string {
	if d.ForbidsExceptions {
		return "New exceptions, which are forbidden"
	}
	return "New exceptions"
}

func (d *Diff) tally() string {
	counts := map[model.Severity]int{}
	for _, f := range d.Findings {
		counts[f.Severity]++
	}
	line := "no table changed"
	if len(d.Changes) > 0 {
		line = model.Count(len(d.Changes), "table") + " changed"
	}
	line += fmt.Sprintf(" since %s: %s, %s", d.Base, model.Count(counts[model.Error], "new error"),
		model.Count(counts[model.Warning], "new warning"))
	for _, part := range []struct {
		count int
		text  string
	}{
		{d.Killed, model.Count(d.Killed, "column") + " killed"},
		{len(d.Undecided), model.Count(len(d.Undecided), "finding") + " undecided"},
		{len(d.Config), model.Count(len(d.Config), "config change")},
		{len(d.Exceptions), model.Count(len(d.Exceptions), "new exception")},
		{len(d.Fixed), model.Count(len(d.Fixed), "finding") + " fixed"},
		{len(d.Older), model.Count(len(d.Older), "older finding")},
		{d.Inherited - len(d.Older), model.Count(d.Inherited, "older finding") + " not shown"},
	} {
		if part.count > 0 {
			line += ", " + part.text
		}
	}
	return line
}

func text(w io.Writer, d *Diff, opts report.Options) error {
	var b strings.Builder
	for _, c := range d.Changes {
		fmt.Fprintf(&b, "%s: %s\n", opts.Paint(report.Bold, c.subject()), render.Safe(c.title()))
		for _, column := range c.Columns {
			mark, style := column.Kind.mark()
			b.WriteString("  " + opts.Paint(style, report.EscapeCommands(mark+" "+column.sentence())) + "\n")
		}
		for _, line := range c.fillers() {
			b.WriteString("  " + opts.Paint(report.Green, report.EscapeCommands("+ "+line)) + "\n")
		}
		for _, v := range c.views() {
			b.WriteString("\n  " + opts.Paint(report.Faint, v.title) + "\n")
			for _, line := range v.lines() {
				style := map[byte]report.Style{'-': report.Red, '+': report.Green}[(line + " ")[0]]
				b.WriteString("  " + opts.Paint(cmp.Or(style, report.Faint), report.EscapeCommands(line)) + "\n")
			}
		}
		b.WriteString("\n")
	}
	section := func(title string, count int, item func(i int) string) {
		if count > 0 {
			b.WriteString(opts.Paint(report.Bold, title) + "\n")
			for i := range count {
				b.WriteString(item(i))
			}
			b.WriteString("\n")
		}
	}
	section("New findings", min(1, len(d.Findings)), func(int) string { return opts.Findings(d.Findings) })
	section(undecidedTitle, min(1, len(d.Undecided)), func(int) string { return opts.Findings(d.Undecided) })
	section("Config", len(d.Config), func(i int) string { return report.Indented(d.configSentence(d.Config[i]), 0) })
	section(d.exceptionsTitle(), len(d.Exceptions), func(i int) string {
		e := d.Exceptions[i]
		return render.Safe(e.Where()+": "+describeException(e)) + "\n" + report.Indented("reason: "+e.Reason, 4)
	})
	section("Older findings", len(d.Older), func(i int) string { return report.Indented(olderSentence(d.Older[i]), 0) })
	section("Fixed", len(d.Fixed), func(i int) string { return report.Indented(d.Fixed[i].Summary()+" ("+d.Fixed[i].Rule+")", 0) })
	b.WriteString(opts.SkipsAndNotes(&model.Report{Skipped: d.Skipped, Notes: d.Notes}) + report.Indented(report.Fixable(d.Findings), 0))
	fmt.Fprintf(&b, "%s: %s\n", opts.Verdict(d.Failed), render.Safe(d.tally()))
	_, err := io.WriteString(w, b.String())
	return err
}

func (c Change) title() string {
	switch {
	case c.From == "":
		return c.Status.words()
	case len(c.Columns) == 0:
		return c.Status.words() + ", with the same table as " + c.From
	}
	return c.Status.words() + ", compared with " + c.From + ", which kubectl get used before"
}

func olderSentence(f model.Finding) string {
	return fmt.Sprintf("since %s: %s (%s)", f.FirstSeen, f.Summary(), f.Rule)
}
