package flow_test

import (
	"testing"

	"github.com/colvet/colvet/internal/golang/controller"
)

func TestEachMentionOfATypeIsAccountedFor(t *testing.T) {
	const helpers = `
func has(c metav1.Condition, name string) bool { return c.Type == name }
func conditionOf(name string) metav1.Condition { return metav1.Condition{Type: name} }
var lost chan func(any)`
	answers{
		// Nothing is seen to come out of the channel, so these trails end without a sign.
		`(<-lost)(metav1.Condition{Type: "Lit"})`:                              cannotTell,
		`(<-lost)(conditionOf("Lit"))`:                                         cannotTell,
		`for _, name := range []string{"Lit"} { (<-lost)(conditionOf(name)) }`: cannotTell,
		`(<-lost)(func() string { return "Lit" })`:                             cannotTell,

		`has(o.Status.Conditions[0], "Lit")`:                   no,
		`switch o.Status.Phase { case "Lit": }`:                no,
		`meta.FindStatusCondition(m.Status.Conditions, "Lit")`: no,
		`fmt.Println(fmt.Sprintf("not %s", "Lit"))`:            no,
		`name := "Lit"; o.Status.Stage = name`:                 no,
		`set(o, "Out", "Lit")`:                                 no,
		`set(m, "Lit", "")`:                                    no,
	}.check(t, func(statements string) controller.Verdict {
		return oven(read(t, saved(statements)+helpers)).Sets("Lit")
	})
}
