package validate_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/colvet/colvet/internal/schema/crd/crdtest"
	"github.com/colvet/colvet/internal/schema/validate"
)

const properties = `
spec:
  type: object
  required: [size, mode]
  x-kubernetes-validations: [{rule: self.size != 13, message: unlucky}]
  properties:
    size: {type: integer, minimum: 1}
    mode: {type: string, default: bake}
status:
  type: object
  properties:
    phase: {type: string, enum: [Cold, Hot]}
`

type object = map[string]any

func TestFor(t *testing.T) {
	check := validate.For(crdtest.Version(t, properties))
	for name, c := range map[string]struct {
		key   string
		value object
		// field is "" for a valid object.
		field, says           string
		isUnknown, hidesRules bool
	}{
		"a default fills a required field": {key: "spec", value: object{"size": int64(1)}},
		"below the minimum":                {key: "spec", value: object{"size": int64(0)}, field: "spec.size", says: "greater than or equal to 1"},
		"a CEL rule":                       {key: "spec", value: object{"size": int64(13)}, field: "spec", says: "unlucky"},
		"a missing field stops the rules":  {key: "spec", value: object{}, field: "spec.size", says: "Required", hidesRules: true},
		"the status counts":                {key: "status", value: object{"phase": "Warm"}, field: "status.phase", says: "Warm", hidesRules: true},
		"an unknown field":                 {key: "status", value: object{"phaze": "Hot"}, field: "status.phaze", says: "unknown", isUnknown: true},
		"a bad name":                       {key: "metadata", value: object{"name": "A B", "namespace": "default"}, field: "metadata.name", says: "A B"},
	} {
		t.Run(name, func(t *testing.T) {
			widget := object{"apiVersion": "example.com/v1", "kind": "Widget", "metadata": object{"name": "w", "namespace": "default"}}
			widget[c.key] = c.value
			before := runtime.DeepCopyJSON(widget)

			problems := check(t.Context(), widget)

			assert.Equal(t, before, widget, "the caller's object must not be pruned or defaulted")
			if c.field == "" {
				assert.Empty(t, problems)
				return
			}
			require.Len(t, problems, 1)
			assert.Equal(t, c.field, problems[0].Field)
			assert.Contains(t, problems[0].Message, c.says)
			assert.Equal(t, c.isUnknown, problems[0].IsUnknownField)
			assert.Equal(t, c.hidesRules, problems[0].HidesRules)
		})
	}
}
