package colvet

import (
	"cmp"
	"testing"

	"github.com/colvet/colvet/internal/output/gotest"
	"github.com/colvet/colvet/internal/pipeline"
)

// Check calls [Run] and gives t a subtest for each resource and version. Relative paths resolve from the
// package's folder, then upward to the repository's root. go test never caches the result.
func Check(t testing.TB, opts Options) *Report {
	t.Helper()
	gotest.DefeatCache()
	for _, paths := range []*[]string{&opts.Inputs, &opts.Fixtures, &opts.Exceptions, &opts.GoTypes, &opts.HelmValues} {
		*paths = gotest.LocateAll(*paths)
	}
	for _, path := range []*string{&opts.Config, &opts.Snapshots, &opts.Kubeconfig} {
		*path = gotest.Locate(*path)
	}
	opts.Timeout = gotest.Timeout(t, cmp.Or(opts.Timeout, pipeline.DefaultTimeout))
	report, err := Run(t.Context(), opts)
	if report != nil {
		gotest.Tell(t, report)
	}
	if err != nil {
		t.Fatalf("colvet: %s", gotest.Safe(err))
	}
	return report
}
