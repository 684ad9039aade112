package colpath_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/colvet/colvet/internal/schema/colpath"
	"github.com/colvet/colvet/internal/schema/crd"
	"github.com/colvet/colvet/internal/schema/crd/crdtest"
	"github.com/colvet/colvet/internal/schema/tables"
)

const properties = `spec:
  type: object
  properties:
    replicas: {type: integer}
    ratio: {type: number}
    steps: {type: number, multipleOf: 2}
    surge: {x-kubernetes-int-or-string: true}
    paused: {type: boolean}
    free: {type: string}
    volumeClaimName: {type: string}
    size: {type: string, pattern: '^[0-9]+Gi$'}
    stamp: {type: string, pattern: '^20\d\d-.*Z$'}
    day: {type: string, format: date}
    mode: {type: string, enum: [Fast, Safe]}
    server: {type: object, properties: {host: {type: string}, port: {type: integer}}}
    selector: {type: object, additionalProperties: {type: string}}
    values: {type: object, x-kubernetes-preserve-unknown-fields: true}
    template: {type: object, x-kubernetes-embedded-resource: true, properties: {spec: {type: object}}}
    only: {type: array, maxItems: 1, items: {type: string}}
    ports:
      type: array
      items: {type: object, properties: {port: {type: integer}, open: {type: boolean}}}
status:
  type: object
  properties:
    conditions:
      type: array
      items:
        type: object
        properties: {type: {type: string, enum: [Ready, Synced]}, status: {type: string}}
`

func TestLivePaths(t *testing.T) {
	root := crdtest.Version(t, properties).Root
	for _, text := range []string{
		".kind", ".metadata.namespace", ".metadata.ownerReferences[0].name", `.metadata.labels.example\.com/team`,
		".spec.selector.any", ".spec.selector.*", ".spec.values.a.b[3].c", ".spec.template.metadata.name", ".spec.template.kind",
		".spec.ports[-1].port", ".spec.ports[1:3].port", ".spec.ports[0,2].port", ".spec.only[0]", "..host", ".spec['nope','free']",
		".spec.ports[?(@.port>80)].port", ".spec.ports[?(80<@.port)].port", ".spec.ports[?(@.open==true)].port", ".spec.ports[?(@.open)].port",
		`.status.conditions[?(@.type=='Ready')].status`, `.status.conditions[?(@.type!="Gone")].status`,
	} {
		path := colpath.Follow(text, root)
		require.NoError(t, path.Invalid, text)
		assert.NotEmpty(t, path.Targets, "%s: %s", text, path.Dead)
	}
}

func TestDeadPathsAreExplainedAndRepaired(t *testing.T) {
	root := crdtest.Version(t, properties).Root
	const ready = `.status.conditions[?(@.type=="Ready")].status`
	for _, c := range []struct{ text, why, guess string }{
		{".spec.replica", ".spec.replica is not in the schema", ".spec.replicas"},
		{".Spec.Replicas", ".Spec is not in the schema", ".spec.replicas"},
		{".spec.claimName", "is not in the schema", ""},
		{".spec.host", ".spec.host is not in the schema", ""},
		{".spec.server.host.", "a dot with no field after it", ".spec.server.host"},
		{".spec.ports.port", "is a list, so it has no field", ".spec.ports[0].port"},
		{".spec.server[0].host", "is an object, not a list", ".spec.server.host"},
		{".spec.only[1]", "selects nothing", ".spec.only[0]"},
		{".metadata.labels.example.com/team", "is a string, so it has no field", `.metadata.labels.example\.com/team`},
		{".metadata.creationTimeStamp", "is not in the schema", ".metadata.creationTimestamp"},
		{`.metadata.labels."a/b"`, "no key of .metadata.labels can be", ".metadata.labels.a/b"},
		{`.metadata.annotations.'a.example.com/b'`, "no key of .metadata.annotations can be", `.metadata.annotations.a\.example\.com/b`},
		{".metadata.selfLink", "no longer set", ""},
		{".spec.template.spec.image", "is not in the schema", ""},
		{`.status.conditions[?(@.typ=="Ready")].status`, "the items have no .typ", ready},
		{`.status.conditions[?(@.type=="ready")].status`, `is never "ready", only Ready, Synced`, ready},
		{`.status.conditions[?(@.type==Ready)].status`, "Ready has neither quotes nor a leading @", ready},
		{`.status.conditions[?(@.type="Ready")].status`, "= is not a comparison", ready},
		{`.spec.ports[?(@.port=="80")].port`, "is an integer, which never compares", ".spec.ports[?(@.port==80)].port"},
		{`.spec.ports[?(@.open=="true")].port`, "is a boolean, which never compares", ".spec.ports[?(@.open==true)].port"},
	} {
		if path := colpath.Follow(c.text, root); assert.Contains(t, path.Dead, c.why, c.text) {
			assert.Equal(t, c.guess, path.Corrected("string"), c.text)
		}
	}
}

func TestInvalidPathsAreRepaired(t *testing.T) {
	root := crdtest.Version(t, properties).Root
	for text, guess := range map[string]string{
		`.metadata.labels["example.com/team"]`:                            `.metadata.labels.example\.com/team`,
		`.status.conditions[?(@.type=="Ready" && @.status=="True")].type`: `.status.conditions[?(@.type=="Ready")].type`,
		`.status.conditions[?@.type=="Ready"].status`:                     `.status.conditions[?(@.type=="Ready")].status`,
		`.spec.ports[0`: `.spec.ports[0]`,
	} {
		path := colpath.Follow(text, root)
		require.Error(t, path.Invalid, text)
		assert.Equal(t, guess, path.Corrected("string"), text)
	}
}

func TestFit(t *testing.T) {
	root := crdtest.Version(t, properties).Root
	for _, c := range []struct {
		field, columnType string
		want              colpath.Fit
	}{
		{"ports", "string", colpath.Always}, {"ports", "integer", colpath.Never}, {"values.any", "date", colpath.Always},
		{"replicas", "number", colpath.Always}, {"replicas", "boolean", colpath.Never}, {"paused", "integer", colpath.Never},
		{"ratio", "integer", colpath.Lossy}, {"steps", "integer", colpath.Always}, {"surge", "integer", colpath.Lossy},
		{"free", "date", colpath.Always}, {"stamp", "date", colpath.Always}, {"free", "integer", colpath.Never},
		{"size", "date", colpath.Never}, {"day", "date", colpath.Never}, {"mode", "date", colpath.Never},
	} {
		assert.Equal(t, c.want, colpath.Follow(".spec."+c.field, root).Fit(c.columnType), "%s as %s", c.field, c.columnType)
	}
	for field, want := range map[string]colpath.Fit{"name": colpath.Never, "labels.expiry": colpath.Never, "annotations.expiry": colpath.Always} {
		assert.Equal(t, want, colpath.Follow(".metadata."+field, root).Fit("date"), field)
	}
}

func TestLiesAhead(t *testing.T) {
	for name, want := range map[string]bool{
		"notAfter": true, "expiresAt": true, "nextScheduleTime": true, "validUntil": true,
		"notBefore": false, "lastRenewalTime": false, "startTime": false,
	} {
		assert.Equal(t, want, colpath.Target{Steps: []colpath.Step{{Key: name}}}.LiesAhead(), name)
	}
}

// TestErrorsAreCertain asks the server's own convertor about every column that colvet would call broken.
func TestErrorsAreCertain(t *testing.T) {
	var condemned, filled, corrected int
	for seed := range 100 {
		random := crdtest.Seeded(seed)
		schema, text := random.Root()
		v := crdtest.Version(t, text)
		var objects []map[string]any
		for range 12 {
			if object := random.Object(schema); len(crdtest.Problems(t, v, object)) == 0 {
				objects = append(objects, object)
			}
		}
		require.NotEmpty(t, objects, "seed %d", seed)

		for i := range 60 {
			c := v.Declare([]crd.Spec{{Type: []string{"string", "integer", "string", "date", "boolean", "number"}[i%6], JSONPath: random.Path()}})[0]
			for _, object := range objects {
				if cell := tables.Cell(c.Spec, object); cell != "" && cell != "<invalid>" {
					filled++
					require.True(t, c.Works(), "seed %d: %s as %s prints %q, but: %s\n%s\n%v", seed, c.JSONPath, c.Type, cell, c.Path.Dead, text, object)
					break
				}
			}
			if c.Path.Dead != "" || c.Path.Invalid != nil {
				condemned++
				if guess := c.Path.Corrected(c.Type); guess != "" {
					corrected++
					assert.NotEmpty(t, colpath.Follow(guess, v.Root).Targets, "seed %d: %s is offered for %s", seed, guess, c.JSONPath)
				}
			}
		}
	}
	t.Logf("%d columns were filled, %d called dead or invalid, %d of those corrected", filled, condemned, corrected)
	assert.Greater(t, min(filled, condemned, corrected), 300, "the inputs have stopped reaching both outcomes")
}

func FuzzFollow(f *testing.F) {
	for seed := range 20 {
		f.Add(seed, crdtest.Seeded(seed).Path()[1:])
	}
	f.Fuzz(func(t *testing.T, seed int, path string) {
		random := crdtest.Seeded(seed % 64)
		schema, text := random.Root()
		v := crdtest.Version(t, text, crd.Spec{Type: "string", JSONPath: "." + path})
		c := v.Columns[0]
		if c.Works() {
			return
		}
		c.Path.Corrected(c.Type)
		if object := random.Object(schema); len(crdtest.Problems(t, v, object)) == 0 {
			assert.Empty(t, tables.Cell(c.Spec, object), c.Path.Dead)
		}
	})
}
