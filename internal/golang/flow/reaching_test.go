package flow_test

import (
	"testing"

	"github.com/colvet/colvet/internal/golang/controller"
)

func TestAVariableHoldsOneValueAtATime(t *testing.T) {
	const use = `; set(o, name, "")`
	answers{
		`name := "Lit"; fmt.Println(name); name = "Out"` + use:                                  cannotTell,
		`name := "Out"` + use + `; name = "Lit"; set(m, name, "")`:                              no,
		`name := "Out"; if o.Spec.Door.Open { name = "Lit" } else { _ = 0` + use + ` }`:         cannotTell,
		`name := "Out"; if o.Spec.Door.Open { name = "Lit"; return ctrl.Result{}, nil }` + use:  cannotTell,
		`func(name string) { name = "Out"` + use + ` }("Lit")`:                                  no,
		`name := "Out"; name = "Lit"` + use:                                                     yes,
		`name := "Lit"; if o.Spec.Door.Open { name = "Out" }` + use:                             yes,
		`name := "Out"; for range 2 { _ = 0` + use + `; name = "Lit" }`:                         yes,
		`name := "Out"; again: _ = 0` + use + `; name = "Lit"; if err != nil { goto again }`:    yes,
		`name := "Out"; p := &name; name = "Off"; *p = "Lit"` + use:                             yes,
		`name := "Out"; light := func() { name = "Lit" }; name = "Off"; light()` + use:          yes,
		`name := "Out"; mark := func() { _ = 0` + use + ` }; name = "Lit"; mark()`:              yes,
		`name := "Out"; name = "Off"; for _, name = range []string{"Lit"} {}` + use:             yes,
		`name := "Lit"; select { case name = <-make(chan string): default: }` + use:             yes,
		`func(name string) { if name == "" { name = "Out" }` + use + ` }("Lit")`:                yes,
		`name := func() (n string) { n = "Out"; defer func() { n = "Lit" }(); return }()` + use: yes,
		`c := metav1.Condition{}; c = metav1.Condition{}; c.Type = "Lit"; name := c.Type` + use: yes,
		`y := conditioned(m); y = o; set(y, "Lit", "")`:                                         yes,
		`y := conditioned(o); set(y, "Out", ""); y = m; set(y, "Lit", "")`:                      no,
	}.check(t, func(statements string) controller.Verdict { return oven(read(t, saved(statements))).Sets("Lit") })
}
