package controller_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/colvet/colvet/internal/golang/controller"
	"github.com/colvet/colvet/internal/golang/gotypes"
	"github.com/colvet/colvet/internal/sys/listing"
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

var OvenGroupVersionKind, ConfigGroupVersionKind = gv.WithKind("Oven"), gv.WithKind("Config")

var Warm, Cold = "Warm", "Cold"

func (s *OvenStatus) Finish() { s.Stage = "Done" }
`, "'", "`")

// read analyses a controller that has the code, and the further files.
func read(t *testing.T, code string, files ...string) *controller.Analysis {
	t.Helper()
	dir := t.TempDir()
	files = append([]string{"go.mod", "module example.com/bakery", "api/v1/types.go", api, "controller/c.go",
		"package controller\nimport v1 \"example.com/bakery/api/v1\"\nimport \"k8s.io/apimachinery/pkg/api/meta\"\n" + code + "\n"}, files...)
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
		`other := &v1.Oven{}; other.Status.Phase = o.Status.Phase`: cannotTell,
		`json.Unmarshal(data, o)`:                                  no,
		`json.Unmarshal(data, &o.Status)`:                          cannotTell,
		`o.Status = v1.OvenStatus(theirs)`:                         cannotTell,
		`apply.OvenStatus().WithPhase("A")`:                        yes,
		"patch(`{\"status\":{\"phase\":\"A\"}}`)":                  cannotTell,
		`unstructured.SetNestedField(u, "A", "status", "phase")`:   cannotTell,
		`send(map[string]any{"phase": "A"})`:                       no,
	} {
		a := read(t, "func f(o *v1.Oven, m *v1.Mixer, object client.Object) {\no.Status.Finish()\n"+statement+"\n}")
		assert.Equal(t, want, a.For(kind("Oven")).Writes(phase).Answer, statement)
	}

	const controls = "func f(o *v1.Oven) {\no.Status.Stage = \"A\"\no.Status.Door = o.Spec.Door\no.Status.Door.Open = true\n}"
	assert.Equal(t, cannotTell, read(t, "").For(kind("Oven")).Writes(phase).Answer, "a method that nothing calls is no controller")
	assert.Equal(t, cannotTell, read(t, controls).For(kind("Oven")).Writes([]string{"status", "door", "locked"}).Answer, "it may come from the spec")
	assert.Equal(t, cannotTell, read(t, controls, "hooks/done", "jq '.status.phase = 1' | kubectl patch oven").For(kind("Oven")).Writes(phase).Answer)
	assert.Equal(t, no, read(t, controls, "controller/c_test.go", "package controller\nfunc g(o *v1.Oven) { o.Status.Phase = \"A\" }").For(kind("Oven")).Writes(phase).Answer)
	older := []string{"api/v0/types.go", "// +groupName=example.com\npackage v0\ntype Oven struct{ Status OvenStatus `json:\"status\"` }\ntype OvenStatus struct{ Phase string }", "migrate/m.go",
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
		assert.Equal(t, want, a.For(kind("Oven")).Sets("Hot").Answer, statement)
		assert.Equal(t, yes, a.For(kind("Mixer")).Sets("Hot").Answer, statement)
	}
}

func TestFrameworks(t *testing.T) {
	const crossplane = "github.com/crossplane/crossplane-runtime/"
	for _, c := range []struct {
		library, statement string
		want               []string
	}{
		{crossplane + "apis/common/v1", "o.Status.SetConditions(lib.Available())", []string{"Ready"}},
		{crossplane + "apis/common/v1", "o.Status.SetConditions(lib.ReconcileError(err))", []string{"Synced"}},
		{crossplane + "pkg/resource", "managed.NewReconciler(mgr, lib.ManagedKind(v1.OvenGroupVersionKind))", []string{"Ready", "Synced"}},
		{"knative.dev/pkg/apis", "lib.NewLivingConditionSet(v1.Hot).Manage(&o.Status).InitializeConditions()", []string{"Ready", "Hot"}},
		{"knative.dev/pkg/apis", "lib.NewBatchConditionSet().Manage(&o.Status).InitializeConditions()", []string{"Succeeded"}},
		{"github.com/awslabs/operatorpkg/status", "lib.NewReadyConditions(v1.Hot).For(o)", []string{"Ready", "Hot"}},
		{"github.com/awslabs/operatorpkg/status", "lib.NewSucceededConditions().For(o)", []string{"Succeeded"}},
		{"github.com/fluxcd/pkg/runtime/conditions", `lib.MarkReconciling(o, "Busy", "")`, []string{"Reconciling"}},
		{"github.com/fluxcd/pkg/runtime/conditions", `lib.MarkStalled(o, "Stuck", "")`, []string{"Stalled"}},
		{"github.com/fluxcd/pkg/runtime/conditions", `lib.MarkTrue(o, v1.Hot, "", "")`, []string{"Hot"}},
		{"sigs.k8s.io/cluster-api/util/conditions", "lib.SetSummary(o)", []string{"Ready"}},
		{"sigs.k8s.io/cluster-api/util/paused", "lib.EnsurePausedCondition(ctx, c, cluster, o)", []string{"Paused"}},
		{"sigs.k8s.io/gateway-api/apis/v1", "set(o, string(lib.PolicyConditionAccepted), \"\")", []string{"Accepted"}},
		{"knative.dev/pkg/apis", "_ = lib.URL{}", nil},
	} {
		a := read(t, "import lib \""+c.library+"\"\n"+helpers+"func f(o *v1.Oven) {\n"+c.statement+"\n}")
		assert.ElementsMatch(t, c.want, controller.NamesOf(a.For(kind("Oven")).Conditions()), c.statement)
		assert.Equal(t, []string{"Hot"}, controller.NamesOf(a.For(kind("Mixer")).Conditions()), "a sibling gains nothing from "+c.statement)
	}
}

func TestACKSetsReadyInLaterReleases(t *testing.T) {
	const code = "type resource struct{ ko *v1.Oven }\nfunc (r *resource) ReplaceConditions(all []*Condition) { r.ko.Status.Conditions = all }"
	for version, want := range map[string][]string{"v0.52.0": {"ACK.ResourceSynced"}, "v0.53.0": {"ACK.ResourceSynced", "Ready"}} {
		a := read(t, code, "go.mod", "module example.com/bakery\nrequire github.com/aws-controllers-k8s/runtime "+version)
		assert.Equal(t, want, controller.NamesOf(a.For(kind("Oven")).Conditions()))
	}
}

func TestLibrariesMaySetWhatTheyAreGiven(t *testing.T) {
	sets := func(library, statement, conditionType string) controller.Answer {
		code := "import lib \"" + library + "\"\n" + helpers + "func f(o *v1.Oven) {\nset(o, v1.Warm, \"\")\n" + statement + "\n}"
		return read(t, code).For(kind("Oven")).Sets(conditionType).Answer
	}
	assert.Equal(t, no, sets("example.org/kit", "", "Ready"))
	assert.Equal(t, cannotTell, sets("example.org/kit", "lib.Summarize(o)", "Ready"))
	const libraryGo = "github.com/openshift/library-go/pkg/operator/staticresourcecontroller"
	assert.Equal(t, cannotTell, sets(libraryGo, `lib.NewController("Heat")`, "HeatDegraded"))
	assert.Equal(t, no, sets(libraryGo, `lib.NewController("Heat")`, "Heated"))
}

func TestProviderConfigCountsItsUsers(t *testing.T) {
	config := read(t, `import "github.com/crossplane/crossplane-runtime/pkg/reconciler/providerconfig"
func setUp() { providerconfig.NewReconciler(mgr, kinds{Config: v1.ConfigGroupVersionKind}) }`).For(kind("Config"))
	assert.Equal(t, no, config.Sets("Ready").Answer)
	assert.Equal(t, yes, config.Writes([]string{"status", "users"}).Answer)
}

func TestGenericCodeAndCyclesAreFollowed(t *testing.T) {
	a := read(t, helpers+`
type reader struct{}
func (reader) fetch[T any]() {}
func same[T any](object T) T { return object }
func reconcile[T client.Object](object T) { set(same(same(object)), v1.Cold, "") }
func f(o *v1.Oven) { reconcile(o) }`)
	assert.Equal(t, yes, a.For(kind("Oven")).Sets("Cold").Answer)
	assert.Equal(t, no, a.For(kind("Mixer")).Sets("Cold").Answer)
}

func TestAHelperThatKeepsItsObjectMixesNoKinds(t *testing.T) {
	const marker = `package marker
import "k8s.io/apimachinery/pkg/api/meta"
type Marker struct{ list *[]metav1.Condition }
func For(list *[]metav1.Condition) Marker { return Marker{list: list} }
func (m Marker) Mark(name string) { meta.SetStatusCondition(m.list, metav1.Condition{Type: name, Status: "True"}) }`
	reconciler := func(kind, name string) string {
		return fmt.Sprintf(`package c
import (v1 "example.com/bakery/api/v1"; "example.com/bakery/marker")
func f(o *v1.%s) { marker.For(&o.Status.Conditions).Mark(%q); client.Status().Update(ctx, o) }`, kind, name)
	}
	a := read(t, "", "marker/m.go", marker, "oven/c.go", reconciler("Oven", "Lit"), "mixer/c.go", reconciler("Mixer", "Spinning"))
	assert.Equal(t, yes, a.For(kind("Oven")).Sets("Lit").Answer)
	assert.Equal(t, no, a.For(kind("Oven")).Sets("Spinning").Answer)
}
