package pipeline

import (
	"cmp"
	"slices"
	"strings"

	"github.com/colvet/colvet/internal/input"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/server"
)

// gate decides, after a stage, whether the problems that it returned end the run.
type gate interface {
	loaded(project *input.Project, expectedErr error) (*input.Project, error)
	observed(project *input.Project, observed *server.Observation) error
}

// strict ends a run on bad input, and keeps one that saw no table from passing.
type strict struct{ req *Request }

func (s strict) loaded(project *input.Project, expectedErr error) (*input.Project, error) {
	if expectedErr == nil && len(s.req.Inputs) > 0 && len(project.Definitions) == 0 {
		return nil, project.NothingFound(s.req.Inputs)
	}
	return project, cmp.Or(expectedErr, cmp.Or(project.Problems...))
}

func (s strict) observed(project *input.Project, o *server.Observation) error {
	var downGroups []string
	for _, skip := range o.Skipped {
		if skip.Kind == model.SkippedGroup {
			downGroups = append(downGroups, skip.Resource)
		}
	}
	if err := s.req.selection().Unmatched(o.Known, downGroups); err != nil || len(o.Readings) > 0 {
		return err
	}
	all := model.Report{Skipped: slices.Concat(project.Skipped, o.Skipped)}
	all.Normalize()
	var causes strings.Builder
	for _, skip := range all.Skipped[:min(len(all.Skipped), 10)] {
		causes.WriteString("\n  " + skip.Subject() + ": " + skip.Reason)
	}
	if slices.ContainsFunc(all.Skipped, func(skip model.Skip) bool { return skip.Cause == model.Unreachable }) {
		return model.NoVerdictf("no table could be read:%s", causes.String())
	}
	return model.Inputf("nothing to check: %s", cmp.Or(causes.String(), "no resource is selected"))
}

// lenient goes on with whatever could be read.
type lenient struct{}

func (lenient) loaded(project *input.Project, expectedErr error) (*input.Project, error) {
	if expectedErr == nil {
		return project, nil
	}
	with := *project
	with.Problems = append(slices.Clip(project.Problems), expectedErr)
	return &with, nil
}

func (lenient) observed(*input.Project, *server.Observation) error { return nil }
