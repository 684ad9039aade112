package diffs

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/colvet/colvet/internal/judge/exception"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/output/report"
)

// Formats are the writers by name.
var Formats = map[string]func(io.Writer, *Diff, report.Options) error{
	"text": text, "markdown": markdown, "github": github,
	"junit": asReport("junit"), "sarif": asReport("sarif"), "codequality": codeQuality,
	"json": func(w io.Writer, d *Diff, _ report.Options) error { return report.JSON(w, d) },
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

const undecidedTitle = "Findings that may be old or new, since the base does not say"

func (s Status) words() string { return strings.ReplaceAll(string(s), "-", " ") }

// verbs say what the change did, to stand before the column's name.
var verbs = map[Kind]string{
	Added:         "added",
	Removed:       "removed",
	Renamed:       "renamed",
	Reordered:     "reordered",
	Retyped:       "changed the type of",
	Repointed:     "changed the path of",
	ToWide:        "moved",
	ToPlain:       "moved",
	Killed:        "broke",
	Revived:       "fixed",
	FillerChanged: "changed who fills",
	Emptied:       "lost the values of",
}

func (c ColumnChange) title() string { return strings.TrimSpace(verbs[c.Kind] + " " + c.Column) }

func (c ColumnChange) sentence() string {
	text := c.title() + ": " + c.Detail
	switch {
	case c.IsOfFiller():
		text += "; now " + c.FilledBy.String()
	case c.FilledBy.Who != "":
		text += "; " + c.FilledBy.String()
	}
	return text
}

// fillers says who fills each column of a table that is new as a whole, Name and Age aside.
func (c Change) fillers() []string {
	if c.Before != nil || c.After == nil {
		return nil
	}
	var lines []string
	for _, column := range c.After.Columns {
		if column.FilledBy.Who != "" && !column.IsNameOrAge() {
			lines = append(lines, column.Name+": "+column.FilledBy.String())
		}
	}
	return lines
}

func (c ColumnChange) mark() (string, report.Style) {
	switch {
	case c.Kind == Added, c.Kind == Revived:
		return "+", report.Green
	case c.Kind == Removed:
		return "-", report.Red
	case c.Kind == Killed, c.Failing:
		return "!", report.Red
	}
	return "~", report.Yellow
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
	counts, _ := report.CountBySeverity(d.Findings)
	older, _ := report.CountBySeverity(d.Older)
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
		{d.Killed, model.Count(d.Killed, "broken column")},
		{len(d.Undecided), model.Count(len(d.Undecided), "finding") + " that may be old"},
		{len(d.Config), model.Count(len(d.Config), "config change")},
		{len(d.Exceptions), model.Count(len(d.Exceptions), "new exception")},
		{len(d.Fixed), model.Count(len(d.Fixed), "finding") + " fixed"},
		{len(d.Older), fmt.Sprintf("%s (%s, %s)", model.Count(len(d.Older), "older finding"),
			model.Count(older[model.Error], "error"), model.Count(older[model.Warning], "warning"))},
		{d.Inherited - len(d.Older), model.Count(d.Inherited, "older finding") + " not shown"},
	} {
		if part.count > 0 {
			line += ", " + part.text
		}
	}
	return line
}

// nextStep is the end of the last line.
func (d *Diff) nextStep(opts report.Options) string {
	isFailing := func(f model.Finding) bool { return f.Failing }
	// colvet exceptions add is no way out here, since it would accept the base's findings too.
	step := opts.NextStep(d.Findings, d.Skipped, "")
	switch {
	case slices.ContainsFunc(d.Findings, isFailing):
		return step
	case d.Killed > 0:
		return "Next: fix each column marked with !, or add an exception that names it"
	case d.IsForbidden():
		return "Next: undo the new exceptions and weaker settings, and fix their findings"
	case step != "":
		return step
	case len(d.Changes)+len(d.Config)+len(d.Exceptions) > 0:
		return "Next: review the changes above"
	}
	return "Nothing to review"
}

// skipsAndNotes leaves a note that is the same every night to -v.
func (d *Diff) skipsAndNotes() *model.Report {
	return &model.Report{Skipped: d.Skipped, Notes: d.Notes, VerboseNotes: slices.Concat(d.VerboseNotes, d.Head.VerboseNotes)}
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
	return fmt.Sprintf("%s since %s: %s (%s)", f.Severity, f.FirstSeen, f.Summary(), f.Rule)
}
