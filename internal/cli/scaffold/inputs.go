package scaffold

import (
	"context"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/colvet/colvet/internal/pipeline"
	"github.com/colvet/colvet/internal/sys/repo"
)

const samples = "config/samples"

// chooseInputs returns the most that a config can name without bringing a failure that a bare check lacks, and
// says what it left out.
func chooseInputs(ctx context.Context) (inputs, fixtures []string, leftOut string) {
	bare := run(ctx, pipeline.Options{})
	if bare == nil || bare.Project.Survey == nil || len(bare.Project.Definitions) == 0 {
		return nil, nil, ", with no inputs: no CRD of the project's own was found, so each run will look again"
	}
	isNoWorse := func(opts pipeline.Options) bool {
		result := run(ctx, opts)
		return result != nil && failuresOf(bare).IsSuperset(failuresOf(result)) && resourcesOf(result).IsSuperset(resourcesOf(bare))
	}
	leftOut = ", with no inputs: naming the files would change the verdict, so each run will find them again"
	for _, withCopies := range []bool{true, false} {
		if named := bare.Project.Survey.Inputs(withCopies); isNoWorse(pipeline.Options{Inputs: named}) {
			inputs, leftOut = named, ""
			if !withCopies {
				leftOut = ", without the shipped copies, which would fail the check"
			}
			break
		}
	}
	switch {
	case !repo.Exists(samples):
	case isNoWorse(pipeline.Options{Inputs: inputs, Fixtures: []string{samples}}):
		fixtures = []string{samples}
	default:
		leftOut += "; the samples would fail the check, as colvet check --fixtures " + samples + " shows"
	}
	return inputs, fixtures, leftOut
}

// run returns nil if there is no report.
func run(ctx context.Context, opts pipeline.Options) *pipeline.Result {
	req, err := pipeline.Resolve(opts)
	if err != nil {
		return nil
	}
	ctx, cancel := req.WithTimeout(ctx)
	defer cancel()
	result, _ := pipeline.Run(ctx, req)
	return result
}

func failuresOf(result *pipeline.Result) sets.Set[string] {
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

func resourcesOf(result *pipeline.Result) sets.Set[string] {
	resources := sets.New[string]()
	for _, t := range result.Report.Resources {
		resources.Insert(t.Resource)
	}
	return resources
}
