package rules

import (
	"fmt"
	"slices"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/tables"
)

// BrokenTableID is the rule that says why a table is missing from other commands' output.
const BrokenTableID = "broken-table"

var brokenTable = &Rule{
	ID:      BrokenTableID,
	Level:   model.Error,
	Summary: "The server fails to give a table, or gives one that loses rows or does not match its headers.",
	Why: "`kubectl get` then fails outright, leaves objects out, or prints values under the wrong headers. " +
		"The usual causes are a failing conversion webhook and a hand-written table convertor. " +
		"A convertor must take one object and a list, give each row its `Object`, and hand on the list's continue token and resource version.",
	Bad:       served(row("blue", "5d")),
	Good:      served(row("blue", "Running", "5d")),
	needs:     anything,
	ofObjects: true,
	checkTable: func(p *pass, s *Subject) {
		if !s.hasTable() {
			p.report(diagnostic{
				at:      s.atTable(),
				message: "the server gives no table: " + s.Failure,
				effect:  "kubectl get fails or falls back to NAME and AGE",
				advice:  "check the conversion webhook or the table convertor; the server's log has the cause",
			})
			return
		}
		if cause, message := misfitIn(s.Table); message != "" {
			effect, advice := explain(cause)
			p.report(diagnostic{at: s.atTable(), message: message, effect: effect, advice: advice})
		}
		for _, same := range byCause(s.Faults) {
			message := "the convertor fails on " + same[0].On + ": " + same[0].Text
			if more := len(same) - 1; more > 0 {
				message += "; it also fails in " + model.Count(more, "other call")
			}
			effect, advice := explain(same[0].Cause)
			p.report(diagnostic{at: s.atTable(), message: message, effect: effect, advice: advice})
		}
	},
}

// misfitIn describes the first row that does not match the headers. With no rows, kubectl prints no headers either.
func misfitIn(t model.Table) (tables.Cause, string) {
	for _, r := range t.Rows {
		switch {
		case len(t.Columns) == 0:
			return tables.LosesColumns, "the table has no columns"
		case len(r.Cells) != len(t.Columns):
			return tables.MiscountsCells, fmt.Sprintf("a row has %s for %s", model.Count(len(r.Cells), "cell"), model.Count(len(t.Columns), "column"))
		}
	}
	return "", ""
}

// byCause groups the faults that have one fix.
func byCause(faults []tables.Fault) [][]tables.Fault {
	losesContinue := slices.ContainsFunc(faults, func(f tables.Fault) bool { return f.Cause == tables.LosesContinue })
	var groups [][]tables.Fault
	for _, f := range faults {
		// The fix for the token mends the resource version too.
		if f.Cause == tables.LosesResourceVersion && losesContinue {
			continue
		}
		if i := slices.IndexFunc(groups, func(g []tables.Fault) bool { return g[0].Cause == f.Cause }); i >= 0 {
			groups[i] = append(groups[i], f)
		} else {
			groups = append(groups, []tables.Fault{f})
		}
	}
	return groups
}

func explain(cause tables.Cause) (effect, advice string) {
	const (
		oneCellEach = "make the table convertor give one cell for each column"
		copyMeta    = "copy Continue, ResourceVersion and RemainingItemCount to the table from meta.ListAccessor(object)"
	)
	switch cause {
	case tables.NeedsOptions:
		return "nothing, if it panics only because this test gave it nil options", "set Options: &metav1.TableOptions{} in the test"
	case tables.Hangs:
		return "kubectl get waits until it times out", "make the table from the object alone, with nothing to wait for"
	case tables.HasNoJSON:
		return "kubectl get fails, since the server cannot encode the table", "give a string, a finite number, a bool or nil"
	case tables.LosesRow:
		return "kubectl get leaves objects out, with no warning", "give a row for one object, and for each item of a list"
	case tables.LosesObject:
		return "kubectl get fails with an internal error", "set each row's Object to runtime.RawExtension{Object: item}"
	case tables.LosesColumns:
		return "kubectl get prints blank lines", oneCellEach
	case tables.MiscountsCells:
		return "values are missing, or are under the wrong header", oneCellEach
	case tables.LosesContinue:
		return "kubectl get stops after 500 rows, with no warning", copyMeta
	case tables.LosesResourceVersion:
		return "kubectl get --watch prints every row twice", copyMeta
	case tables.FailsRequest:
		return "kubectl get fails", "have the convertor take both one object and a list; the server's log has the cause"
	}
	// An error and a panic have the same advice.
	return "kubectl get fails, and one such object is enough to fail a whole list",
		"have the convertor take both one object and a list, and print an empty cell for a part that is missing"
}
