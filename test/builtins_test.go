package test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/colvet/colvet"
	"github.com/colvet/colvet/internal/input/release"
	"github.com/colvet/colvet/internal/judge/exception"
	"github.com/colvet/colvet/internal/judge/snapshot"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/output/report"
	"github.com/colvet/colvet/internal/server/plane/embedded"
)

// TestBuiltIns is the conformance suite, on the release in KUBEBUILDER_ASSETS.
func TestBuiltIns(t *testing.T) {
	t.Parallel()
	first := conform(t)

	t.Run("seeding again gives the same state", func(t *testing.T) {
		assert.Equal(t, stableTables(first), stableTables(runBuiltIns(t)))
	})
}

func runBuiltIns(t *testing.T) *colvet.Report {
	t.Helper()
	r, err := colvet.Run(t.Context(), colvet.Options{Builtins: true})
	require.NoError(t, err)
	return r
}

func conform(t *testing.T) *colvet.Report {
	t.Helper()
	r := runBuiltIns(t)
	require.Empty(t, r.Skipped)
	if r.Kubernetes == embedded.Kubernetes {
		// Discovery that lost a group would otherwise pass on what is left.
		assert.Len(t, r.Resources, 93, "if the pinned release has changed, count its listable versions again")
	}
	for _, table := range r.Resources {
		t.Run(table.Subject(), func(t *testing.T) {
			assertNoFinding(t, r, func(f colvet.Finding) bool { return f.Subject() == table.Subject() })
			assert.NotEmpty(t, table.Rows)
		})
	}
	t.Run("fixtures", func(t *testing.T) {
		assertNoFinding(t, r, func(f colvet.Finding) bool {
			return !slices.ContainsFunc(r.Resources, func(table colvet.Table) bool { return table.Subject() == f.Subject() })
		})
	})
	t.Run("exceptions", func(t *testing.T) { assertExceptionsAreNeeded(t, r) })
	return r
}

func assertNoFinding(t *testing.T, r *colvet.Report, concerns func(colvet.Finding) bool) {
	t.Helper()
	for _, f := range r.Findings {
		if concerns(f) && !f.Excepted {
			assert.Fail(t, report.Options{}.Finding(f))
		}
	}
}

// assertExceptionsAreNeeded is the ratchet of the bundled exceptions, which no user is ever told to change.
func assertExceptionsAreNeeded(t *testing.T, r *colvet.Report) {
	t.Helper()
	entries, err := exception.Load([]string{inRepo("exceptions")}, nil)
	require.NoError(t, err)
	for _, e := range entries {
		assert.Equal(t, e.Resource+".yaml", filepath.Base(e.File))
		releases, err := release.ParseRange(e.Kubernetes)
		require.NoError(t, err)
		used := slices.ContainsFunc(r.Findings, func(f colvet.Finding) bool { return f.Resource == e.Resource && f.Rule == e.Rule })
		assert.True(t, used || !releases.Contains(r.Kubernetes),
			"%s: the exception for %s is not needed on %s; delete it, or narrow its kubernetes range", e.Where(), e.Rule, r.Kubernetes)
	}
}

// stableTables returns the tables with the clock taken out.
func stableTables(r *colvet.Report) []model.Table {
	var tables []model.Table
	for _, table := range r.Resources {
		tables = append(tables, snapshot.Stable(table))
	}
	return tables
}

func TestUsersFixturesOfBuiltIns(t *testing.T) {
	t.Parallel()
	fixtures := write(t, filepath.Join(t.TempDir(), "objects.yaml"), `apiVersion: apps/v1beta2
kind: Deployment
metadata: {name: old}
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: misspelt}
valeu: 7
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: too-high}
value: 2000000001
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: mine}
value: 4242
`)
	r := check(t, 1, "--builtins", "--fixtures", fixtures, "--group", "apps", "--resource", "deployments", "--resource", "priorityclasses", "--group", "scheduling.k8s.io")

	require.Len(t, r.Findings, 3)
	for i, want := range []struct {
		line int
		text string
	}{{1, "apps/v1beta2 is not served; the served versions are v1"}, {8, `unknown field "valeu"`}, {13, "maximum allowed value"}} {
		assert.Equal(t, "invalid-fixture", r.Findings[i].Rule)
		assert.Equal(t, want.line, r.Findings[i].Line)
		assert.Contains(t, r.Findings[i].Message, want.text)
	}
	assert.True(t, slices.ContainsFunc(table(t, r, "priorityclasses.scheduling.k8s.io/v1").Rows, func(row colvet.Row) bool {
		return row.Origin == model.OriginFixture && strings.Join(row.Cells[:2], " ") == "mine 4242"
	}))
}
