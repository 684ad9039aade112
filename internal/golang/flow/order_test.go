package flow_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestUpdatesInPlace(t *testing.T) {
	const code = `
type Reconciler struct{ client.Client }
func (r *Reconciler) Reconcile(ctx context.Context, o *v1.Oven) {
`
	const set = "meta.SetStatusCondition(&o.Status.Conditions, metav1.Condition{Type: v1.Hot})\n"
	// The API's own setters assign the list, so these cases have an API without them.
	bare, _, _ := strings.Cut(api, "func (o *Oven) GetConditions")
	for statements, want := range map[string]bool{
		set: true,
		"func(list *[]metav1.Condition) { meta.SetStatusCondition(list, metav1.Condition{}) }(&o.Status.Conditions)": true,
		set + "sort.Slice(o.Status.Trays, func(i, j int) bool { return i < j })":                                     true,

		"o.Status.Conditions = append(o.Status.Conditions, metav1.Condition{Type: v1.Hot})": false,
		"meta.RemoveStatusCondition(&o.Status.Conditions, v1.Hot)\n" + set:                  false,
		"o.Status.Conditions = nil\n" + set:                                                 false,
		set + "sort.Slice(o.Status.Conditions, func(i, j int) bool { return i < j })":       false,
		set + "slices.Reverse(o.Status.Conditions)":                                         false,
	} {
		a := read(t, code+statements+save+"\n}", "api/v1/types.go", bare)
		_, isInPlace := oven(a).UpdatesInPlace([]string{"status", "conditions"})
		assert.Equal(t, want, isInPlace, statements)
	}
}
