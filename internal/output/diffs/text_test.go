package diffs

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/colvet/colvet/internal/judge/exception"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/output/report"
)

func written(t *testing.T, format string, d Diff, opts report.Options) string {
	t.Helper()
	d.Base = "main"
	d.Head = &model.Report{}
	var out strings.Builder
	require.NoError(t, Formats[format](&out, &d, opts))
	return out.String()
}

func tableOf(columns ...model.Column) *model.Table {
	return &model.Table{Columns: append([]model.Column{{Name: "Name"}}, columns...)}
}

func addsPhase(version string) Change {
	phase := model.Column{Name: "Phase", JSONPath: ".status.phase", FilledBy: model.FilledBy{Who: model.ByUnknown, Reason: "no controller"}}
	return Change{
		Resource: "ovens", Version: version, Status: Changed, Before: tableOf(), After: tableOf(phase),
		Columns: []ColumnChange{{Kind: Added, Column: "Phase", Detail: "string", FilledBy: phase.FilledBy}},
	}
}

func TestVersionsShareAChange(t *testing.T) {
	assert.Equal(t, `ovens/v1, v2: changed
  + added Phase: string; not known to be filled: no controller

  kubectl get
  - NAME
  + NAME   PHASE

PASS: 2 tables changed since main: 0 new errors, 0 new warnings. Next: review the changes above
`, written(t, "text", Diff{Changes: []Change{addsPhase("v1"), addsPhase("v2")}}, report.Options{}))
}

func TestWideTableShowsOnlyIfItTellsMore(t *testing.T) {
	wide := model.Column{Name: "Mode", Wide: true}
	onlyWide := Change{Status: Changed, Before: tableOf(), After: tableOf(wide), Columns: []ColumnChange{{Kind: Added, Column: "Mode"}}}
	onlyPlain := addsPhase("v1")
	onlyPlain.Before.Columns = append(onlyPlain.Before.Columns, wide)
	onlyPlain.After.Columns = append(onlyPlain.After.Columns, wide)
	titles := func(c Change) (all []string) {
		for _, v := range c.views() {
			all = append(all, v.title)
		}
		return all
	}
	assert.Equal(t, []string{"kubectl get -o wide"}, titles(onlyWide))
	assert.Equal(t, []string{"kubectl get"}, titles(onlyPlain))
	assert.Equal(t, []string{"kubectl get", "kubectl get -o wide"}, titles(Change{Status: NewResource, After: tableOf(wide)}))
}

func TestOlderWarningsFoldAndNewFindingsComeLast(t *testing.T) {
	old := model.Finding{Rule: "missing-age", Severity: model.Warning, Resource: "ovens", FirstSeen: "2026-01-01"}
	d := Diff{
		Older: []model.Finding{old, old, old}, Inherited: 3, Failed: true,
		Findings: []model.Finding{{Rule: "dead-path", Severity: model.Error, Failing: true}},
	}
	assert.Regexp(t, `(?s)^Older findings\nwarning since 2026-01-01[^\n]*\n +3 such warnings.*\nNew findings\n.*Next: fix the findings above\n$`,
		written(t, "text", d, report.Options{}))
	assert.Equal(t, 3, strings.Count(written(t, "text", d, report.Options{Verbose: true}), "warning since"))
}

func TestAFailureWithNoFindingIsExplained(t *testing.T) {
	broken := Diff{Failed: true, Killed: 1}
	forbidden := Diff{Failed: true, ForbidsExceptions: true, Exceptions: []*exception.Entry{{}}}

	assert.Contains(t, written(t, "text", broken, report.Options{}), "1 broken column. Next: fix each column marked with !")
	assert.Contains(t, written(t, "text", forbidden, report.Options{}), "Next: undo the new exceptions")
	assert.Contains(t, written(t, "junit", broken, report.Options{}), `failures="1"`)
}
