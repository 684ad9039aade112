package flow_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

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

func TestTheFieldOfATypeIsKnownByItsNameInJSON(t *testing.T) {
	renamed := strings.ReplaceAll(api, "[]metav1.Condition", "[]Sign") + "type Sign struct{ Topic string `json:\"type\"` }\n"
	code := saved(`(<-lost)(v1.Sign{Topic: "Lit"})`) + "\nvar lost chan func(any)"
	found := oven(read(t, code, "api/v1/types.go", renamed))
	assert.Equal(t, cannotTell, found.Sets("Lit").Answer)
	assert.Equal(t, no, found.Sets("Out").Answer)
}
