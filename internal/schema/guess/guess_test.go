package guess_test

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/colvet/colvet/internal/schema/colpath"
	"github.com/colvet/colvet/internal/schema/crd"
	"github.com/colvet/colvet/internal/schema/crd/crdtest"
	"github.com/colvet/colvet/internal/schema/guess"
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
	const certain, unsure = true, false
	for name, c := range map[string]struct {
		header, old, fields, want string
		certain                   bool
	}{
		"case":                         {"URL", ".spec.remoteURL", "spec.remoteUrl", ".spec.remoteUrl", certain},
		"a slip in a long word":        {"Count", ".spec.replcias", "spec.replicas", ".spec.replicas", unsure},
		"a slip in a short word":       {"Mode", ".spec.mdoe", "spec.mode", ".spec.mode", unsure},
		"a move down":                  {"Last", ".status.lastBake", "status.oven.lastBake", ".status.oven.lastBake", unsure},
		"a move up":                    {"Fuel", ".spec.config.fuel", "spec.fuel", ".spec.fuel", unsure},
		"words split over an object":   {"Last", ".status.lastBakeTime", "status.lastBake.time", ".status.lastBake.time", unsure},
		"a like field far away":        {"Fuel", ".spec.fuel", "spec.annex.shed.fuel", "", unsure},
		"a longer name":                {"Baker", ".spec.baker", "spec.bakerName spec.fuel", ".spec.bakerName", unsure},
		"a reference":                  {"Class", ".spec.class", "spec.classRef.name", ".spec.classRef.name", unsure},
		"the header":                   {"Phase", ".status.ovenstatus", "status.phase status.reason", ".status.phase", unsure},
		"two places":                   {"Port", ".spec.port", "spec.left.port spec.right.port", "", unsure},
		"a neighbour":                  {"Finished", ".status.finishedLoaves", "status.failedLoaves", "", unsure},
		"another word":                 {"Host", ".spec.host", "spec.port", "", unsure},
		"the opposite":                 {"Available", ".status.availableTrays", "status.unavailableTrays", "", unsure},
		"a negation":                   {"Ready", ".status.readyTrays", "status.notReadyTrays", "", unsure},
		"another number":               {"IP", ".status.ipv4", "status.ipv6", "", unsure},
		"a like field of another part": {"Mixer", ".status.mixer.state", "status.oven.state", "", unsure},
		"status for a near spec":       {"Status", ".status.fuel", "spec.fuelKind", "", unsure},
	} {
		got := guess.Path(crd.Spec{Name: c.header, Type: "string", JSONPath: c.old}, crdtest.Version(t, schemaOf(c.fields)).Root, guess.Evidence{})
		got.Maybe = nil
		assert.Equal(t, guess.Guess{Path: c.want, Certain: c.certain}, got, name)
	}
}

func TestEvidence(t *testing.T) {
	root := crdtest.Version(t, schemaOf("status.left.trays:integer status.right.trays:integer status.slots:integer spec.heat")).Root
	path := func(old, columnType string, e guess.Evidence) guess.Guess {
		return guess.Path(crd.Spec{Name: "Column", Type: columnType, JSONPath: old}, root, e)
	}
	isLeft := func(keys []string) bool { return slices.Contains(keys, "left") }

	assert.Empty(t, path(".status.trays", "integer", guess.Evidence{}).Path)
	assert.Equal(t, ".status.left.trays", path(".status.trays", "integer", guess.Evidence{Written: isLeft}).Path)
	assert.Equal(t, ".status.right.trays", path(".status.trays", "integer", guess.Evidence{Unwritten: isLeft}).Path)
	assert.Equal(t, ".status.right.trays", path(".status.trays", "integer", guess.Evidence{Taken: []string{".status.left.trays"}}).Path)
	assert.Equal(t, ".status.slots", path(".status.trays", "integer", guess.Evidence{Elsewhere: []string{".status.slots"}}).Path)
	assert.Empty(t, path(".status.trays", "boolean", guess.Evidence{Written: isLeft}).Path, "the column could not show it")
	assert.Equal(t, guess.Guess{Path: ".spec.heat", Caution: "it is in spec, where the column read status"}, path(".status.heat", "string", guess.Evidence{}))
}

func TestAFieldThatMayHaveMovedIsNamed(t *testing.T) {
	for name, c := range map[string]struct {
		old, fields string
		want        []string
	}{
		"two places":              {".spec.port", "spec.left.port spec.right.port", []string{".spec.left.port", ".spec.right.port"}},
		"references":              {".spec.name", "spec.ovenRef.name spec.trayRef.name", nil},
		"far away":                {".spec.fuel", "spec.annex.shed.fuel", []string{".spec.annex.shed.fuel"}},
		"a parent that is alike":  {".status.upperTray.state", "status.topTray.state", []string{".status.topTray.state"}},
		"any parent that has it":  {".spec.source.url", "spec.dest.url spec.proxy.port", []string{".spec.dest.url"}},
		"a common name, far away": {".spec.name", "spec.annex.shed.name", nil},
	} {
		got := guess.Path(crd.Spec{Name: "Upper", Type: "string", JSONPath: c.old}, crdtest.Version(t, schemaOf(c.fields)).Root, guess.Evidence{})
		assert.Equal(t, guess.Guess{Maybe: c.want}, got, name)
	}
}

func TestAChangeShowsARenamedParent(t *testing.T) {
	before := crdtest.Version(t, schemaOf("status.front.door.state status.back.door.state")).Root
	column := crd.Spec{Name: "Front", Type: "string", JSONPath: ".status.front.door.state"}
	for fields, want := range map[string]string{
		"status.main.door.state status.back.door.state":                        ".status.main.door.state",
		"status.front.hatch.state status.back.door.state":                      ".status.front.hatch.state",
		"status.back.door.state":                                               "",
		"status.left.door.state status.side.door.state status.back.door.state": "",
	} {
		assert.Equal(t, want, guess.Path(column, crdtest.Version(t, schemaOf(fields)).Root, guess.Evidence{Before: &before}).Path, fields)
	}
}

func TestNoPathHidesUnderAnyKey(t *testing.T) {
	const (
		open  = "{type: object, x-kubernetes-preserve-unknown-fields: true"
		tray  = "{type: object, properties: {name: {type: string}}}"
		props = "{spec: " + open + ", properties: {tray: " + tray + ", fixed: {type: object, properties: {options: " + open + "}}}, " +
			"trays: {type: object, additionalProperties: " + tray + "}, notes: {type: object, additionalProperties: {type: string}}}}}"
	)
	root := crdtest.Version(t, props).Root
	for old, want := range map[string]string{
		".spec.tray.weight":            "",
		".spec.trays.top.weight":       "",
		".spec.fixed.option.weight":    "",
		".spec.fixed.Options.weight":   "",
		".Spec.Tray.name":              ".spec.tray.name",
		".spec.notes.example.com":      `.spec.notes.example\.com`,
		".spec.trays.example.com.name": `.spec.trays.example\.com.name`,
	} {
		assert.Equal(t, want, guess.Path(crd.Spec{Name: "Column", Type: "string", JSONPath: old}, root, guess.Evidence{}).Path, old)
	}
}

func TestAnOpenParentMayHaveMoved(t *testing.T) {
	const open = "{type: object, x-kubernetes-preserve-unknown-fields: true}"
	rootWith := func(fields string) colpath.Node {
		return crdtest.Version(t, "{spec: {type: object, properties: {"+fields+"}}}").Root
	}
	column, before := crd.Spec{Name: "Heat", Type: "string", JSONPath: ".spec.values.heat"}, rootWith("values: "+open)

	moved := rootWith("oven: {type: object, properties: {values: " + open + "}}")
	assert.Equal(t, guess.Guess{Maybe: []string{".spec.oven.values.heat"}}, guess.Path(column, moved, guess.Evidence{}))
	renamed := rootWith("settings: " + open)
	assert.Equal(t, guess.Guess{}, guess.Path(column, renamed, guess.Evidence{Before: &renamed}), "it was there before")
	assert.Equal(t, guess.Guess{Maybe: []string{".spec.settings.heat"}}, guess.Path(column, renamed, guess.Evidence{Before: &before}))
}
