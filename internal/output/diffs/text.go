package diffs

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/colvet/colvet/internal/output/report"
	"github.com/colvet/colvet/internal/schema/render"
)

func text(w io.Writer, d *Diff, opts report.Options) error {
	var b strings.Builder
	section := func(title string, count int, item func(i int) string) {
		if count > 0 {
			b.WriteString(opts.Paint(report.Bold, title) + "\n")
			for i := range count {
				b.WriteString(item(i))
			}
			b.WriteString("\n")
		}
	}
	summary := d.summary()
	section(d.summaryTitle(), len(summary), func(i int) string { return report.Indented(summary[i], 0) })
	section(fallsTitle, len(d.FellToDefault), func(i int) string {
		return report.Indented(d.FellToDefault[i].sentence(), 0) + report.Indented(d.FellToDefault[i].excuse(), 4)
	})
	for _, s := range sharedChanges(d.Changes) {
		b.WriteString(s.text(opts) + "\n")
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
	b.WriteString(opts.SkipsAndNotes(d.skipsAndNotes(opts)) + report.Indented(report.Fixable(d.Findings), 0))
	fmt.Fprintf(&b, "%s: %s\n", opts.Verdict(d.Failed), render.Safe(d.tally()))
	_, err := io.WriteString(w, b.String())
	return err
}

func (s shared) text(opts report.Options) string {
	var b strings.Builder
	add := func(style report.Style, line string) {
		b.WriteString("  " + opts.Paint(style, report.EscapeCommands(line)) + "\n")
	}
	for _, h := range s.headings() {
		fmt.Fprintf(&b, "%s: %s\n", opts.Paint(report.Bold, h.subject()), render.Safe(h.title))
	}
	c := s[0]
	for _, column := range c.Columns {
		mark, style := column.mark()
		add(style, mark+" "+column.sentence())
		if column.RemovedWrite != "" {
			add(report.Faint, fmt.Sprintf("    %d | %s", column.FilledBefore.Line, column.RemovedWrite))
		}
	}
	for _, line := range c.fillers() {
		add(report.Green, "+ "+line)
	}
	for _, v := range c.views() {
		b.WriteString("\n")
		add(report.Faint, v.title)
		for _, line := range v.lines() {
			style := map[byte]report.Style{'-': report.Red, '+': report.Green}[(line + " ")[0]]
			add(cmp.Or(style, report.Faint), line)
		}
	}
	return b.String()
}
