package repair_test

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/colvet/colvet/internal/schema/crd"
	"github.com/colvet/colvet/internal/schema/crd/crdtest"
	"github.com/colvet/colvet/internal/schema/repair"
)

// schemaOf builds the properties of a schema from paths, each a string unless a type follows it.
func schemaOf(fields string) string {
	groups := map[string][]string{}
	for field := range strings.FieldsSeq(fields) {
		key, rest, _ := strings.Cut(field, ".")
		groups[key] = append(groups[key], rest)
	}
	var entries []string
	for key, rests := range groups {
		if name, kind, _ := strings.Cut(key, ":"); rests[0] == "" {
			entries = append(entries, fmt.Sprintf("%s: {type: %s}", name, cmp.Or(kind, "string")))
		} else {
			entries = append(entries, fmt.Sprintf("%s: {type: object, properties: %s}", key, schemaOf(strings.Join(rests, " "))))
		}
	}
	return "{" + strings.Join(entries, ", ") + "}"
}

func TestPath(t *testing.T) {
	const certain, guess = true, false
	for name, c := range map[string]struct {
		header, old, fields, want string
		certain                   bool
	}{
		"case":                         {"URL", ".spec.remoteURL", "spec.remoteUrl", ".spec.remoteUrl", certain},
		"a slip in a long word":        {"Count", ".spec.replcias", "spec.replicas", ".spec.replicas", certain},
		"a slip in a short word":       {"Mode", ".spec.mdoe", "spec.mode", ".spec.mode", guess},
		"a move down":                  {"Last", ".status.lastBake", "status.oven.lastBake", ".status.oven.lastBake", certain},
		"a move up":                    {"Fuel", ".spec.config.fuel", "spec.fuel", ".spec.fuel", certain},
		"a longer name":                {"Baker", ".spec.baker", "spec.bakerName spec.fuel", ".spec.bakerName", guess},
		"a reference":                  {"Class", ".spec.class", "spec.classRef.name", ".spec.classRef.name", guess},
		"the header":                   {"Phase", ".status.ovenstatus", "status.phase status.reason", ".status.phase", guess},
		"two homes":                    {"Port", ".spec.port", "spec.left.port spec.right.port", "", guess},
		"a neighbour":                  {"Finished", ".status.finishedLoaves", "status.failedLoaves", "", guess},
		"another word":                 {"Host", ".spec.host", "spec.port", "", guess},
		"the opposite":                 {"Available", ".status.availableTrays", "status.unavailableTrays", "", guess},
		"a negation":                   {"Ready", ".status.readyTrays", "status.notReadyTrays", "", guess},
		"another number":               {"IP", ".status.ipv4", "status.ipv6", "", guess},
		"a like field of another part": {"Mixer", ".status.mixer.state", "status.oven.state", "", guess},
		"status for a near spec":       {"Status", ".status.fuel", "spec.fuelKind", "", guess},
	} {
		got := repair.Path(crd.Spec{Name: c.header, Type: "string", JSONPath: c.old}, crdtest.Version(t, schemaOf(c.fields)).Root, repair.Evidence{})
		assert.Equal(t, repair.Guess{Path: c.want, Certain: c.certain}, got, name)
	}
}

func TestEvidence(t *testing.T) {
	root := crdtest.Version(t, schemaOf("status.left.trays:integer status.right.trays:integer status.slots:integer spec.heat")).Root
	path := func(old, columnType string, e repair.Evidence) repair.Guess {
		return repair.Path(crd.Spec{Name: "Column", Type: columnType, JSONPath: old}, root, e)
	}
	isLeft := func(keys []string) bool { return slices.Contains(keys, "left") }

	assert.Empty(t, path(".status.trays", "integer", repair.Evidence{}).Path)
	assert.Equal(t, ".status.left.trays", path(".status.trays", "integer", repair.Evidence{Written: isLeft}).Path)
	assert.Equal(t, ".status.right.trays", path(".status.trays", "integer", repair.Evidence{Unwritten: isLeft}).Path)
	assert.Equal(t, ".status.right.trays", path(".status.trays", "integer", repair.Evidence{Taken: []string{".status.left.trays"}}).Path)
	assert.Equal(t, ".status.slots", path(".status.trays", "integer", repair.Evidence{Elsewhere: []string{".status.slots"}}).Path)
	assert.Empty(t, path(".status.trays", "boolean", repair.Evidence{Written: isLeft}).Path, "the column could not show it")
	assert.Equal(t, repair.Guess{Path: ".spec.heat", Caution: "it is in spec, where the column read status"}, path(".status.heat", "string", repair.Evidence{}))
}
