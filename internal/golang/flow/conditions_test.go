package flow_test

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/colvet/colvet/internal/golang/controller"
)

func TestSets(t *testing.T) {
	const list = "&o.Status.Conditions"
	answers{
		`set(o, v1.Hot, "")`:                                                               yes,
		`set(o, "H"+v1.Hot[1:2]+"t", "")`:                                                  cannotTell,
		`part := "ot"; set(o, fmt.Sprintf("H%s", part), "")`:                               yes,
		`for _, name := range []string{"A", "Hot"} { set(o, name, "") }`:                   yes,
		`for name := range map[string]bool{"Hot": true} { set(o, name, "") }`:              yes,
		`o.Status.Conditions = append(o.Status.Conditions, metav1.Condition{Type: "Hot"})`: yes,
		`meta.FindStatusCondition(o.Status.Conditions, v1.Warm).Type = "Hot"`:              yes,
		``:                                    no,
		`set(o, v1.Cold, "Hot")`:              no,
		`o.Status.Phase = "Hot"`:              no,
		`const every = "*"; kit.Match(every)`: no,
		`meta.IsStatusConditionTrue(o.Status.Conditions, v1.Hot)`:              no,
		`meta.RemoveStatusCondition(` + list + `, v1.Hot)`:                     no,
		`set(o, o.Spec.Dish+"Ready", "")`:                                      no,
		`set(o, fmt.Sprintf("H%s", o.Spec.Dish), "")`:                          cannotTell,
		`set(o, o.Spec.Dish, "")`:                                              cannotTell,
		`set(o, kit.Name, "")`:                                                 cannotTell,
		`kit.Run(o, v1.Hot)`:                                                   cannotTell,
		`o.Status.Conditions = m.Status.Conditions`:                            cannotTell,
		`meta.SetStatusCondition(kit.List(), metav1.Condition{Type: "Hot"})`:   cannotTell,
		`for _, c := range d.Status.Conditions { set(o, string(c.Type), "") }`: cannotTell,
	}.check(t, func(statements string) controller.Verdict {
		a := read(t, saved("set(o, v1.Warm, \"\")\n"+statements))
		assert.Equal(t, yes, a.For(kind("Mixer")).Sets("Hot").Answer, statements)
		assert.NotEqual(t, yes, a.For(kind("Mixer")).Sets("Warm").Answer, statements)
		return oven(a).Sets("Hot")
	})
}

func withLibrary(importPath, code string) string {
	return fmt.Sprintf("import lib %q\n%s", importPath, code)
}

func TestFrameworks(t *testing.T) {
	const (
		crossplane = "github.com/crossplane/crossplane-runtime/"
		flux       = "github.com/fluxcd/pkg/runtime/"
		clusterAPI = "sigs.k8s.io/cluster-api/util/"
		operator   = "github.com/awslabs/operatorpkg/status"
	)
	for _, c := range []struct {
		library, statement string
		want               []string
	}{
		{crossplane + "pkg/conditions", `lib.ObservedGenerationPropagationManager{}.For(o).MarkConditions(metav1.Condition{Type: "Hot"})`, []string{"Hot"}},
		{crossplane + "apis/common/v1", "set(o, string(lib.TypeHealthy), \"\")", []string{"Healthy"}},
		{crossplane + "pkg/reconciler/managed", "lib.NewReconciler(nil, v1.OvenGroupVersionKind)", []string{"Ready", "Synced"}},
		{"knative.dev/pkg/apis", "lib.NewLivingConditionSet(v1.Hot).Manage(&o.Status).InitializeConditions()", []string{"Ready", "Hot"}},
		{"knative.dev/pkg/apis", `lib.NewBatchConditionSet().Manage(&o.Status).MarkTrue("Lit")`, []string{"Succeeded", "Lit"}},
		{"knative.dev/pkg/apis", "_ = lib.URL{}", nil},
		{operator, "lib.NewReadyConditions(v1.Hot).For(o)", []string{"Ready", "Hot"}},
		{operator, "lib.NewSucceededConditions().For(o)", []string{"Succeeded"}},
		{flux + "conditions", `lib.MarkReconciling(o, "Busy", "")`, []string{"Reconciling"}},
		{flux + "conditions", `lib.MarkStalled(o, "Stuck", "")`, []string{"Stalled"}},
		{flux + "conditions", `lib.MarkTrue(o, v1.Hot, "", "")`, []string{"Hot"}},
		{flux + "conditions", `lib.Set(o, lib.TrueCondition(v1.Hot, "", ""))`, []string{"Hot"}},
		{flux + "conditions", `lib.SetSummary(o, "Ready", lib.WithConditions(v1.Hot))`, []string{"Ready"}},
		{flux + "reconcile", `lib.ProgressiveStatus(true, o, "Busy", "")`, []string{"Reconciling"}},
		{clusterAPI + "conditions", "lib.SetSummary(o)", []string{"Ready"}},
		{clusterAPI + "conditions", `_ = lib.SetMirrorCondition(m, o, "Mixed")`, []string{"Mixed"}},
		{clusterAPI + "conditions", "lib.IsTrue(o, v1.Hot)", nil},
		{clusterAPI + "paused", "lib.EnsurePausedCondition(ctx, r, nil, o)", []string{"Paused"}},
		{"k8s.io/api/batch/v1", `set(o, string(lib.JobComplete), "")`, []string{"Complete"}},
		{"k8s.io/api/autoscaling/v2", `set(o, string(lib.AbleToScale), "")`, []string{"AbleToScale"}},
		{"sigs.k8s.io/gateway-api/apis/v1", `set(o, string(lib.PolicyConditionAccepted), "")`, []string{"Accepted"}},
		{"github.com/rancher/wrangler/v3/pkg/condition", `lib.Cond("Lit").True(o)`, []string{"Lit"}},
		{"github.com/rancher/wrangler/v3/pkg/condition", `lib.Cond("Lit").IsTrue(o)`, nil},
	} {
		a := read(t, withLibrary(c.library, saved(c.statement)))
		assert.ElementsMatch(t, c.want, controller.NamesOf(oven(a).Conditions()), c.statement)
		assert.Equal(t, []string{"Hot"}, controller.NamesOf(a.For(kind("Mixer")).Conditions()), "a sibling gains nothing from "+c.statement)
	}
}

func TestCrossplaneNamesItsConditions(t *testing.T) {
	for maker, want := range map[string]string{"Available()": "Ready", "ReconcileError(err)": "Synced"} {
		statements := "c := &v1.Config{}; c.Status.SetConditions(lib." + maker + "); _ = r.Status().Update(ctx, c)"
		config := read(t, withLibrary("github.com/crossplane/crossplane-runtime/apis/common/v1", saved(statements))).For(kind("Config"))
		assert.Equal(t, []string{want}, controller.NamesOf(config.Conditions()))
	}
}

func TestProviderConfigCountsItsUsers(t *testing.T) {
	const statement = "lib.NewReconciler(nil, lib.Kinds{Config: v1.ConfigGroupVersionKind})"
	config := read(t, withLibrary("github.com/crossplane/crossplane-runtime/pkg/reconciler/providerconfig", saved(statement))).For(kind("Config"))
	assert.Equal(t, no, config.Sets("Ready").Answer)
	assert.Equal(t, yes, field(config, "users").Answer)
}

func TestPatchHelpersSaveAndSetTheGeneration(t *testing.T) {
	for library, statement := range map[string]string{
		"github.com/fluxcd/pkg/runtime/patch": "_ = lib.NewSerialPatcher(o, r).Patch(ctx, o)",
		"sigs.k8s.io/cluster-api/util/patch":  "helper, _ := lib.NewHelper(o, r); _ = helper.Patch(ctx, o)",
	} {
		k := oven(read(t, withLibrary(library, unsaved(`o.Status.Phase = "A"; `+statement))))
		assert.True(t, field(k, "phase").BySubresource, library)
		assert.Equal(t, yes, field(k, "observedGeneration").Answer, library)
		assert.Equal(t, no, field(k, "stage").Answer, library)
	}
}

func TestKnativeSetsUpAnObjectsOwnSet(t *testing.T) {
	const methods = `import "knative.dev/pkg/apis"
func (o *Oven) GetConditionSet() apis.ConditionSet { return apis.NewLivingConditionSet(Hot) }
func (o *Oven) GetStatus() *OvenStatus { return &o.Status }`
	k := oven(read(t, withLibrary("knative.dev/pkg/reconciler", saved("lib.PreProcessReconcile(ctx, o)")), "api/v1/set.go", goFile("v1", methods)))
	assert.ElementsMatch(t, []string{"Ready", "Hot"}, controller.NamesOf(k.Conditions()))
	assert.Equal(t, yes, field(k, "observedGeneration").Answer)
}

func TestACKSetsReadyInLaterReleases(t *testing.T) {
	const module = "github.com/aws-controllers-k8s/runtime"
	registry := goFile("registry", withLibrary(module+"/pkg/runtime", `var all = lib.NewRegistry()
func Register(factory any) { all.RegisterResourceManagerFactory(factory) }`))
	const code = `import "example.com/bakery/registry"
type factory struct{}
func (factory) Describe(o *v1.Oven) string { return o.Name }
func init() { registry.Register(factory{}) }`
	for version, want := range map[string][]string{"v0.52.0": {"ACK.ResourceSynced"}, "v0.53.0": {"ACK.ResourceSynced", "Ready"}} {
		k := oven(read(t, code, "registry/r.go", registry, "go.mod", "module example.com/bakery\nrequire "+module+" "+version))
		assert.ElementsMatch(t, want, controller.NamesOf(k.Conditions()), version)
		assert.Equal(t, cannotTell, k.Sets("ACK.Terminal").Answer, version)
	}
}

func TestLibrariesMaySetTypesOfTheirOwn(t *testing.T) {
	for _, c := range []struct{ library, statement, possible string }{
		{"github.com/openshift/library-go/pkg/operator/staticresourcecontroller", `lib.NewController("Heat", r)`, "HeatDegraded"},
		{"github.com/crossplane/upjet/pkg/controller", `lib.NewConnector(r)`, "LastAsyncOperation"},
	} {
		k := oven(read(t, withLibrary(c.library, saved(`set(o, v1.Warm, ""); `+c.statement))))
		assert.Equal(t, cannotTell, k.Sets(c.possible).Answer, c.library)
		assert.Equal(t, no, k.Sets("Heated").Answer, c.library)
	}
}

func TestAnApplyConfigurationKeepsItsFields(t *testing.T) {
	const statements = `c := metav1ac.Condition().WithType("Lit").WithReason("Hot"); set(o, *c.Type, "")`
	k := oven(read(t, saved(statements)))
	assert.NotEqual(t, no, k.Sets("Lit").Answer)
	assert.NotEqual(t, yes, k.Sets("Hot").Answer)
}

func TestAHelperThatKeepsItsObjectMixesNoKinds(t *testing.T) {
	const marker = `type Marker struct{ list *[]metav1.Condition }
func For(list *[]metav1.Condition) Marker { return Marker{list: list} }
func (m Marker) Mark(name string) { meta.SetStatusCondition(m.list, metav1.Condition{Type: name, Status: "True"}) }`
	reconciler := func(kind, name string) string {
		return goFile("c", fmt.Sprintf(`import "example.com/bakery/marker"
func Run(ctx context.Context, r client.Client, o *v1.%s) { marker.For(&o.Status.Conditions).Mark(%q)%s }`, kind, name, save))
	}
	k := oven(read(t, saved(`set(o, v1.Warm, "")`), "marker/m.go", goFile("marker", marker), "oven/c.go", reconciler("Oven", "Lit"), "mixer/c.go", reconciler("Mixer", "Spinning")))
	assert.Equal(t, yes, k.Sets("Lit").Answer)
	assert.Equal(t, no, k.Sets("Spinning").Answer)
}

func TestGenericCodeMixesNoKinds(t *testing.T) {
	a := read(t, saved("cool(o)")+`
func same[T any](object T) T { return object }
func cool[T conditioned](object T) { set(same(same(object)), v1.Cold, "") }`)
	assert.Equal(t, yes, oven(a).Sets("Cold").Answer)
	assert.Equal(t, no, a.For(kind("Mixer")).Sets("Cold").Answer)
}

func TestAKindGetsOnlyTheSummaryOfItsOwnSet(t *testing.T) {
	const statements = `for _, set := range []lib.ConditionSet{lib.NewReadyConditions().For(o), lib.NewSucceededConditions().For(m)} { set.SetTrue("Lit") }`
	k := oven(read(t, withLibrary("github.com/awslabs/operatorpkg/status", saved(statements))))
	assert.ElementsMatch(t, []string{"Ready", "Lit"}, controller.NamesOf(k.Conditions()))
}

func TestOpenStackStartsAListOfConditions(t *testing.T) {
	const library = "github.com/openstack-k8s-operators/lib-common/modules/common/condition"
	own := strings.NewReplacer("Conditions         []metav1.Condition", "Conditions lib.Conditions", "func (o *Oven)", "// ",
		"import (", "import (\nlib "+strconv.Quote(library)).Replace(api)
	const statements = `all := lib.CreateList(lib.UnknownCondition("Lit", "", "")); all.Set(lib.UnknownCondition("Fed", "", ""))
	o.Status.Conditions.Init(&all); o.Status.Conditions.Set(all.Mirror(lib.InputReadyCondition))`
	k := oven(read(t, withLibrary(library, saved(statements)), "api/v1/types.go", own))
	assert.ElementsMatch(t, []string{"Ready", "Lit", "Fed", "InputReady"}, controller.NamesOf(k.Conditions()))
	assert.Equal(t, "Ready", k.FirstLabel([]string{"status", "conditions"}, "type"))
	assert.Equal(t, no, k.Sets("Cold").Answer)
}

func TestAConditionForAnotherKindStaysWithThatKind(t *testing.T) {
	statements := ""
	for i := range 40 {
		statements += fmt.Sprintf(`lib.MarkTrue(o, "Lit%d", "", ""); lib.MarkTrue(m, "Stirring%[1]d", "", "");`, i)
	}
	code := saved("markBoth(o, m); r.Status().Update(ctx, m)") + "func markBoth(o *v1.Oven, m *v1.Mixer) {" + statements + "}"
	// A setter that is too large to be read for each call gets all the lists.
	large := strings.ReplaceAll(api, "Conditions = all", "Conditions = all"+strings.Repeat("; println()", 200))
	a := read(t, withLibrary("github.com/fluxcd/pkg/runtime/conditions", code), "api/v1/types.go", large)
	assert.Len(t, oven(a).Conditions(), 40)
	assert.Len(t, a.For(kind("Mixer")).Conditions(), 41, "Hot is its own")
}

func TestAnInterfaceThatEmbedsALibrarysHasTheProjectsMethods(t *testing.T) {
	const statements = `var x either = o; set(o, "Lit", ""); x.SetConditions(x.GetConditions())`
	k := oven(read(t, withLibrary("sigs.k8s.io/cluster-api/util/conditions", saved(statements)+"type either interface{ lib.Setter }")))
	assert.Equal(t, yes, k.Sets("Lit").Answer)
	assert.Equal(t, no, k.Sets("Cold").Answer)
}

func TestAConversionToALibrarysTypeKeepsItsMethods(t *testing.T) {
	code := saved(`c := lib.Cond("Lit"); c.SetStatusBool(&o.Status, true)`) + "var declared lib.Cond"
	assert.Equal(t, yes, oven(read(t, withLibrary("github.com/rancher/wrangler/v3/pkg/condition", code))).Sets("Lit").Answer)
}

func TestTheCaseForAnotherKindGetsNoCondition(t *testing.T) {
	const store = `func store(object any, c metav1.Condition) {
	switch x := object.(type) {
	case *v1.Oven:
		x.Status.Conditions = append(x.Status.Conditions, c)
	case *v1.Mixer:
		x.Status.Conditions = append(x.Status.Conditions, c)
	}
}`
	a := read(t, saved(`store(o, metav1.Condition{Type: "Lit"}); store(m, metav1.Condition{Type: "Stirring"})`)+store)
	assert.Equal(t, yes, oven(a).Sets("Lit").Answer)
	assert.Equal(t, no, a.For(kind("Mixer")).Sets("Lit").Answer)
}

func TestAConditionFromAnotherKindsCodeIsNotClaimed(t *testing.T) {
	const helpers = `var last metav1.Condition
func remember(c metav1.Condition) metav1.Condition { last = c; return last }
func stir(m *v1.Mixer) { meta.SetStatusCondition(&m.Status.Conditions, remember(metav1.Condition{Type: "Stirring"})) }
func both(m *v1.Mixer, o *v1.Oven) { set(o, "Fed", m.Name) }`
	k := oven(read(t, saved(`stir(m); both(m, o); meta.SetStatusCondition(&o.Status.Conditions, remember(metav1.Condition{Type: "Lit"}))`)+helpers))
	assert.Equal(t, cannotTell, k.Sets("Stirring").Answer)
	assert.Equal(t, yes, k.Sets("Lit").Answer)
	assert.Equal(t, yes, k.Sets("Fed").Answer)
}
