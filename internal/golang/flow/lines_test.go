package flow_test

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/colvet/colvet/internal/golang/controller"
	"github.com/colvet/colvet/internal/golang/flow"
	"github.com/colvet/colvet/internal/golang/gotypes"
)

// lineOf returns the text of the line that a write names.
func lineOf(t *testing.T, write controller.Write) string {
	t.Helper()
	text, err := os.ReadFile(write.Pos.File)
	require.NoError(t, err)
	return strings.TrimSpace(strings.Split(string(text), "\n")[write.Pos.Line-1])
}

// bothOrders returns two lines, one after the other and the other way round.
func bothOrders(a, b string) []string { return []string{a + "\n" + b, b + "\n" + a} }

func TestTheUsualPathIsNamed(t *testing.T) {
	const usual = `o.Status.Phase = "Usual"`
	for _, aside := range []string{
		`o.Status.Phase = ""`,
		`if o.Status.Phase == "" { o.Status.Phase = "New" }`,
		`if err != nil { o.Status.Phase = "Failed" }`,
		`if err == nil { fmt.Println() } else { o.Status.Phase = "Failed" }`,
		`if err != nil && o.Spec.Door.Open { fail(o) }`,
		`if o.DeletionTimestamp != nil { o.Status.Phase = "Leaving" }`,
		`if !o.GetDeletionTimestamp().IsZero() { o.Status.Phase = "Leaving" }`,
		`if o.Spec.Door.Open { o.Status.Phase = "Paused"; return ctrl.Result{}, r.Status().Update(ctx, o) }`,
	} {
		for _, statements := range bothOrders(aside, usual) {
			code := saved(statements)
			if strings.Contains(aside, "fail(") {
				code += `func fail(o *v1.Oven) { o.Status.Phase = "Failed" }`
			}
			assert.Equal(t, usual, lineOf(t, field(oven(read(t, code)), "phase").Write), statements)
		}
	}
}

func TestTheLastWriteToRunIsNamed(t *testing.T) {
	const begin, finish = `func begin(o *v1.Oven) { o.Status.Phase = "Begun" }`, `func finish(o *v1.Oven) { o.Status.Phase = "Done" }`
	for _, functions := range bothOrders(begin, finish) {
		for _, calls := range []string{"begin(o); finish(o)", "defer finish(o); begin(o)", `o.Status.Phase = "New"; func() { finish(o) }()`} {
			assert.Equal(t, finish, lineOf(t, field(oven(read(t, saved(calls)+functions)), "phase").Write), calls)
		}
	}
}

func TestAConversionIsNamedOnlyWhereItMovesAField(t *testing.T) {
	const moves, writes = `o.Status.Stage = from.Status.Phase`, `o.Status.Phase = "A"`
	older := strings.ReplaceAll(`import "sigs.k8s.io/controller-runtime/pkg/conversion"
type Oven struct { metav1.ObjectMeta; Status OvenStatus 'json:"status"' }
type OvenStatus struct { Phase string 'json:"phase"'; Stage string 'json:"stage"' }
func (o *Oven) ConvertFrom(hub conversion.Hub) error {
	from := hub.(*v1.Oven)
	o.Status.Phase = from.Status.Phase
	`+moves+`
	return nil
}`, "'", "`")
	tree, _ := load(t, saved(writes), "api/v0/types.go", "// +groupName=example.com\n"+goFile("v0", older))
	index := tree.Load(t.Context(), []gotypes.Wanted{{Kind: kind("Oven").WithVersion("v1")}, {Kind: kind("Oven").WithVersion("v0")}}, nil)
	k := oven(flow.Read(t.Context(), tree, index)).In("v0")
	assert.Equal(t, writes, lineOf(t, field(k, "phase").Write))
	assert.Equal(t, moves, lineOf(t, field(k, "stage").Write))
}

func TestAPointerIsNamedWhereItIsGivenAValue(t *testing.T) {
	const usual = `o.Status.Note = &note`
	for _, aside := range []string{`o.Status.Note = ptr.To("")`, `o.Status.Note = new(string)`, `d.Name = "Made"`} {
		for _, statements := range bothOrders(aside, usual) {
			k := oven(read(t, saved("note := d.Name\n"+statements)))
			assert.Equal(t, usual, lineOf(t, field(k, "note").Write), statements)
		}
	}
}

func TestAConditionIsNamedWhereItBecomesTrue(t *testing.T) {
	setTo := func(status string) string {
		return `meta.SetStatusCondition(&o.Status.Conditions, metav1.Condition{Type: "Lit", Status: ` + status + `})`
	}
	usual := setTo("metav1.ConditionTrue")
	for _, aside := range []string{setTo("metav1.ConditionFalse"), setTo(`"Unknown"`), `lib.MarkFalse(o, "Lit", "Cold")`} {
		for _, statements := range bothOrders(aside, usual) {
			k := oven(read(t, withLibrary("github.com/fluxcd/pkg/runtime/conditions", saved(statements))))
			assert.Equal(t, usual, lineOf(t, k.Sets("Lit").Write), statements)
		}
	}
}

func TestAMessageIsNamedWhereItIsGiven(t *testing.T) {
	for library, c := range map[string]struct{ bare, worded string }{
		"sigs.k8s.io/cluster-api/util/conditions":   {`lib.MarkTrue(o, "Lit")`, `lib.MarkFalse(o, "Lit", "Cold", "", "no gas")`},
		"github.com/rancher/wrangler/pkg/condition": {`lib.Cond("Lit").LastUpdated(o, "now")`, `lib.Cond("Lit").Message(o, "no gas")`},
	} {
		for _, statements := range bothOrders(c.bare, c.worded) {
			k := oven(read(t, withLibrary(library, saved(statements))))
			beside, _ := k.GivesBeside([]string{"status", "conditions"}, "type", "Lit", "message")
			assert.Equal(t, c.worded, lineOf(t, beside), statements)
			assert.Equal(t, c.worded, lineOf(t, field(k, "conditions.message").Write), statements)
		}
	}
}
