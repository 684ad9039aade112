package diffs

import (
	"fmt"
	"io"
	"strings"

	"github.com/colvet/colvet/internal/output/report"
)

func markdown(w io.Writer, d *Diff, opts report.Options) error {
	var summary, falls, config, exceptions, changes, older, fixed []string
	for _, f := range d.Older {
		older = append(older, "- "+report.Prose(olderSentence(f))+"\n")
	}
	for _, c := range d.Config {
		config = append(config, "- "+report.Prose(d.configSentence(c))+"\n")
	}
	for _, e := range d.Exceptions {
		exceptions = append(exceptions, fmt.Sprintf("- %s\n  - Reason: %s\n", report.Prose(describeException(e)), report.Prose(e.Reason)))
	}
	for _, shared := range sharedChanges(d.Changes) {
		changes = append(changes, shared.markdown())
	}
	for _, line := range d.summary() {
		summary = append(summary, "- "+report.Prose(line)+"\n")
	}
	for _, f := range d.FellToDefault {
		falls = append(falls, fmt.Sprintf("- %s\n  - %s\n", report.Prose(f.sentence()), report.Prose(f.excuse())))
	}
	for _, f := range d.Fixed {
		fixed = append(fixed, fmt.Sprintf("- `%s` %s\n", f.Rule, report.Prose(f.Summary())))
	}
	var c report.Comment
	c.Open(fmt.Sprintf("## What `kubectl get` will print\n\n**%s**: %s.\n", report.Verdict(d.Failed), report.Prose(d.tally())))
	c.Section("\n### "+report.Prose(d.summaryTitle())+"\n\n", "summary line", summary)
	c.Section("\n### "+fallsTitle+"\n\n", "default table", falls)
	c.Section("\n### Config\n\n", "config change", config)
	c.Section("\n### New findings\n\n", "new finding", opts.MarkdownFindings(d.Findings))
	c.Section("\n### "+undecidedTitle+"\n\n", "undecided finding", opts.MarkdownFindings(d.Undecided))
	c.Section("\n### "+d.exceptionsTitle()+"\n\n", "exception", exceptions)
	c.Section("", "changed table", changes)
	c.Folded("Older findings", "older finding", older)
	c.Folded("Fixed", "fixed finding", fixed)
	c.Folded("Skips and notes", "note", opts.MarkdownSkipsAndNotes(d.skipsAndNotes()))
	_, err := c.WriteTo(w)
	return err
}

func (s shared) markdown() string {
	var b strings.Builder
	for _, h := range s.headings() {
		fmt.Fprintf(&b, "\n### %s: %s\n", report.Prose(h.subject()), report.Prose(h.title))
	}
	c := s[0]
	if len(c.Columns)+len(c.fillers()) > 0 {
		b.WriteString("\n")
	}
	for _, line := range c.fillers() {
		b.WriteString("- " + report.Prose(line) + "\n")
	}
	for _, column := range c.Columns {
		b.WriteString("- " + report.Prose(column.sentence()) + "\n")
		if column.RemovedWrite != "" {
			b.WriteString(report.Indented(report.Fenced("diff", "- "+column.RemovedWrite), 2))
		}
	}
	for _, v := range c.views() {
		fmt.Fprintf(&b, "\n`%s`\n\n%s", v.title, report.Fenced("diff", strings.Join(v.lines(), "\n")))
	}
	return b.String()
}
