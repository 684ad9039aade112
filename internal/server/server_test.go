package server

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/colvet/colvet/internal/input"
	"github.com/colvet/colvet/internal/input/source"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/tables"
	"github.com/colvet/colvet/internal/server/seed"
	"github.com/colvet/colvet/internal/sys/filetest"
)

func TestEmbeddedServerTellsEachRowsOrigin(t *testing.T) {
	const oven = "apiVersion: example.com/v1\nkind: Oven\n"
	filetest.Enter(t, "-- crds.yaml --\nCRD Oven\n---\nCRD Rack\n-- samples.yaml --\n"+
		oven+"metadata: {name: hot}\nstatus: {phase: Baking}\n---\n"+oven+"metadata: {name: odd}\nstatus: {phaze: Baking}\n")
	project, err := input.Load(t.Context(), input.Options{Options: source.Options{Paths: []string{"crds.yaml"}}, Fixtures: []string{"samples.yaml"}})
	require.NoError(t, err)
	reader, err := Open(t.Context(), func(error) {}, Options{Plane: model.PlaneEmbedded, EtcdPrefix: seed.DefaultPrefix})
	require.NoError(t, err)
	defer reader.Stop()
	o, err := reader.Observe(t.Context(), Plan{Project: project, Now: time.Now(), Progress: func(string) {}})
	require.NoError(t, err)

	require.Len(t, o.Readings, 2)
	assert.Equal(t, []model.Row{{Origin: model.OriginFixture, Cells: []string{"hot", "Baking", "100d"}}}, o.Readings[0].Table.Rows)
	assert.Equal(t, []model.Row{{Origin: model.OriginGenerated, Cells: []string{"sample", "Running", "100d"}}}, o.Readings[1].Table.Rows)
	assert.Equal(t, []tables.Rejected{{
		Resource: "ovens.example.com", Version: "v1", Name: "odd", Pos: model.Position{File: "samples.yaml", Line: 9},
		Why: `unknown field "status.phaze"`, Fix: "remove status.phaze, or use status.phase",
	}}, o.Rejected)
}

func TestAnswersThatSayNothingOfATable(t *testing.T) {
	for code, want := range map[int32]bool{403: true, 429: true, 503: true, 522: true, 500: false, 406: false} {
		assert.Equal(t, want, isUnavailable(&apierrors.StatusError{ErrStatus: metav1.Status{Code: code}}), code)
	}
}
