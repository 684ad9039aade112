package controller_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/colvet/colvet/internal/golang/controller"
	"github.com/colvet/colvet/internal/golang/gotypes"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/sys/listing"
)

const yes, no, cannotTell = controller.Yes, controller.No, controller.CannotTell

var api = strings.ReplaceAll(`// +groupName=example.com
package v1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

type Oven struct{ Status Status 'json:"status"' }
type Mixer struct{ Status Status 'json:"status"' }
type Status struct {
	Phase      Phase              'json:"phase"'
	Stage      string             'json:"stage"'
	Door       Door               'json:"door"'
	Shelves    map[string]string  'json:"shelves"'
	Conditions []metav1.Condition 'json:"conditions"'
}
type Door struct {
	Open   bool 'json:"open"'
	Locked bool 'json:"locked"'
}
type Phase string

const (
	Heating Phase = "Heating"
	Baking  Phase = "Baking"

	OvenConditionLit = "Lit"
)
`, "'", "`")

// facts are those of two kinds whose controllers are here, and write nothing yet.
type facts struct {
	*controller.Analysis
	oven, mixer   *controller.Kind
	status, types *controller.Part
}

func newFacts(t *testing.T) facts {
	t.Helper()
	dir := t.TempDir()
	require.NoError(t, os.Mkdir(filepath.Join(dir, "v1"), 0o755))
	require.NoError(t, os.WriteFile(filepath.Join(dir, "go.mod"), []byte("module example.com/bakery"), 0o644))
	require.NoError(t, os.WriteFile(filepath.Join(dir, "v1", "types.go"), []byte(api), 0o644))
	tree, err := gotypes.Scan(t.Context(), &listing.Lister{}, []string{dir})
	require.NoError(t, err)
	version := schema.GroupVersion{Group: "example.com", Version: "v1"}
	oven, mixer := version.WithKind("Oven"), version.WithKind("Mixer")
	a := controller.NewAnalysis(tree.Load([]gotypes.Wanted{{Kind: oven}, {Kind: mixer}}, nil))
	f := facts{Analysis: a, oven: a.For(oven.GroupKind()), mixer: a.For(mixer.GroupKind())}
	f.oven.IsReconciled, f.mixer.IsReconciled = true, true
	f.status = f.oven.Root.Field("status")
	f.types = f.status.Field("conditions").Field("type")
	return f
}

func (f facts) writes(path string) controller.Field { return f.oven.Writes(strings.Split(path, ".")) }

func line(n int) model.Position { return model.Position{File: "c.go", Line: n} }

func written(n int) controller.Evidence {
	return controller.Evidence{Write: &controller.Write{Pos: line(n), BySubresource: true}}
}

func TestWrites(t *testing.T) {
	lost := controller.Evidence{Doubt: "lost"}
	for name, c := range map[string]struct {
		change func(facts)
		want   controller.Answer
		reason string
	}{
		"nothing":             {func(facts) {}, no, ""},
		"the field":           {func(f facts) { f.status.Field("door").Field("open").Own = written(1) }, yes, ""},
		"by its Go name":      {func(f facts) { f.status.Field("door").Field("Open").Own = written(1) }, yes, ""},
		"all around it":       {func(f facts) { f.status.Rest = written(1) }, yes, ""},
		"a sibling":           {func(f facts) { f.status.Field("door").Field("locked").Own = written(1) }, no, ""},
		"another kind":        {func(f facts) { f.mixer.Root.Rest = written(1) }, no, ""},
		"an embedded library": {func(f facts) { f.status.Foreign = lost }, no, ""},
		"a lost status":       {func(f facts) { f.status.Rest = lost }, cannotTell, "lost"},
		"a doubt of the kind": {func(f facts) { f.oven.Doubt = "lost" }, cannotTell, "lost"},
		"a doubt of all":      {func(f facts) { f.Doubt = "lost" }, cannotTell, "lost"},
		"a write and a doubt": {func(f facts) { f.Doubt, f.status.Rest = "lost", written(1) }, yes, ""},
		"a patch": {
			func(f facts) { f.oven.Spelt = []map[string]string{{"open": "c.go:1"}} },
			cannotTell, "a patch or an unstructured object may write it, since its name appears at c.go:1",
		},
		"no controller": {func(f facts) { f.oven.IsReconciled = false }, cannotTell, "no controller of Oven was found in this repository"},
	} {
		f := newFacts(t)
		c.change(f)
		got := f.writes("status.door.open")
		assert.Equal(t, c.want, got.Answer, name)
		assert.Equal(t, c.reason, got.Reason, name)
	}
}

func TestOnlyAStatusFieldOfTheTypeIsJudged(t *testing.T) {
	f := newFacts(t)
	for _, path := range []string{"status", "spec.dish", "status.unheard"} {
		assert.Equal(t, cannotTell, f.writes(path).Answer, path)
	}
	var unread *controller.Analysis
	k := unread.For(schema.GroupKind{Kind: "Oven"})
	assert.Equal(t, cannotTell, k.Writes([]string{"status", "phase"}).Answer)
	assert.Equal(t, cannotTell, k.Sets("Lit").Answer)
	assert.Empty(t, k.Conditions())
	assert.False(t, k.After(f.oven).IsHere())
}

func TestTheOutermostUnwrittenFieldIsNamed(t *testing.T) {
	f := newFacts(t)
	f.status.Field("stage").Own = written(1)
	got := f.writes("status.door.open")
	assert.Equal(t, "Status.Door", got.GoName)
	assert.Equal(t, []controller.Use{{Name: "stage", Pos: line(1)}}, got.Siblings)

	f.status.Field("door").Field("locked").Own = written(2)
	got = f.writes("status.door.open")
	assert.Equal(t, "Door.Open", got.GoName)
	assert.Equal(t, []controller.Use{{Name: "locked", Pos: line(2)}}, got.Siblings)
}

func TestAMapIsWrittenUnderItsKeys(t *testing.T) {
	f := newFacts(t)
	shelves := f.status.Field("shelves")
	shelves.Field(controller.AnyKey)
	assert.Equal(t, no, f.writes("status.shelves.top").Answer)
	shelves.Field(controller.AnyKey).Own = written(1)
	assert.Equal(t, cannotTell, f.writes("status.shelves.top").Answer)
	shelves.Field(controller.MapKeys).Has("top")
	assert.Equal(t, yes, f.writes("status.shelves.top").Answer)
}

func TestGives(t *testing.T) {
	f := newFacts(t)
	f.types.Has("Warm").Pos, f.types.Has("Hot").Pos = line(1), line(2)
	f.oven.Stray.MayHave("Stray", "on some object")
	f.oven.Spelt = []map[string]string{{"Patched": "c.go:3", "conditions": "c.go:3"}}
	for text, want := range map[string]controller.Answer{"Hot": yes, "hot": no, "Stray": cannotTell, "Patched": cannotTell, "Unspelt": no} {
		assert.Equal(t, want, f.oven.Sets(text).Answer, text)
	}
	assert.Equal(t, line(2), f.oven.Sets("Hot").Pos)
	assert.Equal(t, []string{"Warm", "Hot"}, controller.NamesOf(f.oven.Conditions()))
	assert.Equal(t, []string{"Oven"}, f.mixer.SetOn("Hot"))
	assert.Empty(t, f.oven.SetOn("Hot"))
	assert.Equal(t, no, f.oven.Gives([]string{"status", "conditions"}, "reason", "Hot").Answer)
	assert.Equal(t, cannotTell, f.oven.Gives([]string{"status", "unheard"}, "type", "Hot").Answer)

	f.status.Field("conditions").Rest = written(5)
	assert.Equal(t, "it comes with a value from elsewhere, at c.go:5", f.oven.Sets("Cold").Reason)
}

func TestPatterns(t *testing.T) {
	for pattern, want := range map[string]controller.Answer{
		"*": cannotTell, "DoorReady": cannotTell, "Door*": cannotTell, "*Ready": cannotTell, "D*r*y": cannotTell, "Door*Ready": cannotTell,
		"Door": no, "Ready*": no, "*Door": no, "D*x*y": no, "DoorR*Ready": no, "*Ready*Door*": no,
	} {
		f := newFacts(t)
		pattern = strings.ReplaceAll(pattern, "*", controller.AnyText)
		assert.True(t, f.types.MayHave(pattern, "first"))
		assert.False(t, f.types.MayHave(pattern, "second"))
		assert.Equal(t, want, f.oven.Sets("DoorReady").Answer, "%q", pattern)
	}
}

func TestValuesAreThoseGivenOrElseThoseDeclared(t *testing.T) {
	f, phase := newFacts(t), []string{"status", "phase"}
	assert.Equal(t, []string{"Heating", "Baking"}, f.oven.Values(phase))
	f.status.Field("phase").Has("Baking")
	assert.Equal(t, []string{"Baking"}, f.oven.Values(phase))
	assert.Equal(t, []string{"Lit"}, controller.NamesOf(f.oven.Declared()))
	assert.Equal(t, "Lit", f.oven.ValueOfConstant("OvenConditionLit"))
}

func TestASaveShowsThatTheControllerIsHere(t *testing.T) {
	f := newFacts(t)
	f.oven.IsReconciled = false
	assert.True(t, f.oven.After(f.mixer).IsHere(), "it was here before the change")

	f.oven.ByObject.Pos = line(1)
	assert.False(t, f.oven.IsHere(), "any client may create an object")
	assert.False(t, f.oven.MaySaveStatusByObject())

	f.status.Field("phase").Own.Write = &controller.Write{Pos: line(2), ByObject: true}
	assert.True(t, f.oven.IsHere())
	assert.True(t, f.oven.MaySaveStatusByObject())

	assert.False(t, f.oven.MayBeSavedElsewhere())
	f.status.Rest.Doubt = "lost"
	assert.True(t, f.oven.MayBeSavedElsewhere())
}
