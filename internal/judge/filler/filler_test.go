package filler

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/crd"
	"github.com/colvet/colvet/internal/schema/crd/crdtest"
)

func TestOf(t *testing.T) {
	v := crdtest.Version(t, `{spec: {type: object, properties: {size: {type: integer}}},
	status: {type: object, properties: {phase: {type: string}, tries: {type: integer, default: 0}}}}`)
	for path, want := range map[string]model.Who{
		".metadata.creationTimestamp": model.ByServer, ".metadata.labels.team": model.ByUser, ".spec.size": model.ByUser,
		".status.tries": model.ByServer, ".status.phase": model.ByUnknown, ".status.gone": model.ByNobody, ".spec[": model.ByNobody,
	} {
		assert.Equal(t, want, Evidence{Version: v}.Of(v.Declare([]crd.Spec{{Type: "string", JSONPath: path}})[0]).Who, path)
	}
}
