package controller_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/colvet/colvet/internal/input/controller"
	"github.com/colvet/colvet/internal/input/gotypes"
	"github.com/colvet/colvet/internal/input/listing"
)

var api = strings.ReplaceAll(`// +groupName=example.com
package v1

type Oven struct {
	Spec   OvenSpec   'json:"spec"'
	Status OvenStatus 'json:"status"'
}
type OvenSpec struct{ Door Door 'json:"door"' }
type Door struct {
	Open   bool 'json:"open"'
	Locked bool 'json:"locked"'
}
type OvenStatus struct {
	Phase      string             'json:"phase"'
	Stage      string             'json:"stage"'
	Door       Door               'json:"door"'
	Conditions []metav1.Condition 'json:"conditions"'
}
type Mixer struct{ Status MixerStatus 'json:"status"' }
type MixerStatus struct {
	Phase      string             'json:"phase"'
	Conditions []metav1.Condition 'json:"conditions"'
}
type Config struct{ Status ConfigStatus 'json:"status"' }
type ConfigStatus struct{ xpv1.ProviderConfigStatus 'json:",inline"' }

const Hot = "Hot"

var Warm, Cold = "Warm", "Cold"

func (s *OvenStatus) Finish() { s.Stage = "Done" }
`, "'", "`")

// read analyses a controller that has the code, and the further files.
func read(t *testing.T, code string, files ...string) *controller.Analysis {
	t.Helper()
	dir := t.TempDir()
	files = append(files, "go.mod", "module example.com/bakery", "api/v1/types.go", api, "controller/c.go",
		"package controller\nimport v1 \"example.com/bakery/api/v1\"\nimport \"k8s.io/apimachinery/pkg/api/meta\"\n"+code+"\n")
	for file := range slices.Chunk(files, 2) {
		require.NoError(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, file[0])), 0o755))
		require.NoError(t, os.WriteFile(filepath.Join(dir, file[0]), []byte(file[1]), 0o644))
	}
	tree, err := gotypes.Scan(t.Context(), &listing.Lister{}, []string{dir})
	require.NoError(t, err)
	var wanted []gotypes.Wanted
	for _, name := range []string{"Oven", "Mixer", "Config"} {
		wanted = append(wanted, gotypes.Wanted{Kind: kind(name).WithVersion("v1")})
	}
	return controller.Read(t.Context(), tree.Load(t.Context(), wanted, nil))
}

func kind(name string) schema.GroupKind { return schema.GroupKind{Group: "example.com", Kind: name} }

const yes, no, cannotTell = controller.Yes, controller.No, controller.CannotTell

func TestWrites(t *testing.T) {
	phase := []string{"status", "phase"}
	for statement, want := range map[string]controller.Answer{
		`o.Status.Phase = "A"`:                                     yes,
		`o.Status = v1.OvenStatus{Phase: "A"}`:                     yes,
		`fill(&o.Status.Phase)`:                                    yes,
		`s := o.Status.DeepCopy(); s.Phase = "A"`:                  yes,
		`x, _ := object.(*v1.Oven); x.Status.Phase = "A"`:          yes,
		`log(o.Status.Phase, "phase")`:                             no,
		`m.Status.Phase = "A"`:                                     no,
		`other := &v1.Oven{}; other.Status.Phase = o.Status.Phase`: no,
		`json.Unmarshal(data, o)`:                                  no,
		`json.Unmarshal(data, &o.Status)`:                          cannotTell,
		`o.Status = v1.OvenStatus(theirs)`:                         cannotTell,
		`object.Get().Phase = "A"`:                                 cannotTell,
		`apply.OvenStatus().WithPhase("A")`:                        cannotTell,
		"patch(`{\"status\":{\"phase\":\"A\"}}`)":                  cannotTell,
		`unstructured.SetNestedField(u, "A", "status", "phase")`:   cannotTell,
		`send(map[string]any{"phase": "A"})`:                       cannotTell,
	} {
		a := read(t, "func f(o *v1.Oven, m *v1.Mixer, object client.Object) {\no.Status.Finish()\n"+statement+"\n}")
		assert.Equal(t, want, a.For(kind("Oven")).Writes(phase).Answer, statement)
	}

	const controls = "func f(o *v1.Oven) {\no.Status.Stage = \"A\"\no.Status.Door = o.Spec.Door\no.Status.Door.Open = true\n}"
	assert.Equal(t, cannotTell, read(t, "").For(kind("Oven")).Writes(phase).Answer, "a method that nothing calls is no controller")
	assert.Equal(t, cannotTell, read(t, controls).For(kind("Oven")).Writes([]string{"status", "door", "locked"}).Answer, "it may come from the spec")
	assert.Equal(t, cannotTell, read(t, controls, "hooks/done", "jq '.status.phase = 1' | kubectl patch").For(kind("Oven")).Writes(phase).Answer)
	assert.Equal(t, no, read(t, controls, "controller/c_test.go", "package controller\nfunc g(o *v1.Oven) { o.Status.Phase = \"A\" }").For(kind("Oven")).Writes(phase).Answer)
	older := []string{"api/v0/types.go", "package v0\ntype OvenStatus struct{ Phase string }", "migrate/m.go",
		"package migrate\nimport (\n\"example.com/bakery/api/v0\"\n_ \"example.com/bakery/api/v1\"\n)\nfunc f(s *v0.OvenStatus) { s.Phase = \"A\" }"}
	assert.Equal(t, yes, read(t, controls, older...).For(kind("Oven")).Writes(phase).Answer, "a write in any version counts")
}

const helpers = `
func set(object client.Object, name, reason string) {
	meta.SetStatusCondition(listOf(object), metav1.Condition{Type: name, Reason: reason, Status: "True"})
}
func markHot(object client.Object) { set(object, v1.Hot, "") }
func mix(m *v1.Mixer) { markHot(m) }
`

func TestSets(t *testing.T) {
	for statement, want := range map[string]controller.Answer{
		`set(o, v1.Hot, "")`: yes,
		`markHot(o)`:         yes,
		`for _, name := range []string{"A", "Hot"} { set(o, name, "") }`: yes,
		`conditions.MarkTrue(o, v1.Hot)`:                                 yes,
		``:                                                               no,
		`set(o, v1.Cold, "Hot")`:                                         no,
		`o.Status.Phase = "Hot"`:                                         no,
		`meta.IsStatusConditionTrue(o.Status.Conditions, v1.Hot)`: no,
		`set(o, part+"Ready", "")`:                                no,
		`set(o, fmt.Sprintf("H%s", part), "")`:                    cannotTell,
		`set(o, o.Spec.Name(), "")`:                               cannotTell,
		`library.Run(o, v1.Hot)`:                                  cannotTell,
		`o.Status.Conditions = deployment.Status.Conditions`:      cannotTell,
		`for _, c := range pod.Status.Conditions { meta.SetStatusCondition(&o.Status.Conditions, c) }`: cannotTell,
	} {
		a := read(t, helpers+"func f(o *v1.Oven) {\nset(o, v1.Warm, \"\")\n"+statement+"\n}")
		assert.Equal(t, want, a.For(kind("Oven")).Sets("Hot"), statement)
		assert.Equal(t, yes, a.For(kind("Mixer")).Sets("Hot"), statement)
	}
}

func TestLibrariesSetTheUsualConditions(t *testing.T) {
	ready := func(imports, statement string) controller.Answer {
		return read(t, imports+helpers+"func f(o *v1.Oven) {\nset(o, v1.Warm, \"\")\n"+statement+"\n}").For(kind("Oven")).Sets("Ready")
	}
	const stores = "client.Status().Update(ctx, o)"
	assert.Equal(t, no, ready("", stores))
	assert.Equal(t, cannotTell, ready("", ""), "something else stores the status")
	assert.Equal(t, cannotTell, ready(`import "example.org/kit"`, "kit.Summarize(o);"+stores))
	assert.Equal(t, cannotTell, ready(`import "sigs.k8s.io/cluster-api/util/patch"`, stores))
	assert.Equal(t, yes, ready(`import "knative.dev/pkg/apis"`, stores))

	config := read(t, "").For(kind("Config"))
	assert.Equal(t, no, config.Sets("Ready"))
	assert.Equal(t, yes, config.Writes([]string{"status", "users"}).Answer)
}
