package generate_test

import (
	"encoding/json"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/colvet/colvet/internal/schema/crd"
	"github.com/colvet/colvet/internal/schema/crd/crdtest"
	"github.com/colvet/colvet/internal/schema/generate"
	"github.com/colvet/colvet/internal/schema/tables"
	"github.com/colvet/colvet/internal/schema/validate"
)

var now = time.Date(2026, 3, 1, 0, 0, 0, 0, time.UTC)

func column(path string) crd.Spec { return crd.Spec{Name: path, Type: "string", JSONPath: path} }

func TestValuesMeetTheirSchema(t *testing.T) {
	for _, schema := range []string{
		`{type: string, pattern: '^arn:aws:[a-z]{3,5}:\d{12}:(role|user)/.+$'}`,
		`{type: string, pattern: '^[A-F]+$', minLength: 40, maxLength: 41}`,
		`{type: string, maxLength: 2}`,
		`{type: string, format: uuid}`, `{type: string, format: cidr}`, `{type: string, format: byte}`, `{type: string, format: duration}`,
		`{type: string, anyOf: [{format: ipv4}, {format: ipv6}]}`,
		`{type: string, not: {enum: [sample]}}`,
		`{type: integer, minimum: 1000, exclusiveMinimum: true, multipleOf: 64}`,
		`{type: integer, maximum: -4}`,
		`{type: number, minimum: 0, maximum: 1, exclusiveMinimum: true, exclusiveMaximum: true}`,
		`{x-kubernetes-int-or-string: true, pattern: '^\d+%$', anyOf: [{type: integer}, {type: string}]}`,
		`{type: array, minItems: 3, x-kubernetes-list-type: set, items: {type: string}}`,
		`{type: array, minItems: 2, x-kubernetes-list-type: map, x-kubernetes-list-map-keys: [id], items: {type: object, required: [id], properties: {id: {type: integer}}}}`,
		`{type: object, minProperties: 2, additionalProperties: {type: boolean}}`,
		`{type: object, x-kubernetes-embedded-resource: true, x-kubernetes-preserve-unknown-fields: true}`,
		`{type: object, properties: {a: {type: string}, b: {type: string}}, oneOf: [{required: [a]}, {required: [b]}]}`,
		`{type: object, required: [k], properties: {k: {type: string}, l: {type: array, items: {type: string}}}, allOf: [{required: [l], properties: {k: {enum: [only]}, l: {minItems: 2, items: {pattern: '^z$'}}}}]}`,
	} {
		v := crdtest.Version(t, "{spec: {type: object, required: [value], properties: {value: "+schema+"}}}", column(".spec.value"))
		rows := generate.Rows(v, nil, nil, now)

		require.Len(t, rows, 1, schema)
		assert.Equal(t, rows, generate.Rows(v, nil, nil, now), schema)
		assert.NotEmpty(t, tables.Cell(v.Columns[0].Spec, rows[0]), schema)
		assert.Empty(t, crdtest.Problems(t, v, rows[0]), schema)
	}
}

func TestRandomSchemasGiveValidRows(t *testing.T) {
	shown := 0
	for seed := range 200 {
		random := crdtest.Seeded(seed)
		schema, text := random.Root()
		v := crdtest.Version(t, text)
		// Only columns that some object is known to fill are asked for.
		witness := random.Object(schema)
		var columns []crd.Spec
		for range 30 {
			if c := column(random.Path()); len(crdtest.Problems(t, v, witness)) == 0 && tables.Cell(c, witness) != "" {
				columns = append(columns, c)
			}
		}
		v = v.WithColumns(columns)
		rows := generate.Rows(v, nil, nil, now)
		for _, row := range rows {
			require.Empty(t, crdtest.Problems(t, v, row), "seed %d: %s\n%v\n%v", seed, text, columns, row)
		}
		for _, c := range columns {
			// A path that the schema cannot decide has no place to put a value at.
			if len(v.Declare([]crd.Spec{c})[0].Path.Targets) == 0 {
				continue
			}
			shown++
			fills := func(row map[string]any) bool {
				return tables.Cell(c, generate.AsStored(&unstructured.Unstructured{Object: row}, true, "2024-01-15T09:30:00Z").Object) != ""
			}
			assert.True(t, slices.ContainsFunc(rows, fills), "seed %d: %s is blank under %s", seed, c.JSONPath, text)
		}
	}
	assert.Greater(t, shown, 500)
}

const either = `spec:
  type: object
  properties: {git: {type: string}, image: {type: string}}
  oneOf: [{required: [git]}, {required: [image]}]
`

func TestColumnsThatExcludeEachOtherGetARowEach(t *testing.T) {
	v := crdtest.Version(t, either, column(".spec.git"), column(".spec.image"))
	rows := generate.Rows(v, nil, nil, now)

	require.Len(t, rows, 2)
	for _, row := range rows {
		assert.Empty(t, crdtest.Problems(t, v, row))
	}
	assert.Len(t, generate.Rows(v, rows[:1], nil, now), 1, "a fixture spares the row that it stands for")
	assert.Empty(t, generate.Rows(v, rows, nil, now))
}

func TestFixtureMeetsCELRules(t *testing.T) {
	withRule := func(rule string) *crd.Version {
		return crdtest.Version(t, `spec:
  type: object
  x-kubernetes-validations: [{rule: "`+rule+`"}]
  properties:
    mode: {type: string, enum: [Fast, Safe]}
    name: {type: string}
    low: {type: integer}
    high: {type: integer}
    zones: {type: array, items: {type: string}}
    tags: {type: object, additionalProperties: {type: string}}
`, column(".spec.mode"))
	}
	for _, rule := range []string{
		"self.mode == 'Safe'", "has(self.low) != has(self.high)", "has(self.low) && has(self.high) && self.low < self.high",
		"has(self.name) && self.name.startsWith('team-')", "has(self.name) && self.name.matches('^[0-9]{4}x$')",
		"has(self.zones) && size(self.zones) > 1", "has(self.tags) && 'owner' in self.tags", "!has(self.mode)",
	} {
		v := withRule(rule)
		object, problems := generate.Fixture(t.Context(), v, validate.For(v))
		assert.Empty(t, problems, rule)
		assert.Empty(t, crdtest.Problems(t, v, object), rule)
	}
}

func TestRowOfNestedListsStaysSmall(t *testing.T) {
	schema := "{type: string}"
	for range 12 {
		schema = "{type: object, required: [a], properties: {a: {type: array, minItems: 200, items: " + schema + "}}}"
	}
	v := crdtest.Version(t, "{spec: "+schema+", status: {type: string}}", column(".status"))

	rows := generate.Rows(v, nil, nil, time.Now())
	require.Len(t, rows, 1)
	encoded, err := json.Marshal(rows[0])
	require.NoError(t, err)
	assert.Less(t, len(encoded), 100_000)
	assert.NotEmpty(t, tables.Cell(v.Columns[0].Spec, rows[0]))
	_, problems := generate.Fixture(t.Context(), v, validate.For(v))
	assert.Contains(t, crd.Summarize(problems), "more than the limit")
}
