package fix

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/colvet/colvet/internal/input/config"
	"github.com/colvet/colvet/internal/input/release"
	"github.com/colvet/colvet/internal/input/source"
	"github.com/colvet/colvet/internal/judge/exception"
	"github.com/colvet/colvet/internal/judge/rules"
	"github.com/colvet/colvet/internal/schema/generate"
	"github.com/colvet/colvet/internal/schema/tables"
	"github.com/colvet/colvet/internal/sys/filetest"
)

// plannerFor judges the CRDs in the current folder with no server.
func plannerFor(t *testing.T, entries ...*exception.Entry) *Planner {
	t.Helper()
	inv, err := source.Load(t.Context(), source.Options{Paths: []string{"."}})
	require.NoError(t, err)
	evidence := &rules.Evidence{Settings: config.Settings{Width: config.DefaultWidth}, Now: time.Now()}
	for _, d := range inv.Definitions {
		v := d.Versions[0]
		evidence.Subjects = append(evidence.Subjects, &rules.Subject{Reading: tables.Make(v, nil, generate.Stored(v, nil, nil, evidence.Now))})
	}
	return NewPlanner(evidence, exception.NewMatcher(entries, release.Linked), func(string) string { return "" })
}

func TestPlan(t *testing.T) {
	excepted := &exception.Entry{Resource: "ovens.example.com", Rule: "dead-path"}
	for name, c := range map[string]struct {
		files          string
		unsafe         bool
		entries        []*exception.Entry
		steps, written []string
		left           int
	}{
		"a safe fix, in each copy": {
			files: "-- a.yaml --\nCRD Oven .status.Phase\n-- b.yaml --\nCRD Oven .status.Phase\n",
			steps: []string{`Point column "Phase" at .status.phase`}, written: []string{"a.yaml", "b.yaml"},
		},
		"a guess waits":              {files: "-- a.yaml --\nCRD Oven .status.state\n"},
		"an exception stands":        {files: "-- a.yaml --\nCRD Oven .status.Phase\n", entries: []*exception.Entry{excepted}},
		"a generated file":           {files: "-- a.yaml --\n# DO NOT EDIT\nCRD Oven .status.Phase\n", left: 1},
		"no other finding may begin": {files: "-- a.yaml --\nCRD Oven .spec.a.b\n", unsafe: true, left: 1},
	} {
		t.Run(name, func(t *testing.T) {
			filetest.Enter(t, c.files)
			plan, err := plannerFor(t, c.entries...).Plan(t.Context(), c.unsafe)
			require.NoError(t, err)
			var steps, written []string
			for _, step := range plan.Steps {
				steps = append(steps, step.Title)
			}
			for _, change := range plan.Changes() {
				written = append(written, change.Path)
			}
			assert.Equal(t, c.steps, steps)
			assert.Equal(t, c.written, written)
			assert.Len(t, plan.Left, c.left)
		})
	}
}

func TestSuggestionsEditAGeneratedFileOnlyWhenTold(t *testing.T) {
	filetest.Enter(t, "-- a.yaml --\n# DO NOT EDIT\nCRD Oven -\n")
	plan, err := plannerFor(t).PlanSuggestions(false)
	require.ErrorContains(t, err, "the file is generated")
	assert.Empty(t, plan.Changes())
	plan, err = plannerFor(t).PlanSuggestions(true)
	require.NoError(t, err)
	assert.Equal(t, []Step{{"ovens.example.com/v1", "Add columns Phase, Age"}}, plan.Steps)
}

func TestAPatchIsNoStaleCopy(t *testing.T) {
	filetest.Enter(t, `-- patch.yaml --
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: ovens.example.com}
spec: {conversion: {strategy: Webhook}}
`)
	inv, err := source.Load(t.Context(), source.Options{Paths: []string{"."}})
	require.NoError(t, err)
	require.NotNil(t, inv.Entries[0].Skip)

	plan := &Plan{changed: map[string]bool{"ovens.example.com": true}}
	plan.NameUnreadCopies(inv.Entries)
	assert.Empty(t, plan.Left)
}
