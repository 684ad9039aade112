package flow_test

import (
	"context"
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
	"github.com/colvet/colvet/internal/golang/flow"
	"github.com/colvet/colvet/internal/golang/gotypes"
	"github.com/colvet/colvet/internal/sys/listing"
)

const yes, no, cannotTell = controller.Yes, controller.No, controller.CannotTell

var api = strings.ReplaceAll(`// +groupName=example.com
package v1

import (
	xpv1 "github.com/crossplane/crossplane-runtime/apis/common/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

type Oven struct {
	metav1.TypeMeta   'json:",inline"'
	metav1.ObjectMeta 'json:"metadata"'
	Spec              OvenSpec   'json:"spec"'
	Status            OvenStatus 'json:"status"'
}
type OvenSpec struct {
	Dish string 'json:"dish"'
	Door Door   'json:"door"'
}
type Door struct {
	Open   bool 'json:"open"'
	Locked bool 'json:"locked"'
}
type OvenStatus struct {
	ObservedGeneration int64              'json:"observedGeneration"'
	Phase              string             'json:"phase"'
	Stage              string             'json:"stage"'
	Note               *string            'json:"note"'
	Loaves             int32              'json:"loaves"'
	Power              resource.Quantity  'json:"power"'
	Door               Door               'json:"door"'
	Hatch              Door               'json:"hatch"'
	Trays              []string           'json:"trays"'
	Shelves            map[string]string  'json:"shelves"'
	Conditions         []metav1.Condition 'json:"conditions"'
}
type Mixer struct {
	metav1.TypeMeta   'json:",inline"'
	metav1.ObjectMeta 'json:"metadata"'
	Status            MixerStatus 'json:"status"'
}
type MixerStatus struct {
	Phase      string             'json:"phase"'
	Speed      string             'json:"speed"'
	Conditions []metav1.Condition 'json:"conditions"'
}
type Config struct {
	metav1.TypeMeta   'json:",inline"'
	metav1.ObjectMeta 'json:"metadata"'
	Status            ConfigStatus 'json:"status"'
}
type ConfigStatus struct{ xpv1.ProviderConfigStatus 'json:",inline"' }

const Hot = "Hot"

var Warm, Cold = "Warm", "Cold"

var (
	GroupVersion           = schema.GroupVersion{Group: "example.com", Version: "v1"}
	OvenGroupVersionKind   = GroupVersion.WithKind("Oven")
	ConfigGroupVersionKind = GroupVersion.WithKind("Config")
)

func (o *Oven) GetConditions() []metav1.Condition     { return o.Status.Conditions }
func (o *Oven) SetConditions(all []metav1.Condition)  { o.Status.Conditions = all }
func (m *Mixer) GetConditions() []metav1.Condition    { return m.Status.Conditions }
func (m *Mixer) SetConditions(all []metav1.Condition) { m.Status.Conditions = all }
`, "'", "`")

// importPaths are by the name under which a case may use them.
var importPaths = map[string]string{
	"atomic": "sync/atomic", "cmp": "cmp", "context": "context", "errors": "errors", "fmt": "fmt", "json": "encoding/json",
	"maps": "maps", "reflect": "reflect", "slices": "slices", "sort": "sort", "strings": "strings",
	"appsv1":         "k8s.io/api/apps/v1",
	"client":         "sigs.k8s.io/controller-runtime/pkg/client",
	"controllerutil": "sigs.k8s.io/controller-runtime/pkg/controller/controllerutil",
	"ctrl":           "sigs.k8s.io/controller-runtime",
	"dynamic":        "k8s.io/client-go/dynamic",
	"gentype":        "k8s.io/client-go/gentype",
	"kit":            "example.org/kit",
	"lo":             "github.com/samber/lo",
	"meta":           "k8s.io/apimachinery/pkg/api/meta",
	"metav1":         "k8s.io/apimachinery/pkg/apis/meta/v1",
	"metav1ac":       "k8s.io/client-go/applyconfigurations/meta/v1",
	"ptr":            "k8s.io/utils/ptr",
	"resource":       "k8s.io/apimachinery/pkg/api/resource",
	"rest":           "k8s.io/client-go/rest",
	"retry":          "k8s.io/client-go/util/retry",
	"runtime":        "k8s.io/apimachinery/pkg/runtime",
	"types":          "k8s.io/apimachinery/pkg/types",
	"unstructured":   "k8s.io/apimachinery/pkg/apis/meta/v1/unstructured",
	"v1":             "example.com/bakery/api/v1",
}

// goFile returns a file with the code, and the imports that it needs.
func goFile(name, code string) string {
	var imports []string
	for _, word := range strings.FieldsFunc(code, func(r rune) bool { return strings.ContainsRune(" \t\n()[]{}*&,;!", r) }) {
		if qualifier, _, ok := strings.Cut(word, "."); ok && importPaths[qualifier] != "" {
			imports = append(imports, fmt.Sprintf("import %s %q\n", qualifier, importPaths[qualifier]))
		}
	}
	slices.Sort(imports)
	return "package " + name + "\n" + strings.Join(slices.Compact(imports), "") + code + "\n"
}

// load writes a project that has the code as its controller, and the further files as pairs of a name and a text.
func load(t *testing.T, code string, files ...string) (*gotypes.Tree, *gotypes.Index) {
	t.Helper()
	dir := t.TempDir()
	files = append([]string{"go.mod", "module example.com/bakery", "api/v1/types.go", api, "controller/c.go", goFile("controller", code)}, files...)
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
	return tree, tree.Load(wanted, nil)
}

func read(t *testing.T, code string, files ...string) *controller.Analysis {
	t.Helper()
	tree, index := load(t, code, files...)
	a := flow.Read(t.Context(), tree, index)
	require.NotContains(t, a.Doubt, "not understood", code)
	return a
}

func kind(name string) schema.GroupKind { return schema.GroupKind{Group: "example.com", Kind: name} }

func oven(a *controller.Analysis) *controller.Kind { return a.For(kind("Oven")) }

func field(k *controller.Kind, path string) controller.Field {
	return k.Writes(strings.Split("status."+path, "."))
}

const save = "\n_ = r.Status().Update(ctx, o)"

// unsaved returns the controllers of two kinds. The statements run on an Oven that was fetched, and must save it themselves.
func unsaved(statements string) string {
	return `
type OvenReconciler struct{ client.Client }
func (r *OvenReconciler) SetUp(mgr ctrl.Manager) error { return ctrl.NewControllerManagedBy(mgr).For(&v1.Oven{}).Complete(r) }
func (r *OvenReconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	o, m, d := &v1.Oven{}, &v1.Mixer{}, &appsv1.Deployment{}
	err := errors.Join(r.Get(ctx, req.NamespacedName, o), r.Get(ctx, req.NamespacedName, m), r.Get(ctx, req.NamespacedName, d))
	` + statements + `
	return ctrl.Result{}, err
}

type MixerReconciler struct{ client.Client }
func (r *MixerReconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	m := &v1.Mixer{}
	if err := r.Get(ctx, req.NamespacedName, m); err != nil {
		return ctrl.Result{}, err
	}
	m.Status.Speed = "Fast"
	set(m, v1.Hot, "")
	return ctrl.Result{}, r.Status().Update(ctx, m)
}

type conditioned interface {
	GetConditions() []metav1.Condition
	SetConditions([]metav1.Condition)
}
func set(object conditioned, name, reason string) {
	all := object.GetConditions()
	meta.SetStatusCondition(&all, metav1.Condition{Type: name, Reason: reason, Status: "True"})
	object.SetConditions(all)
}
`
}

// saved is unsaved with the usual save.
func saved(statements string) string { return unsaved(statements + save) }

// answers maps statements to what they should make of a question.
type answers map[string]controller.Answer

func (all answers) check(t *testing.T, ask func(statements string) controller.Verdict) {
	t.Helper()
	names := map[controller.Answer]string{yes: "yes", no: "no", cannotTell: "cannot tell"}
	for statements, want := range all {
		got := ask(statements)
		assert.Equal(t, names[want], names[got.Answer], "%s\n%s", statements, got.Reason)
	}
}

// checkField asks who writes a field of Oven's status. The declarations stand beside the controller.
func (all answers) checkField(t *testing.T, path, declarations string) {
	t.Helper()
	all.check(t, func(statements string) controller.Verdict {
		return field(oven(read(t, saved(statements)+declarations)), path).Verdict
	})
}

func TestAKindWithNoControllerIsNotJudged(t *testing.T) {
	got := field(oven(read(t, "")), "phase")
	assert.Equal(t, cannotTell, got.Answer)
	assert.Equal(t, "no controller of Oven was found in this repository", got.Reason)
	assert.Equal(t, cannotTell, read(t, saved("")).For(kind("Config")).Sets("Ready").Answer, "its siblings have one")
}

func TestWhatIsNotUnderstoodRulesNothingOut(t *testing.T) {
	answers{
		`o.Status.Phase = = 1`:   cannotTell,
		`undeclared(o)`:          cannotTell,
		`o.Undeclared()`:         cannotTell,
		`a, b := 1; _, _ = a, b`: no,
		`func() () {}()`:         no,
	}.checkField(t, "phase", "")
}

func TestAnInterruptedRunRulesNothingOut(t *testing.T) {
	tree, index := load(t, saved(`o.Status.Stage = "A"`))
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	assert.Equal(t, cannotTell, field(oven(flow.Read(ctx, tree, index)), "phase").Answer)
}

func TestOnlyCodeThatShipsCounts(t *testing.T) {
	const writes = `func Bake(ctx context.Context, r client.Client, o *v1.Oven) { o.Status.Phase = "A"` + save + "}"
	starts := func(more string) string {
		return goFile("main", `import "example.com/bakery/controller"`+"\n"+more+`
func main() { mgr, _ := ctrl.NewManager(nil, ctrl.Options{}); _ = (&controller.OvenReconciler{Client: mgr.GetClient()}).SetUp(mgr) }`)
	}
	const importsHelper = "package controller\nimport _ \"example.com/bakery/helper\""
	for name, c := range map[string]struct {
		files []string
		want  controller.Answer
	}{
		"a library's function":            {[]string{"helper/h.go", goFile("helper", writes)}, yes},
		"a test":                          {[]string{"controller/c_test.go", goFile("controller", writes)}, no},
		"what only a test imports":        {[]string{"helper/h.go", goFile("helper", writes), "controller/c_test.go", importsHelper}, no},
		"what main does not import":       {[]string{"internal/helper/h.go", goFile("helper", writes), "cmd/main.go", starts("")}, no},
		"a client for other repositories": {[]string{"helper/h.go", goFile("helper", writes), "cmd/main.go", starts("")}, cannotTell},
		"what main does not call":         {[]string{"controller/h.go", goFile("controller", writes), "cmd/main.go", starts("")}, cannotTell},
		"what nothing else can call":      {[]string{"cmd/main.go", starts(writes)}, no},
		"a command that people run":       {[]string{"cmd/main.go", starts(""), "plugin/main.go", goFile("main", writes+"\nfunc main() { Bake(nil, nil, &v1.Oven{}) }")}, cannotTell},
		"a script":                        {[]string{"hooks/done", "jq '.status.phase = 1' | kubectl patch oven"}, cannotTell},
	} {
		assert.Equal(t, c.want, field(oven(read(t, saved(`o.Status.Stage = "A"`), c.files...)), "phase").Answer, name)
	}
}

func TestAWriteInAnyVersionCounts(t *testing.T) {
	const older = "type Oven struct{ metav1.ObjectMeta; Status OvenStatus `json:\"status\"` }\ntype OvenStatus struct{ Phase string `json:\"phase\"` }"
	const migrates = `import v0 "example.com/bakery/api/v0"
func Migrate(ctx context.Context, r client.Client, o *v0.Oven) { o.Status.Phase = v1.Hot` + save + "}"
	a := read(t, saved(""), "api/v0/types.go", "// +groupName=example.com\n"+goFile("v0", older), "migrate/m.go", goFile("migrate", migrates))
	assert.Equal(t, yes, field(oven(a), "phase").Answer)
}
