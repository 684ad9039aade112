package colvet_test

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"

	"github.com/colvet/colvet"
)

func TestParallelRunsAgreeAndLeakNothing(t *testing.T) {
	for plane, count := range map[string]int{"embedded": 8, "envtest": 2} {
		t.Run(plane, func(t *testing.T) {
			temp := t.TempDir()
			t.Setenv("TMPDIR", temp)
			defer goleak.VerifyNone(t, goleak.IgnoreCurrent())
			reports := make([]*colvet.Report, count)
			var runs sync.WaitGroup
			for i := range reports {
				runs.Go(func() {
					var err error
					reports[i], err = colvet.Run(t.Context(), colvet.Options{
						Plane: plane, Inputs: []string{"testdata/cases", "examples/operator/config"}, Fixtures: []string{"examples/operator/config/samples"},
					})
					assert.NoError(t, err)
				})
			}
			runs.Wait()

			require.NotNil(t, reports[0])
			assert.True(t, reports[0].Failed())
			for _, report := range reports[1:] {
				assert.Equal(t, reports[0], report)
			}
			left, err := os.ReadDir(temp)
			require.NoError(t, err)
			assert.Empty(t, left)
		})
	}
}

func TestErrorsAreClassified(t *testing.T) {
	_, err := colvet.Run(t.Context(), colvet.Options{Inputs: []string{"absent.yaml"}})
	require.ErrorIs(t, err, colvet.ErrInput)
	require.ErrorIs(t, err, os.ErrNotExist)

	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err = colvet.Run(ctx, colvet.Options{Inputs: []string{"testdata/cases"}})
	require.ErrorIs(t, err, colvet.ErrNoVerdict)
}

func TestLibraryIsQuiet(t *testing.T) {
	flag.VisitAll(func(f *flag.Flag) {
		// controller-runtime registers kubeconfig in every program that uses envtest.
		assert.True(t, strings.HasPrefix(f.Name, "test.") || f.Name == "kubeconfig", "flag %s is registered", f.Name)
	})
	var stderr strings.Builder
	child := exec.Command(os.Args[0], "-test.run=^ExampleRun$")
	child.Stderr = &stderr
	output, err := child.Output()

	require.NoError(t, err)
	assert.True(t, strings.HasPrefix(string(output), "PASS\n"), "%s", output)
	assert.Empty(t, stderr.String())
}

func TestCheck(t *testing.T) {
	t.Chdir(t.TempDir())
	report := colvet.Check(t, colvet.Options{Config: "examples/operator/.colvet.yaml"})

	assert.Len(t, report.Resources, 3)
}

// recorder is a testing.TB with no subtests.
type recorder struct {
	testing.TB
	failures []string
}

func (r *recorder) Errorf(format string, args ...any) {
	r.failures = append(r.failures, fmt.Sprintf(format, args...))
}

func TestCheckFailsOnceWithoutSubtests(t *testing.T) {
	r := &recorder{TB: t}
	colvet.Check(r, colvet.Options{Inputs: []string{"testdata/cases/moved-field.yaml", "testdata/cases/no-columns.yaml"}})

	require.Len(t, r.failures, 1)
	assert.Contains(t, r.failures[0], "(dead-path)")
	assert.Contains(t, r.failures[0], "(default-columns)")
}
