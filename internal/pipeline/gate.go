package pipeline

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/colvet/colvet/internal/input"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/server"
)

// gate decides, after a stage, whether the problems that it returned end the run. expectedErr is the error of reading
// the exceptions and the golden tables.
type gate interface {
	loaded(ctx context.Context, project *input.Project, expectedErr error) (*input.Project, error)
	observed(project *input.Project, observed *server.Observation) error
}

// strict ends a run on bad input, and keeps one that saw no table from passing.
type strict struct{ req *Request }

func (s strict) loaded(ctx context.Context, project *input.Project, expectedErr error) (*input.Project, error) {
	if expectedErr != nil {
		return project, expectedErr
	}
	isEmpty := len(project.Definitions) == 0 && project.Server == nil
	if s.req.wantsCRDs() && isEmpty && s.refusal(project) == nil {
		return nil, project.NothingFound(ctx, slices.Concat(s.req.Inputs, s.req.Packages))
	}
	return project, cmp.Or(project.Problems...)
}

func (s strict) refusal(project *input.Project) error {
	return model.Refusal(project.Skipped(s.req.selection()))
}

func (s strict) observed(project *input.Project, o *server.Observation) error {
	all := model.Report{Skipped: slices.Concat(project.Skipped(s.req.selection()), o.Skipped)}
	if slices.ContainsFunc(all.Skipped, model.Skip.EndsRun) {
		// The report is written all the same, and the refusal is the error.
		return nil
	}
	if slices.ContainsFunc(o.Skipped, func(skip model.Skip) bool { return skip.Failing }) {
		// That skip fails the run, and says what to do.
		return nil
	}
	var downGroups []string
	for _, skip := range o.Skipped {
		if skip.Kind == model.SkippedGroup {
			downGroups = append(downGroups, skip.Resource)
		}
	}
	known := slices.Concat(o.Known, s.req.Earlier)
	for _, e := range project.Entries {
		if e.Skip != nil && !e.Declares.Empty() {
			known = append(known, e.Declares)
		}
	}
	if err := s.req.selection().Unmatched(known, downGroups); err != nil || len(o.Readings) > 0 {
		return err
	}
	all.Normalize()
	var causes strings.Builder
	for _, skip := range all.Skipped[:min(len(all.Skipped), 10)] {
		causes.WriteString("\n  " + skip.Sentence())
	}
	if slices.ContainsFunc(all.Skipped, func(skip model.Skip) bool { return skip.Cause == model.Unreachable }) {
		return model.NoVerdictf("no table could be read:%s", causes.String())
	}
	return model.Inputf("nothing to check: %s", cmp.Or(causes.String(), s.removed(), "no resource is selected"))
}

// removed names the selected resources of a saved report, or is empty.
func (s strict) removed() string {
	var names []string
	for _, r := range s.req.Earlier {
		if s.req.selection().Has(r) {
			names = append(names, r.String())
		}
	}
	if len(names) == 0 {
		return ""
	}
	return "all that is selected has been removed since the saved report: " + model.Some(slices.Compact(names), 8)
}

// lenient goes on with whatever could be read.
type lenient struct{}

func (lenient) loaded(_ context.Context, project *input.Project, expectedErr error) (*input.Project, error) {
	if expectedErr == nil {
		return project, nil
	}
	with := *project
	with.Problems = append(slices.Clip(project.Problems), expectedErr)
	return &with, nil
}

func (lenient) observed(*input.Project, *server.Observation) error { return nil }
