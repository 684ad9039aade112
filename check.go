package colvet

import (
	"testing"

	"github.com/colvet/colvet/internal/output/gotest"
)

// Check calls [Run] and gives t a subtest for each resource and version. Relative paths resolve from the
// package's folder, then upward to the repository's root. go test never caches the result.
func Check(t testing.TB, opts Options) *Report {
	t.Helper()
	gotest.DefeatCache()
	for _, paths := range []*[]string{&opts.Inputs, &opts.Fixtures, &opts.Exceptions, &opts.GoTypes, &opts.HelmValues} {
		*paths = gotest.LocateAll(*paths)
	}
	opts.Config, opts.Snapshots = gotest.Locate(opts.Config), gotest.Locate(opts.Snapshots)
	report, err := Run(t.Context(), opts)
	if err != nil {
		t.Fatalf("colvet: %v", err)
	}
	gotest.Tell(t, report)
	return report
}
