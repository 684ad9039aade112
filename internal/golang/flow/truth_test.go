package flow_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestIsNeverFalse(t *testing.T) {
	const code = `
type Reconciler struct{ client.Client }
func mark(o *v1.Oven, name string, status metav1.ConditionStatus) {
	meta.SetStatusCondition(&o.Status.Conditions, metav1.Condition{Type: name, Status: status})
}
func (r *Reconciler) Reconcile(ctx context.Context, o *v1.Oven, m *v1.Mixer) {
`
	set := func(fields string) string {
		return "meta.SetStatusCondition(&o.Status.Conditions, metav1.Condition{" + fields + "})\n"
	}
	hot := set("Type: v1.Hot, Status: metav1.ConditionTrue")
	for statements, want := range map[string]bool{
		hot: true,
		hot + set("Type: v1.Hot, Status: metav1.ConditionUnknown"): true,
		hot + set("Type: v1.Cold, Status: metav1.ConditionFalse"):  true,
		`mark(o, v1.Hot, "True"); mark(o, "Lit", "False")`:         true,

		"": false,
		hot + set("Type: v1.Hot, Status: metav1.ConditionFalse"):                               false,
		hot + set("Type: v1.Hot, Status: metav1.ConditionStatus(o.Spec.Dish)"):                 false,
		hot + set("Type: o.Spec.Dish, Status: metav1.ConditionFalse"):                          false,
		hot + `mark(o, v1.Hot, "False")`:                                                       false,
		hot + `meta.FindStatusCondition(o.Status.Conditions, v1.Hot).Status = "False"`:         false,
		hot + `for i := range o.Status.Conditions { o.Status.Conditions[i].Status = "False" }`: false,
		`c := metav1.Condition{Type: v1.Hot, Status: "True"}
		if o.Spec.Door.Open { c.Status = "False" }
		meta.SetStatusCondition(&o.Status.Conditions, c)`: false,
	} {
		a := read(t, code+statements+save+"\n}")
		assert.Equal(t, want, oven(a).IsNeverFalse([]string{"status", "conditions"}, "Hot"), statements)
	}
}
