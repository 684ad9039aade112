package colvet

import (
	"cmp"
	"context"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/pipeline"
)

// The parts of a report. They encode as the JSON report does.
type (
	// Report is the result of a run. Its Failed method gives the verdict.
	Report = model.Report
	// Table is what the server gave for one version of one resource.
	Table = model.Table
	// Column is a served column.
	Column = model.Column
	// FilledBy says who fills a column.
	FilledBy = model.FilledBy
	// From is "crd", "markers" or "code".
	From = model.From
	// Who is "server", "user", "controller", "nobody" or "unknown".
	Who = model.Who
	// Row is one object's cells.
	Row = model.Row
	// Origin is "fixture", "generated" or "server".
	Origin = model.Origin
	// Finding is one fault, with the place to fix it.
	Finding = model.Finding
	// Position is a file and a line.
	Position = model.Position
	// Severity is "error" or "warning".
	Severity = model.Severity
	// Skip is a resource, an API group or an input that got no verdict.
	Skip = model.Skip
	// List is a list in a finding. It is a plain slice.
	List[T any] = []T
	// FindingData holds the values that a finding's message is made from.
	FindingData = model.FindingData
	// Fix is what colvet fix would do about a finding.
	Fix = model.Fix
	// Edit is one replacement of text that a fix makes.
	Edit = model.Edit
	// SkipKind is "resource", "group" or "input".
	SkipKind = model.SkipKind
	// Cause is why something was skipped.
	Cause = model.Cause
	// Input is a file or document that may declare a resource.
	Input = model.Input
	// Outcome is what became of an input.
	Outcome = model.Outcome
)

// Every error from [Run] matches one of these with errors.Is.
var (
	// ErrInput means bad options, config or input, or nothing to check.
	ErrInput = model.ErrInput
	// ErrNoVerdict means that the server did not boot, could not be reached, or timed out.
	ErrNoVerdict = model.ErrNoVerdict
)

// Run checks the tables and returns the report. Findings are no error: ask [Report.Failed]. When Run returns,
// all that it started has been stopped. It edits no file, and is safe to call in parallel.
//
// If a server would refuse some CRDs, Run returns an error that lists them, and the report on the others.
func Run(ctx context.Context, opts Options) (*Report, error) {
	req, err := pipeline.Resolve(pipeline.Options(opts))
	if err != nil {
		return nil, err
	}
	ctx, cancel := req.WithTimeout(ctx)
	defer cancel()
	result, err := pipeline.Run(ctx, req)
	if err != nil {
		return nil, err
	}
	report, err := result.ReportWithFixes(ctx)
	return report, cmp.Or(err, result.Refusal())
}
