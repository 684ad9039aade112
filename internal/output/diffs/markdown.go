package diffs

import (
	"fmt"
	"io"
	"strings"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/output/report"
)

func markdown(w io.Writer, d *Diff, opts report.Options) error {
	var config, exceptions, changes, older, fixed []string
	for _, f := range d.Older {
		older = append(older, "- "+report.Prose(olderSentence(f))+"\n")
	}
	for _, c := range d.Config {
		config = append(config, "- "+report.Prose(d.configSentence(c))+"\n")
	}
	for _, e := range d.Exceptions {
		exceptions = append(exceptions, fmt.Sprintf("- %s\n  - Reason: %s\n", report.Prose(describeException(e)), report.Prose(e.Reason)))
	}
	for _, c := range d.Changes {
		changes = append(changes, c.markdown())
	}
	for _, f := range d.Fixed {
		fixed = append(fixed, fmt.Sprintf("- `%s` %s\n", f.Rule, report.Prose(f.Summary())))
	}
	var c report.Comment
	c.Open(fmt.Sprintf("## What `kubectl get` will print\n\n**%s**: %s.\n", report.Options{}.Verdict(d.Failed), report.Prose(d.tally())))
	c.Section("\n### Config\n\n", "config change", config)
	c.Section("\n### New findings\n\n", "new finding", opts.MarkdownFindings(d.Findings))
	c.Section("\n### "+undecidedTitle+"\n\n", "undecided finding", opts.MarkdownFindings(d.Undecided))
	c.Section("\n### "+d.exceptionsTitle()+"\n\n", "exception", exceptions)
	c.Section("", "changed table", changes)
	c.Folded("Older findings", "older finding", older)
	c.Folded("Fixed", "fixed finding", fixed)
	c.Folded("Skips and notes", "note", report.MarkdownSkipsAndNotes(&model.Report{Skipped: d.Skipped, Notes: d.Notes}))
	_, err := c.WriteTo(w)
	return err
}

func (c Change) markdown() string {
	var b strings.Builder
	fmt.Fprintf(&b, "\n### %s: %s\n", report.Prose(c.subject()), report.Prose(c.title()))
	if len(c.Columns)+len(c.fillers()) > 0 {
		b.WriteString("\n")
	}
	for _, line := range c.fillers() {
		b.WriteString("- " + report.Prose(line) + "\n")
	}
	for _, column := range c.Columns {
		b.WriteString("- " + report.Prose(column.sentence()) + "\n")
	}
	for _, v := range c.views() {
		fmt.Fprintf(&b, "\n`%s`\n\n%s", v.title, report.Fenced("diff", strings.Join(v.lines(), "\n")))
	}
	return b.String()
}
