package scaffold

import (
	"context"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/colvet/colvet/internal/pipeline"
)

const samples = "config/samples"

// samplesAreSound reports whether the samples bring no failure that a bare check lacks.
func samplesAreSound(ctx context.Context) bool {
	bare, with := failuresOf(ctx, pipeline.Options{}), failuresOf(ctx, pipeline.Options{Fixtures: []string{samples}})
	return with != nil && bare.IsSuperset(with)
}

// failuresOf returns nil if there is no report.
func failuresOf(ctx context.Context, opts pipeline.Options) sets.Set[string] {
	req, err := pipeline.Resolve(opts)
	if err != nil {
		return nil
	}
	ctx, cancel := req.WithTimeout(ctx)
	defer cancel()
	result, err := pipeline.Run(ctx, req)
	if err != nil {
		return nil
	}
	failures := sets.New[string]()
	for _, f := range result.Report.Findings {
		if f.Failing {
			failures.Insert(f.Rule + " " + f.Subject() + " " + f.Column)
		}
	}
	for _, skip := range result.Report.Skipped {
		if skip.Failing {
			failures.Insert(skip.Sentence())
		}
	}
	return failures
}
