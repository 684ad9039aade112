package judge

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/colvet/colvet/internal/input"
	"github.com/colvet/colvet/internal/input/config"
	"github.com/colvet/colvet/internal/input/source"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/generate"
	"github.com/colvet/colvet/internal/schema/tables"
	"github.com/colvet/colvet/internal/server"
	"github.com/colvet/colvet/internal/sys/filetest"
)

const (
	soundOven = "-- crds/oven.yaml --\nCRD Oven\n"
	deadOven  = "-- crds/oven.yaml --\nCRD Oven .status.gone\n"
)

func exceptionFor(resource string) string {
	return "-- exceptions/a.yaml --\nresource: " + resource + "\nexceptions:\n- {rule: dead-path, reason: It is known.}\n"
}

// judgeFiles judges the folder crds of an archive as a whole project, on tables made in memory. adjust may be nil.
func judgeFiles(t *testing.T, archive string, adjust func(*Policy), skipped ...model.Skip) *Verdict {
	t.Helper()
	filetest.Enter(t, archive)
	project, err := input.Load(t.Context(), input.Options{Options: source.Options{Paths: []string{"crds"}}})
	require.NoError(t, err)
	policy := Policy{
		Settings: config.Settings{Width: config.DefaultWidth},
		Scope:    Scope{CRDs: true, WholeProject: true},
		FailOn:   model.Error,
		Now:      time.Now(),
	}
	if adjust != nil {
		adjust(&policy)
	}
	observed := &server.Observation{Plane: model.PlaneEmbedded, Kubernetes: "v1.37.0", Skipped: skipped}
	for _, d := range project.Definitions {
		v := d.Versions[0]
		observed.Readings = append(observed.Readings, tables.Make(v, nil, generate.Stored(v, nil, nil, policy.Now)))
	}
	goldenFolder := ""
	if policy.OwnsGolden {
		goldenFolder = "golden"
	}
	expected, err := ReadExpected([]string{"exceptions"}, goldenFolder)
	require.NoError(t, err)
	verdict, err := Judge(project, observed, expected, policy)
	require.NoError(t, err)
	return verdict
}

// outcomes spells each finding as its rule and what it does to the run.
func outcomes(v *Verdict) []string {
	var all []string
	for _, f := range v.Report.Findings {
		switch {
		case f.Failing:
			all = append(all, f.Rule+" fails")
		case f.Excepted:
			all = append(all, f.Rule+" is excepted")
		default:
			all = append(all, f.Rule+" passes")
		}
	}
	return all
}

func TestWhichFindingsFail(t *testing.T) {
	asWarning := map[string]model.Severity{"dead-path": model.Warning}
	for name, c := range map[string]struct {
		files  string
		adjust func(*Policy)
		want   []string
	}{
		"a sound CRD": {files: soundOven},
		"an error":    {files: deadOven, want: []string{"dead-path fails"}},
		"a warning":   {files: deadOven, adjust: func(p *Policy) { p.Levels = asWarning }, want: []string{"dead-path passes"}},
		"a warning, when those fail": {
			files: deadOven,
			adjust: func(p *Policy) {
				p.Levels = asWarning
				p.FailOn = model.Warning
			},
			want: []string{"dead-path fails"},
		},
		"a rule that is not asked for": {files: deadOven, adjust: func(p *Policy) { p.OnlyRules = []string{"raw-age"} }},
		"an exception":                 {files: deadOven + exceptionFor("ovens.example.com"), want: []string{"dead-path is excepted"}},
		"an exception for the group":   {files: deadOven + exceptionFor("'*.example.com'"), want: []string{"dead-path is excepted"}},
		"a needless exception":         {files: soundOven + exceptionFor("ovens.example.com"), want: []string{"stale-exception fails"}},
	} {
		t.Run(name, func(t *testing.T) {
			assert.Equal(t, c.want, outcomes(judgeFiles(t, c.files, c.adjust)))
		})
	}
}

func TestAResourceIsGoneOnlyIfTheRunWouldHaveHadIt(t *testing.T) {
	const grills = "grills.example.com"
	for name, c := range map[string]struct {
		adjust  func(*Policy)
		skipped []model.Skip
		isGone  bool
	}{
		"the whole project":   {isGone: true},
		"a part of it":        {adjust: func(p *Policy) { p.WholeProject = false }},
		"no CRD is asked for": {adjust: func(p *Policy) { p.CRDs = false }},
		"it was skipped":      {skipped: []model.Skip{{Kind: model.SkippedResource, Resource: grills}}},
		"its group is down":   {skipped: []model.Skip{{Kind: model.SkippedGroup, Resource: "example.com"}}},
	} {
		t.Run(name, func(t *testing.T) {
			v := judgeFiles(t, soundOven+exceptionFor(grills), c.adjust, c.skipped...)
			assert.Equal(t, len(c.skipped) > 0, v.MayBeUnread(grills, "crds/grill.yaml"))
			if !c.isGone {
				assert.Empty(t, v.Stale)
				return
			}
			require.Len(t, v.Stale, 1)
			assert.True(t, v.Stale[0].ResourceGone)
		})
	}
}

func TestASkipFailsOnlyIfAskedTo(t *testing.T) {
	for _, failOnSkip := range []bool{false, true} {
		skip := model.Skip{Kind: model.SkippedResource, Resource: "grills.example.com"}
		v := judgeFiles(t, soundOven, func(p *Policy) { p.FailOnSkip = failOnSkip }, skip)
		require.Len(t, v.Report.Skipped, 1)
		assert.Equal(t, failOnSkip, v.Report.Skipped[0].Failing)
	}
}

func TestWithheldRowsAreOnlyCounted(t *testing.T) {
	rows := judgeFiles(t, soundOven, nil).Report.Resources[0].Rows
	require.NotEmpty(t, rows)
	table := judgeFiles(t, soundOven, func(p *Policy) { p.WithholdRows = true }).Report.Resources[0]
	assert.Empty(t, table.Rows)
	assert.Len(t, rows, table.Withheld)
}

func TestEqualCopiesShareOneFinding(t *testing.T) {
	v := judgeFiles(t, deadOven+"-- crds/second.yaml --\nCRD Oven .status.gone\n", nil)
	require.Equal(t, []string{"dead-path fails"}, outcomes(v))
	assert.Len(t, v.Report.Findings[0].Copies, 1)
	assert.Len(t, v.Report.Resources, 1)
}

func TestAMissingGoldenTableIsToBeWritten(t *testing.T) {
	v := judgeFiles(t, soundOven, func(p *Policy) { p.OwnsGolden = true })
	require.Equal(t, []string{"snapshot-drift fails"}, outcomes(v))
	assert.True(t, v.Report.Findings[0].Data.GoldenMissing)
	assert.Len(t, v.Golden.Changes(), 1)
}

func TestReadExpectedKeepsWhatCanBeRead(t *testing.T) {
	filetest.Enter(t, "-- exceptions/a.yaml --\nresource: Not A Name\n")
	expected, err := ReadExpected([]string{"exceptions"}, "golden")
	require.ErrorIs(t, err, model.ErrInput)
	assert.NotNil(t, expected.Golden)
}
