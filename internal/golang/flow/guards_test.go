package flow_test

import "testing"

func TestAWriteBehindATestOfAnArgument(t *testing.T) {
	const helpers = `
func name(s *v1.OvenStatus) { s.Phase = "A" }
func ifGiven(s *v1.OvenStatus, door *v1.Door) { if door != nil && door.Open { name(s) } }
func unlessEmpty(s *v1.OvenStatus, dish string) { if dish == "" { return }; s.Phase = "A" }
func ifAsked(s *v1.OvenStatus, isAsked bool) { if isAsked { s.Phase = "A" } }
func unlessAsked(s *v1.OvenStatus, isAsked bool) { if !isAsked { s.Phase = "A" } }
func passOn(s *v1.OvenStatus, door *v1.Door) { ifGiven(s, door) }
func orElse(s *v1.OvenStatus, own func()) { if own != nil { own() } else { name(s) } }
func withDefault(s *v1.OvenStatus, door *v1.Door) { if door == nil { door = &v1.Door{} }; if door != nil { name(s) } }`
	answers{
		`ifGiven(&o.Status, nil)`:      cannotTell,
		`passOn(&o.Status, nil)`:       cannotTell,
		`unlessEmpty(&o.Status, "")`:   cannotTell,
		`ifAsked(&o.Status, false)`:    cannotTell,
		`unlessAsked(&o.Status, true)`: cannotTell,
		`orElse(&o.Status, func() {})`: cannotTell,

		`orElse(&o.Status, nil)`:                                    yes,
		`orElse(&o.Status, func() {}); orElse(&o.Status, nil)`:      yes,
		`var own func(); orElse(&o.Status, own)`:                    yes,
		`ifGiven(&o.Status, &o.Spec.Door)`:                          yes,
		`ifGiven(&o.Status, nil); ifGiven(&o.Status, &o.Spec.Door)`: yes,
		`ifGiven(&o.Status, nil); name(&o.Status)`:                  yes,
		`unlessEmpty(&o.Status, o.Spec.Dish)`:                       yes,
		`unlessAsked(&o.Status, false)`:                             yes,
		`withDefault(&o.Status, nil)`:                               yes,
	}.checkField(t, "phase", helpers)
}
