package suggest_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/colvet/colvet/internal/judge/filler"
	"github.com/colvet/colvet/internal/judge/suggest"
	"github.com/colvet/colvet/internal/schema/crd"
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
		"no optional setting, and no condition that nothing names": {
			"replicas: {type: integer}, image: " + text, conditions + text + "}}}, phase: " + text,
			[]string{"Phase .status.phase", age},
		},
		"an enum names the condition": {
			"", conditions + "{type: string, enum: [Degraded, Available]}}}}",
			[]string{`Available .status.conditions[?(@.type=="Available")].status`, age},
		},
		"a reference and the main enum": {
			"clusterRef: {type: object, required: [name], properties: {name: " + text + "}}, mode: {type: string, enum: [A, B]}", "",
			[]string{"Mode .spec.mode", "Cluster .spec.clusterRef.name", age},
		},
		"no credential, object or free text": {
			"secretRef: {type: object, properties: {name: " + text + "}}, tokenType: {type: string, enum: [A, B]}, " +
				"host: {type: string, format: password}, version: {type: object}, url: {type: string, maxLength: 100000}",
			"message: " + text + ", connectionURL: " + text, nil,
		},
	} {
		v := crdtest.Version(t, "{spec: {type: object, required: [clusterRef, mode, secretRef, tokenType, host, version, url], properties: {"+c.spec+"}}, status: {type: object, properties: {"+c.status+"}}}")
		var got []string
		for _, column := range suggest.For(suggest.Input{Evidence: filler.Evidence{Version: v}}) {
			got = append(got, column.Name+" "+column.JSONPath)
			assert.NotEmpty(t, column.Reason, name)
		}
		assert.Equal(t, c.want, got, name)
	}
}

func TestSiblingsSetTheCustom(t *testing.T) {
	const schema = "{status: {type: object, properties: {grade: {type: string}}}}"
	grade := crd.Spec{Name: "Grade", Type: "string", JSONPath: ".status.grade"}
	v := crdtest.Version(t, schema)
	sibling := &crd.Definition{Group: "example.com"}
	sibling.Versions = []*crd.Version{v.WithColumns([]crd.Spec{grade})}
	sibling.Versions[0].Definition = sibling
	in := suggest.Input{Evidence: filler.Evidence{Version: v}}

	in.Customary = suggest.Customary([]*crd.Definition{sibling})["example.com"]
	assert.Empty(t, suggest.For(in), "one kind makes no custom")
	in.Customary = suggest.Customary([]*crd.Definition{sibling, sibling})["example.com"]
	assert.Equal(t, []crd.Spec{grade, crd.Age}, suggest.Specs(suggest.For(in)))
}
