package gotest

import (
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/output/report"
	"github.com/colvet/colvet/internal/schema/render"
)

// outcome is all that a report says of one resource and version.
type outcome struct{ log, failure, skip string }

// Tell gives t a subtest for each resource and version. One that has no subtests, as Ginkgo's, fails once
// with every finding.
func Tell(t testing.TB, r *model.Report) {
	t.Helper()
	for _, note := range r.NotesToShow(testing.Verbose()) {
		t.Logf("note: %s", render.Safe(note))
	}
	outcomes := outcomesOf(r)
	parent, hasSubtests := t.(*testing.T)
	var failures strings.Builder
	for _, subject := range slices.Sorted(maps.Keys(outcomes)) {
		o := outcomes[subject]
		if !hasSubtests {
			t.Logf("%s\n%s%s", render.Safe(subject), o.log, o.skip)
			failures.WriteString(o.failure)
			continue
		}
		parent.Run(subject, func(t *testing.T) {
			t.Helper()
			t.Logf("\n%s", o.log)
			if o.failure != "" {
				t.Errorf("\n%s%s", o.failure, o.skip)
			} else if o.skip != "" {
				t.Skip(o.skip)
			}
		})
	}
	if failures.Len() > 0 {
		t.Errorf("%s", failures.String())
	}
}

func outcomesOf(r *model.Report) map[string]*outcome {
	outcomes := map[string]*outcome{}
	of := func(subject string) *outcome {
		if outcomes[subject] == nil {
			outcomes[subject] = &outcome{}
		}
		return outcomes[subject]
	}
	for _, table := range report.ReadTables(r) {
		of(table.Subject()).log += render.Table(table, false)
	}
	for _, f := range r.Findings {
		if text := (report.Options{}).Finding(f); f.Failing {
			of(f.Subject()).failure += text
		} else {
			of(f.Subject()).log += text
		}
	}
	for _, s := range r.Skipped {
		if text := (report.Options{}).AllSkips([]model.Skip{s}); s.Failing {
			of(s.Subject()).failure += text
		} else {
			of(s.Subject()).skip += text
		}
	}
	return outcomes
}

// Safe returns an error's text with nothing in it that would act on a terminal or a CI runner.
func Safe(err error) string { return strings.TrimSpace(report.Indented(err.Error(), 0)) }

// Timeout shortens a time limit to the test's deadline. Ending first gives the cause in place of go test's stack dump.
func Timeout(t testing.TB, limit time.Duration) time.Duration {
	if limited, ok := t.(interface{ Deadline() (time.Time, bool) }); ok {
		if deadline, ok := limited.Deadline(); ok {
			return min(limit, (time.Until(deadline) * 9 / 10).Round(time.Millisecond))
		}
	}
	return limit
}
