package operators

import "slices"

// writes end a chain by storing something that shows.
var writes = slices.Concat(assignments, otherWrites, conditionWrites)

// assignments store the value as it is, so a zero stays a zero.
var assignments = []idiom{
	{
		name: "assignment", weight: 40, fits: all(isLeaf, carriesLeaf),
		code: "$it = $value",
	},
	{
		name: "assignment if different", weight: 5, fits: all(isLeaf, leafIs(textLeaf, phaseLeaf, countLeaf, flagLeaf)),
		code: `if $wanted := $V($value); $it != $wanted {
				$it = $wanted
			}`,
	},
	{
		name: "assignment of two", weight: 2, fits: all(isLeaf, carriesLeaf),
		code: `var $previous $V
			$previous, $it = $it, $value
			logf.Log.Info("changed", "from", $previous)`,
	},
	{
		name: "shared generic assignment", weight: 2, fits: all(isLeaf, carriesLeaf),
		needs: []helper{genericAssign},
		code:  "util.Assign($ptr, $value)",
	},
	{
		name: "setter on both kinds", weight: 6, fits: all(isObject, isTopLevel, carriesLeaf),
		needs: []helper{leafSetter},
		code:  "$at.Set$Leaf($value)",
	},
	{
		name: "setter through a shared interface", weight: 4, fits: all(isObject, isTopLevel, carriesLeaf),
		needs: []helper{leafSetter, leafPublisher},
		code:  "util.Publish$Leaf($ptr, $value)",
	},
	{
		name: "setter through a type parameter", weight: 2, fits: all(isObject, isTopLevel, carriesLeaf),
		needs: []helper{leafSetter, leafRecorder},
		code:  "util.Record$Leaf($ptr, $value)",
	},
	{
		name: "shared type switch", weight: 2, fits: all(isObject, isTopLevel, carriesLeaf),
		needs: []helper{leafSwitch},
		code:  "util.Store$Leaf($ptr, $value)",
	},
	{
		name: "struct literal", weight: 10, fits: isReplaceable,
		code: "$it = $composite",
	},
	{
		name: "constructor", weight: 4, fits: isReplaceable,
		code: "$it = $newPart($value)",
		decls: `func $newPart($param) $T {
				return $compositeOfParameter
			}`,
	},
	{
		name: "builder", weight: 3, fits: all(isReplaceable, holdsLeaf, carriesLeaf),
		code: "$it = new($builder).with($value).build()",
		decls: `type $builder struct{ part $T }

			func (b *$builder) with(found $V) *$builder {
				b.part.$Leaf = found
				return b
			}

			func (b *$builder) build() $T { return b.part }`,
	},
}

// otherWrites add to what is there.
var otherWrites = []idiom{
	{
		name: "addition", weight: 8, fits: all(isLeaf, leafIs(countLeaf)),
		code: "$it += $value",
	},
	{
		name: "increment", weight: 6, fits: all(isLeaf, leafIs(countLeaf)),
		code: `for range $value {
				$it++
			}`,
	},
	{
		name: "append", weight: 3, fits: all(isLeaf, leafIs(textsLeaf)),
		code: "$it = append($it, $value)",
	},
	{
		name: "list literal", weight: 1, fits: all(isLeaf, leafIs(textsLeaf)),
		code: "$it = []string{$value}",
	},
}

var genericAssign = helper{in: utilPackage, decls: "func Assign[T any](field *T, value T) { *field = value }"}

var leafSetter = helper{in: apiPackage, forEachKind: true, decls: "func (in *$Kind) Set$Leaf(value $V) { in.Status.$Leaf = value }"}

var leafPublisher = helper{in: utilPackage, decls: `type ${Leaf}Holder interface {
		client.Object
		Set$Leaf($V)
	}

	func Publish$Leaf(obj ${Leaf}Holder, value $V) { obj.Set$Leaf(value) }`}

var leafRecorder = helper{in: utilPackage, decls: "func Record$Leaf[T interface{ Set$Leaf($V) }](obj T, value $V) { obj.Set$Leaf(value) }"}

var leafSwitch = helper{in: utilPackage, decls: `func Store$Leaf(obj client.Object, value $V) {
		switch typed := obj.(type) {
		case *v1.Widget:
			typed.Status.$Leaf = value
		case *v1.Gadget:
			typed.Status.$Leaf = value
		}
	}`}
