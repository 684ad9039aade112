package operators

// sources make a value that shows.
var sources = []idiom{
	{name: "literal", weight: 12, value: "$literal"},
	{
		name: "constant of the API", weight: 14, fits: hasConstantValue,
		in: apiPackage, value: "v1.$Known",
		decls: "const $Known $V = $literal",
	},
	{
		name: "local constant", weight: 5, fits: hasConstantValue,
		value: "$known",
		decls: "const $known = $literal",
	},
	{
		name: "constant of another type", weight: 2, fits: isCondition,
		value: "$V($known)",
		decls: `type $label string

			const $known $label = $literal`,
	},
	{
		name: "package variable", weight: 1,
		value: "$usual",
		decls: "var $usual $V = $literal",
	},
	{
		name: "result of a function", weight: 4,
		value: "$compute()",
		decls: "func $compute() $V { return $literal }",
	},
	{name: "text of the spec", weight: 15, fits: all(isObject, leafIs(textLeaf, textsLeaf)), value: "$at.Spec.Channel"},
	{name: "number of the spec", weight: 15, fits: all(isObject, leafIs(countLeaf)), value: "$at.Spec.Size"},
	{name: "formatted text", weight: 4, fits: leafIs(textLeaf, textsLeaf), value: `fmt.Sprintf("%s-%d", $literal, 2)`},
	{
		name: "text of an error", weight: 2, fits: leafIs(textLeaf),
		value: "$problem.Error()",
		code: `$problem := errors.New("not yet")
			$next`,
	},
	{
		name: "length", weight: 6, fits: leafIs(countLeaf),
		value: "int32(len($names))",
		code: `$names := strings.Fields("a b")
			$next`,
	},
	{
		name: "comparison", weight: 6, fits: leafIs(flagLeaf),
		value: "len($names) > 0",
		code: `$names := strings.Fields("a b")
			$next`,
	},
	{
		name: "address of the time", weight: 14, fits: leafIs(timePtrLeaf),
		value: "&$now",
		code: `$now := metav1.Now()
			$next`,
	},
	{name: "NewTime", weight: 5, fits: leafIs(timeLeaf), value: "metav1.NewTime(time.Now())"},
	{name: "new of a value", weight: 3, fits: leafIs(optionalLeaf), value: "new(int32(3))"},
	{
		name: "type joined from parts", weight: 4, fits: isReadinessOfComponent,
		value: `$readinessOf("$component")`,
		decls: `func $readinessOf(component string) $V { return $V(component + "Ready") }`,
	},
}

// relays pass a value on unchanged.
var relays = []idiom{
	{
		name: "value in a variable", weight: 8,
		value: "$held",
		code: `var $held $V = $value
			$next`,
	},
	{
		name: "value assigned later", weight: 3,
		value: "$held",
		code: `var $held $V
			$held = $value
			$next`,
	},
	{
		name: "value in a struct", weight: 4,
		value: "$outcome.found",
		code: `$outcome := $Outcome{found: $value}
			$next`,
		decls: "type $Outcome struct{ found $V }",
	},
	{
		name: "value among two results", weight: 3,
		value: "$held",
		code: `if $held, err := $validated($value); err == nil {
				$next
			}`,
		decls: "func $validated(candidate $V) ($V, error) { return candidate, nil }",
	},
	{
		name: "value from a list", weight: 2,
		value: "$held",
		code: `for _, $held := range []$V{$value} {
				$next
			}`,
	},
	{
		name: "value from a map", weight: 1,
		value: `$table["main"]`,
		code: `$table := map[string]$V{"main": $value}
			$next`,
	},
	{
		name: "value through an out parameter", weight: 1,
		value: "$held",
		code: `var $held $V
			$fetchInto(&$held, $value)
			$next`,
		decls: "func $fetchInto(out *$V, found $V) { *out = found }",
	},
}
