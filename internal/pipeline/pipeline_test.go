package pipeline

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/sys/filetest"
)

const twoCRDs = "-- crds/grill.yaml --\nCRD Grill\n-- crds/oven.yaml --\nCRD Oven .status.Phase\n"

func TestRunGoesFromFilesToAReport(t *testing.T) {
	filetest.Enter(t, twoCRDs)
	result, err := Run(t.Context(), resolve(t, Options{}))
	require.NoError(t, err)
	assert.Len(t, result.Report.Resources, 2)

	report, err := result.ReportWithFixes(t.Context())
	require.NoError(t, err)
	require.Len(t, report.Findings, 1)
	assert.Equal(t, "dead-path", report.Findings[0].Rule)
	assert.Equal(t, "ovens.example.com", report.Findings[0].Resource)
	assert.Len(t, report.Findings[0].Fixes, 1)
	assert.Empty(t, result.Report.Findings[0].Fixes, "the fixes go into a copy")
}

func TestBadInputEndsOnlyAStrictRun(t *testing.T) {
	for name, c := range map[string]struct {
		files string
		opts  Options
	}{
		"no CRD":              {files: "-- crds/notes.txt --\n"},
		"a broken exception":  {files: twoCRDs + "-- .colvet/exceptions/a.yaml --\nresource: Not A Name\n"},
		"an unknown resource": {files: twoCRDs, opts: Options{Resources: []string{"toasters"}}},
	} {
		t.Run(name, func(t *testing.T) {
			filetest.Enter(t, c.files)
			_, err := Run(t.Context(), resolve(t, c.opts))
			require.ErrorIs(t, err, model.ErrInput)
			_, err = RunLeniently(t.Context(), resolve(t, c.opts))
			require.NoError(t, err)
		})
	}
}

func TestAnInterruptedRunHasNoVerdict(t *testing.T) {
	filetest.Enter(t, twoCRDs)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := Run(ctx, resolve(t, Options{}))
	require.ErrorIs(t, err, model.ErrNoVerdict)
}

func TestDefinitionsAreThoseSelected(t *testing.T) {
	filetest.Enter(t, twoCRDs)
	selected, err := Definitions(t.Context(), resolve(t, Options{Resources: []string{"ovens"}}))
	require.NoError(t, err)
	require.Len(t, selected, 1)
	assert.Equal(t, "ovens.example.com", selected[0].Name)

	_, err = Definitions(t.Context(), resolve(t, Options{Resources: []string{"toasters"}}))
	require.ErrorIs(t, err, model.ErrInput)
}
