package diffs

import (
	"io"
	"slices"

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
