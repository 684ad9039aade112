package flow_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/colvet/colvet/internal/golang/controller"
)

// Each of these may fill its column, so none may be ruled out.
func TestALostTrailRulesNothingOut(t *testing.T) {
	for name, c := range map[string]struct{ path, statements string }{
		"a list of any":                  {"phase", `kit.Run([]any{o})`},
		"a map of any":                   {"phase", `kit.Run(map[string]any{"oven": o})`},
		"a field of any":                 {"phase", `kit.Run(struct{ Object any }{o})`},
		"an undeclared package":          {"phase", `undeclared.Fill(o)`},
		"an appended pointer":            {"phase", `var all []any; all = append(all, &o.Status.Phase); *all[0].(*string) = "A"`},
		"a crowd of texts":               {"phase", crowded("string", "&o.Status.Phase", `*x = "A"`)},
		"a method that nothing here has": {"phase", `for x := range make(chan undeclared.Filler) { x.Fill(o) }`},
		"a library's iterator":           {"phase", `for x := range slices.Values([]*v1.OvenStatus{&o.Status}) { func(p *string) { *p = "A" }(&x.Phase) }`},
		"a merged map":                   {"shelves.top", `o.Status.Shelves = lo.Assign(map[string]string{"top": "A"})`},
		"a copied map":                   {"shelves.top", `o.Status.Shelves = map[string]string{}; maps.Copy(o.Status.Shelves, map[string]string{"top": "A"})`},
	} {
		assert.NotEqual(t, no, field(oven(read(t, saved(c.statements))), c.path).Answer, name)
	}
}

func TestACrossplaneConditionKeepsItsTypeWithAMessage(t *testing.T) {
	const statements = `c := &v1.Config{}; c.Status.SetConditions(lib.Unavailable().WithMessage("cold")); _ = r.Status().Update(ctx, c)`
	a := read(t, withLibrary("github.com/crossplane/crossplane-runtime/apis/common/v1", saved(statements)))
	assert.Equal(t, yes, a.For(kind("Config")).Sets("Ready").Answer)
}

func TestAnOptionInAVariableMayGiveAMirroredConditionAnyType(t *testing.T) {
	const statements = `option := lib.TargetConditionType("Mixed"); _ = lib.SetMirrorCondition(m, o, "Spinning", option)`
	k := oven(read(t, withLibrary("sigs.k8s.io/cluster-api/util/conditions", saved(statements))))
	assert.Equal(t, cannotTell, k.Sets("Mixed").Answer)
	assert.Equal(t, cannotTell, k.Sets("Spinning").Answer)
}

func TestAHelperGivesItsResultToEveryCaller(t *testing.T) {
	const helper = `package names
var last struct{ Phase *string }
func Of(text string) string { *last.Phase = text; return text + "-job" }`
	code := "import \"example.com/bakery/names\"\n" + saved(`m.Status.Phase = names.Of("a"); name := ""; name = names.Of("b"); o.Status.Phase = name`)
	assert.Equal(t, yes, field(oven(read(t, code, "names/names.go", helper)), "phase").Answer)
}

func TestWrappersThatEmbedAnInterfaceEnd(t *testing.T) {
	code := "type step interface{ Run(o *v1.Oven) }\ntype last struct{}\nfunc (last) Run(o *v1.Oven) { o.Status.Phase = \"A\" }\n" +
		"type other struct{}\nfunc (other) Run(*v1.Oven) {}\n"
	statements := "var s step = last{}\n"
	for _, name := range []string{"a", "b", "c", "d", "e"} {
		code += "type " + name + "Wrapper struct{ step }\n"
		statements += "s = &" + name + "Wrapper{s}\n"
	}
	k := oven(read(t, code+saved(statements+"s.Run(o)")))
	assert.Equal(t, yes, field(k, "phase").Answer)
	assert.Equal(t, no, field(k, "door.open").Answer, "the analysis has run to its end")
}

func TestAVariableThatTheLinkerMaySetCanShow(t *testing.T) {
	k := oven(read(t, "var version string\n"+saved(`o.Status.Phase = version`)))
	assert.Equal(t, yes, field(k, "phase").Answer)
}

func TestAStatusThatGoesInAPatchOfTheProjectsOwn(t *testing.T) {
	const patch = `type replace struct{ status any }
func (p *replace) Data(client.Object) ([]byte, error) { return json.Marshal([]map[string]any{{"value": p.status}}) }
type sealed struct{ text []byte }
`
	for patched, want := range map[string]any{"&replace{s}": yes, "&sealed{[]byte(fmt.Sprint(s))}": cannotTell} {
		k := oven(read(t, patch+saved(`s := o.Status; s.Phase = "A"; r.Status().Patch(ctx, o, `+patched+`)`)))
		assert.Equal(t, want, field(k, "phase").Answer, patched)
	}
}

func TestAConditionThatIsEncodedMayBeSent(t *testing.T) {
	code := `func send(all ...metav1.Condition) { text, _ := json.Marshal(all); fmt.Println(text) }
func first() { send(metav1.Condition{Type: "Lit"}) }
` + saved(`o.Status.Phase = "A"; first()`)
	k := oven(read(t, code))
	assert.Equal(t, cannotTell, k.Sets("Lit").Answer)
	assert.Equal(t, no, k.Sets("Cold").Answer)
}

func TestAnOptionGivesAMirroredConditionItsType(t *testing.T) {
	const statement = `lib.SetMirrorCondition(m, o, "Spinning", lib.TargetConditionType("Mixed"))`
	k := oven(read(t, withLibrary("sigs.k8s.io/cluster-api/util/conditions", saved(statement))))
	assert.Equal(t, yes, k.Sets("Mixed").Answer)
	assert.NotEqual(t, yes, k.Sets("Spinning").Answer)
}

func TestAnObjectThatPassesATypeParameter(t *testing.T) {
	const generic = `type wrapped v1.Oven
func (w *wrapped) GetConditions() []metav1.Condition    { return w.Status.Conditions }
func (w *wrapped) SetConditions(all []metav1.Condition) { w.Status.Conditions = all }
type scope[F any, T conditioned] interface{ From(F) T }
type ovens struct{}
func (ovens) From(o *v1.Oven) *wrapped { return (*wrapped)(o) }
func from[S scope[F, T], F constraint, T conditioned](f F) T { var s S; return s.From(f) }
func mark[S scope[F, T], F constraint, T conditioned](f F, c metav1.Condition) {
	w := from[S](f)
	w.SetConditions(append(w.GetConditions(), c))
}
`
	for constraint, want := range map[string]controller.Answer{
		"any":            yes,
		"runtime.Object": yes,
		"client.Object":  yes,
		// The checker works out no type arguments, as when the method is in a file that is not read.
		"interface{ Generated() }": cannotTell,
	} {
		k := oven(read(t, "type constraint = "+constraint+"\n"+generic+saved(`mark[ovens](o, metav1.Condition{Type: "Lit"})`)))
		assert.Equal(t, want, k.Sets("Lit").Answer, constraint)
		assert.Equal(t, no, k.Sets("Cold").Answer, constraint)
	}
}

func TestAConditionThatIsConvertedToTheProjectsOwnStruct(t *testing.T) {
	ownConditions := strings.NewReplacer("Conditions         []metav1.Condition", "Conditions []Condition", "func (o *Oven)", "// ").Replace(api) +
		"type Condition struct{ Type string `json:\"type\"` }"
	const statements = `var all []metav1.Condition
	meta.SetStatusCondition(&all, metav1.Condition{Type: "Lit"})
	for _, c := range all { o.Status.Conditions = append(o.Status.Conditions, v1.Condition{Type: c.Type}) }`
	k := oven(read(t, saved(statements), "api/v1/types.go", ownConditions))
	assert.Equal(t, yes, k.Sets("Lit").Answer)
	assert.Equal(t, no, k.Sets("Cold").Answer)
}

func TestAScriptMayWriteEachKeyOfItsPath(t *testing.T) {
	for _, script := range []string{
		`jq '.status.door.open = true' | kubectl patch oven`,
		`kubectl patch oven --subresource status -p '[{op: add, path: /status/door/open, value: true}]'`,
	} {
		k := oven(read(t, saved(`o.Status.Phase = "A"`), "hooks/done", script))
		assert.Equal(t, cannotTell, field(k, "door.open").Answer, script)
		assert.Equal(t, no, field(k, "stage").Answer, script)
	}
}

func TestAFieldThatIsCopiedByNameFromAnotherObjectMayBeFilledThere(t *testing.T) {
	const provider = `type Provider interface{ Create() *v1.Oven }
type local struct{}
func (local) Create() *v1.Oven { return &v1.Oven{Status: v1.OvenStatus{Stage: "A"}} }`
	answers{
		`var p Provider = local{}; o.Status.Phase = p.Create().Status.Phase`: cannotTell,
		`var p Provider = local{}; o.Status = p.Create().Status`:             no,
		`o.Status = v1.OvenStatus{Phase: o.Status.Phase}`:                    no,
	}.checkField(t, "phase", provider)
}

func TestAListThatIsWrittenInAnObjectThatWasLostMayHaveAnyType(t *testing.T) {
	const add = `func add(all *[]metav1.Condition, name string) { *all = append(*all, metav1.Condition{Type: name}) }`
	for _, statements := range []string{
		`lost := (<-make(chan func() *v1.OvenStatus))(); lost.Conditions = append(lost.Conditions, metav1.Condition{Type: "Lit"})`,
		`lost := (<-make(chan func() *v1.Oven))(); add(&lost.Status.Conditions, "Lit"); add(&o.Status.Conditions, "Warm")`,
	} {
		assert.Equal(t, cannotTell, oven(read(t, saved(statements)+add)).Sets("Lit").Answer, statements)
	}
}

func TestWhatAPointerLeadsToComesWithIt(t *testing.T) {
	pointers := strings.Replace(api, "Hatch              Door", "Vents []Vent `json:\"vents\"`; Hatch *Door", 1) +
		"type Vent struct{ Type *string `json:\"type\"` }"
	const statements = `o.Status.Hatch = &o.Spec.Door
	var side string; side = "Left"; o.Status.Vents = append(o.Status.Vents, v1.Vent{Type: &side})`
	k := oven(read(t, saved(statements), "api/v1/types.go", pointers))
	assert.Equal(t, yes, field(k, "hatch.open").Answer)
	assert.Equal(t, yes, k.Gives([]string{"status", "vents"}, "type", "Left").Answer)
	assert.Equal(t, no, k.Gives([]string{"status", "vents"}, "type", "Right").Answer)
}

func TestAnInterfaceWithManyImplementersRulesNothingOut(t *testing.T) {
	code := "type step interface{ Run(o *v1.Oven, name string, stage *string) }\n"
	for i := range 40 {
		code += fmt.Sprintf(`type step%d struct{}
func (step%[1]d) Run(o *v1.Oven, name string, stage *string) { o.Status.Phase = "A"; *stage = "B"; set(o, name, "") }
`, i)
	}
	k := oven(read(t, code+saved(`ctx.Value("step").(step).Run(o, "Lit", &o.Status.Stage)`)))
	assert.NotEqual(t, no, field(k, "phase").Answer)
	assert.NotEqual(t, no, field(k, "stage").Answer)
	assert.NotEqual(t, no, k.Sets("Lit").Answer)
}
