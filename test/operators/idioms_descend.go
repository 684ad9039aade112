package operators

// descents go from a struct to its next field.
var descents = []idiom{
	{name: "selector", weight: 60, fits: nextIs(direct), descends: true, onward: "&$at.$Field"},
	{
		name: "getter of a pointer", weight: 3, fits: nextIs(direct),
		in: apiPackage, descends: true, onward: "$at.$Get()",
		decls: "func (in *$T) $Get() *$F { return &in.$Field }",
	},
	{
		name: "function that returns a pointer", weight: 1, fits: nextIs(direct),
		descends: true, onward: "$x",
		code: `$x := $partOf($ptr)
			$next`,
		decls: "func $partOf(whole *$T) *$F { return &whole.$Field }",
	},
	{
		name: "getter, then setter", weight: 2, fits: all(changes, nextIs(direct)),
		in: apiPackage, descends: true, onward: "&$copy",
		code: `$copy := $at.$Get()
			$next
			$at.$Set($copy)`,
		decls: `func (in *$T) $Get() $F { return in.$Field }

			func (in *$T) $Set(part $F) { in.$Field = part }`,
	},
	{
		name: "pointer made if nil", weight: 6, fits: all(changes, nextIs(byPointer)),
		descends: true, onward: "$at.$Field",
		code: `if $at.$Field == nil {
				$at.$Field = &$F{}
			}
			$next`,
	},
	{
		name: "getter that makes the pointer", weight: 1, fits: all(changes, nextIs(byPointer)),
		in: apiPackage, descends: true, onward: "$x",
		code: `$x := $at.$Ensure()
			$next`,
		decls: `func (in *$T) $Ensure() *$F {
				if in.$Field == nil {
					in.$Field = new($F)
				}
				return in.$Field
			}`,
	},
	{
		name: "pointer filled, then stored", weight: 3, fits: all(changes, nextIs(byPointer)),
		descends: true, onward: "$x",
		code: `$x := &$F{}
			$next
			$at.$Field = $x`,
	},
	{
		name: "pointer stored, then filled", weight: 1, fits: all(changes, nextIs(byPointer)),
		descends: true, onward: "$x",
		code: `$x := &$F{}
			$at.$Field = $x
			$next`,
	},
	{
		name: "pointer unless nil", weight: 1, fits: all(not(changes), nextIs(byPointer)),
		descends: true, onward: "$at.$Field",
		code: `if $at.$Field != nil {
				$next
			}`,
	},
	{
		name: "element filled, then appended", weight: 4, fits: all(changes, nextIs(inList)),
		descends: true, onward: "&$element",
		code: `var $element $F
			$next
			$at.$Field = append($at.$Field, $element)`,
	},
	{
		name: "element filled by index", weight: 2, fits: all(changes, nextIs(inList)),
		descends: true, onward: "&$at.$Field[$i]",
		code: `$at.$Field = make([]$F, 2)
			for $i := range $at.$Field {
				$next
			}`,
	},
	{
		name: "each element", weight: 1, fits: all(not(changes), nextIs(inList)),
		descends: true, onward: "&$at.$Field[$i]",
		code: `for $i := range $at.$Field {
				$next
			}`,
	},
}
