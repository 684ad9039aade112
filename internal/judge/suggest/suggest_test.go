package suggest_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/colvet/colvet/internal/judge/filler"
	"github.com/colvet/colvet/internal/judge/suggest"
	"github.com/colvet/colvet/internal/schema/crd/crdtest"
)

func TestFor(t *testing.T) {
	const (
		text       = "{type: string}"
		conditions = "conditions: {type: array, items: {type: object, properties: {status: {type: string}, type: "
		age        = "Age .metadata.creationTimestamp"
	)
	for name, c := range map[string]struct {
		spec, status string
		want         []string
	}{
		"readiness, phase and counts come first": {
			"replicas: {type: integer}, image: " + text, conditions + text + "}}}, phase: " + text,
			[]string{`Ready .status.conditions[?(@.type=="Ready")].status`, "Phase .status.phase", "Desired .spec.replicas", age},
		},
		"an enum names the condition": {
			"", conditions + "{type: string, enum: [Degraded, Available]}}}}",
			[]string{`Available .status.conditions[?(@.type=="Available")].status`, age},
		},
		"a reference and the main enum": {
			"clusterRef: {type: object, properties: {name: " + text + "}}, mode: {type: string, enum: [A, B]}", "",
			[]string{"Cluster .spec.clusterRef.name", "Mode .spec.mode", age},
		},
		"no credential, object or free text": {
			"secretRef: {type: object, properties: {name: " + text + "}}, tokenType: {type: string, enum: [A, B]}, " +
				"host: {type: string, format: password}, version: {type: object}, url: {type: string, maxLength: 100000}",
			"message: " + text + ", connectionURL: " + text, nil,
		},
	} {
		v := crdtest.Version(t, "{spec: {type: object, properties: {"+c.spec+"}}, status: {type: object, properties: {"+c.status+"}}}")
		var got []string
		for _, column := range suggest.For(suggest.Input{Evidence: filler.Evidence{Version: v}}) {
			got = append(got, column.Name+" "+column.JSONPath)
			assert.NotEmpty(t, column.Reason, name)
		}
		assert.Equal(t, c.want, got, name)
	}
}
