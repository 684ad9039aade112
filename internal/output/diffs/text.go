package diffs

import (
	"fmt"
	"io"
	"strings"

	"github.com/colvet/colvet/internal/judge/exception"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/output/report"
	"github.com/colvet/colvet/internal/schema/render"
)

// text writes the diff for a person at a terminal, who sees its end first. So what is new, and what fails, comes last.
func text(w io.Writer, d *Diff, opts report.Options) error {
	var b strings.Builder
	paragraph := func(body string) {
		if body != "" {
			b.WriteString(body + "\n")
		}
	}
	section := func(title, body string) {
		if body != "" {
			paragraph(opts.Paint(report.Bold, title) + "\n" + body)
		}
	}
	section(d.summaryTitle(), report.Indented(strings.Join(d.summary(), "\n"), 0))
	section(fallsTitle, each(d.FellToDefault, Fall.text))
	paragraph(opts.Notes(d.skipsAndNotes()) + opts.Skips(d.Skipped, false))
	section("Older findings", olderText(d.Older, opts))
	section("Fixed", each(d.Fixed, fixedText))
	for _, s := range sharedChanges(d.Changes) {
		paragraph(s.text(opts))
	}
	section("Config", each(d.Config, func(c ConfigChange) string { return report.Indented(d.configSentence(c), 0) }))
	section(d.exceptionsTitle(), each(d.Exceptions, exceptionText))
	section(undecidedTitle, opts.Findings(d.Undecided))
	section("New findings", opts.Findings(d.Findings))
	paragraph(opts.Skips(d.Skipped, true))
	b.WriteString(opts.LastLine(d.Failed, d.tally(), d.nextStep(opts)))
	_, err := io.WriteString(w, b.String())
	return err
}

func each[T any](items []T, text func(T) string) string {
	var b strings.Builder
	for _, item := range items {
		b.WriteString(text(item))
	}
	return b.String()
}

func (f Fall) text() string { return report.Indented(f.sentence(), 0) + report.Indented(f.excuse(), 4) }

func fixedText(f model.Finding) string { return report.Indented(f.Summary()+" ("+f.Rule+")", 0) }

func exceptionText(e *exception.Entry) string {
	return report.Indented(render.Safe(e.Where()+": "+describeException(e)), 0) + report.Indented("reason: "+e.Reason, 4)
}

func olderText(older []model.Finding, opts report.Options) string {
	line := func(f model.Finding) string { return report.Indented(olderSentence(f), 0) }
	return each(report.ByUrgency(older), func(ofRule []model.Finding) string {
		if opts.Folds(ofRule) {
			return line(ofRule[0]) + report.Indented(report.MoreLikeIt(ofRule), 4)
		}
		return each(ofRule, line)
	})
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
			add(styleOf(line), line)
		}
	}
	return b.String()
}

func styleOf(diffLine string) report.Style {
	switch {
	case strings.HasPrefix(diffLine, "-"):
		return report.Red
	case strings.HasPrefix(diffLine, "+"):
		return report.Green
	}
	return report.Faint
}
