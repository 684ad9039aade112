package diffs

import (
	"io"
	"slices"
	"strings"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/output/report"
)

// asReport writes what the change brings in as a report of its own, in a format for tools.
func asReport(format string) func(io.Writer, *Diff, report.Options) error {
	return func(w io.Writer, d *Diff, opts report.Options) error {
		r := *d.Head
		r.Findings = slices.Concat(d.Findings, d.Undecided)
		for i := range d.Undecided {
			r.Findings[len(d.Findings)+i].Failing = false
		}
		if d.Failed && !r.Failed() {
			// A tool that reads only this must not see a pass.
			r.Skipped = append(slices.Clip(r.Skipped), model.Skip{Resource: "colvet diff", Reason: d.tally(), Failing: true})
		}
		return report.Formats[format](w, &r, opts)
	}
}

// codeQuality writes all findings of the head. GitLab compares them with the target branch's, and calls a missing one fixed.
func codeQuality(w io.Writer, d *Diff, opts report.Options) error {
	return report.Formats["codequality"](w, d.Head, opts)
}

// github also annotates each change of filler that no new finding tells of.
func github(w io.Writer, d *Diff, opts report.Options) error {
	var b strings.Builder
	for _, s := range sharedChanges(d.Changes) {
		for _, column := range s[0].Columns {
			isReported := slices.ContainsFunc(d.Findings, func(f model.Finding) bool {
				return f.Resource == s[0].Resource && f.Column == column.Column && f.Failing
			})
			if !column.showsInTable() && !isReported {
				b.WriteString(opts.Annotation(column.level(), column.title(), column.Touched, 0, s.headings()[0].subject()+": "+column.sentence()))
			}
		}
	}
	if _, err := io.WriteString(w, b.String()); err != nil {
		return err
	}
	return asReport("github")(w, d, opts)
}

func (c ColumnChange) level() string {
	switch {
	case c.Failing:
		return "error"
	case c.FilledBefore.Who == model.ByController && c.Kind != Killed:
		return "warning"
	}
	return "notice"
}
