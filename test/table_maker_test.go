package test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/colvet/colvet/internal/judge/snapshot"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/pipeline"
	"github.com/colvet/colvet/internal/schema/generate"
	"github.com/colvet/colvet/internal/schema/tables"
)

// assertMakerAgrees holds the tables that are made in memory to those of a server, fixtures and generated rows alike.
func assertMakerAgrees(t *testing.T, plane string, inputs, fixtures []string) {
	t.Helper()
	req, err := pipeline.Resolve(pipeline.Options{Plane: plane, Inputs: inputs, Fixtures: fixtures})
	require.NoError(t, err)
	result, err := pipeline.Run(t.Context(), req)
	require.NoError(t, err)
	require.NotEmpty(t, result.Subjects)
	// A server numbers the objects that share a name, and sorts the rows.
	rows := func(table model.Table) (all [][]string) {
		for _, row := range snapshot.Stable(table).Rows {
			all = append(all, append([]string{string(row.Origin)}, row.Cells[1:]...))
		}
		return all
	}
	for _, s := range result.Subjects {
		made := tables.Make(s.Version, s.Objects(), generate.Stored(s.Version, s.Objects(), s.Controller, time.Now())).Table
		assert.Equal(t, s.Table.Columns, made.Columns, s.Table.Subject())
		if s.Original == nil {
			assert.ElementsMatch(t, rows(s.Table), rows(made), s.Table.Subject())
		}
	}
}

func TestTableMakerAgreesWithTheServers(t *testing.T) {
	t.Parallel()
	for _, plane := range []string{model.PlaneEmbedded, model.PlaneEnvtest} {
		assertMakerAgrees(t, plane, []string{inRepo("testdata", "cases"), inRepo("examples", "operator", "config", "crd")},
			[]string{inRepo("examples", "operator", "config", "samples")})
	}
}
