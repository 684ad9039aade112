package operators

import "strings"

// conditionWrites set a condition whose type is the value.
var conditionWrites = []idiom{
	{
		name: "SetStatusCondition", weight: 24, fits: all(isLeaf, conditionsAre(standardConditions)),
		code: "meta.SetStatusCondition($ptr, $condition)",
	},
	{
		name: "condition filled field by field", weight: 4, fits: all(isLeaf, conditionsAre(standardConditions)),
		code: `$c := metav1.Condition{Status: metav1.ConditionFalse}
			$c.Type = $value
			$c.Reason = "Waiting"
			$c.Message = "not yet"
			meta.SetStatusCondition($ptr, $c)`,
	},
	{
		name: "shared upsert", weight: 8, fits: all(isLeaf, isCondition),
		needs: []helper{upsert},
		code:  "v1.UpsertCondition($ptr, $condition)",
	},
	{
		name: "shared condition constructor", weight: 6, fits: all(isLeaf, isCondition),
		needs: []helper{upsert, conditionConstructor},
		code:  `v1.UpsertCondition($ptr, v1.NewCondition($value, "Done"))`,
	},
	{
		name: "filter and append", weight: 3, fits: all(isLeaf, isCondition),
		needs: []helper{conditionFilter},
		code:  "$it = append(v1.WithoutCondition($it, $value), $condition)",
	},
	{
		name: "condition appended", weight: 3, fits: all(isLeaf, isCondition),
		code: "$it = append($it, $condition)",
	},
	{
		name: "condition found or added, then filled", weight: 2, fits: all(isLeaf, isCondition),
		needs: []helper{conditionEnsurer},
		code: `$c := v1.EnsureCondition($ptr, $value)
			$c.Status = metav1.ConditionTrue
			$c.Reason = "Done"
			$c.Message = "all is well"`,
	},
	{
		name: "condition builder", weight: 1, fits: all(isLeaf, isCondition),
		needs: []helper{upsert, conditionBuilder},
		code:  `v1.UpsertCondition($ptr, v1.BuildCondition($value).Because("Done").Result())`,
	},
	{
		name: "conditions gathered, then merged", weight: 2, fits: all(isLeaf, isCondition),
		needs: []helper{upsert},
		code: `var $gathered []$Condition
			$gathered = append($gathered, $condition)
			for _, $c := range $gathered {
				v1.UpsertCondition($ptr, $c)
			}`,
	},
	{
		name: "method of the list", weight: 20, fits: all(isLeaf, conditionsAre(namedListOfConditions)),
		needs: []helper{upsert, conditionConstructor, listMarker},
		code:  "$at.Mark($value)",
	},
	{
		name: "condition method of the status", weight: 6, fits: all(holdsLeaf, isCondition),
		needs: []helper{upsert, conditionConstructor, statusMarker},
		code:  `$at.SetCondition($value, "Done")`,
	},
	{
		name: "conditions through a shared interface", weight: 8, fits: all(isObject, isTopLevel, isCondition),
		needs: []helper{upsert, conditionConstructor, conditionAccessors, interfaceMarker},
		code:  `util.MarkTrue($ptr, $value, "Done")`,
	},
	{
		name: "conditions through a type parameter", weight: 3, fits: all(isObject, isTopLevel, isCondition),
		needs: []helper{upsert, conditionsPointer, genericMarker},
		code:  "util.SetConditions($ptr, $condition)",
	},
}

// reasons set another condition, with the value as its reason.
var reasons = []idiom{
	{
		name: "reason in a literal", weight: 3, fits: all(isLeaf, conditionsAre(standardConditions)),
		code: `meta.SetStatusCondition($ptr, $Condition{Type: "Progressing", Status: metav1.ConditionTrue, Reason: $value, Message: "all is well"})`,
	},
	{
		name: "reason given to a constructor", weight: 2, fits: all(isLeaf, isCondition),
		needs: []helper{upsert, conditionConstructor},
		code:  `v1.UpsertCondition($ptr, v1.NewCondition("Progressing", string($value)))`,
	},
	{
		name: "reason given to a shared helper", weight: 2, fits: all(isObject, isTopLevel, isCondition),
		needs: []helper{upsert, conditionConstructor, conditionAccessors, interfaceMarker},
		code:  `util.MarkTrue($ptr, "Progressing", string($value))`,
	},
}

func isReadinessOfComponent(p place) bool {
	component, found := strings.CutSuffix(p.target.condition, "Ready")
	return found && component != ""
}

var upsert = helper{in: apiPackage, decls: `func UpsertCondition(list *$Conditions, condition $Condition) {
		condition.LastTransitionTime = metav1.Now()
		for i := range *list {
			if (*list)[i].Type == condition.Type {
				(*list)[i] = condition
				return
			}
		}
		*list = append(*list, condition)
	}`}

var conditionConstructor = helper{in: apiPackage, decls: `func NewCondition(conditionType $V, reason string) $Condition {
		return $Condition{Type: conditionType, Status: metav1.ConditionTrue, Reason: reason, Message: "all is well"}
	}`}

var conditionFilter = helper{in: apiPackage, decls: `func WithoutCondition(list $Conditions, conditionType $V) $Conditions {
		var kept $Conditions
		for _, condition := range list {
			if condition.Type != conditionType {
				kept = append(kept, condition)
			}
		}
		return kept
	}`}

var conditionEnsurer = helper{in: apiPackage, decls: `func EnsureCondition(list *$Conditions, conditionType $V) *$Condition {
		for i := range *list {
			if (*list)[i].Type == conditionType {
				return &(*list)[i]
			}
		}
		*list = append(*list, $Condition{Type: conditionType})
		return &(*list)[len(*list)-1]
	}`}

var conditionBuilder = helper{in: apiPackage, decls: `type ConditionBuilder struct{ condition $Condition }

	func BuildCondition(conditionType $V) *ConditionBuilder {
		return &ConditionBuilder{$Condition{Type: conditionType, Status: metav1.ConditionTrue}}
	}

	func (b *ConditionBuilder) Because(reason string) *ConditionBuilder {
		b.condition.Reason = reason
		b.condition.Message = "because of " + reason
		return b
	}

	func (b *ConditionBuilder) Result() $Condition { return b.condition }`}

var listMarker = helper{in: apiPackage, decls: `func (list *Conditions) Mark(conditionType $V) {
		UpsertCondition(list, NewCondition(conditionType, "Done"))
	}`}

var statusMarker = helper{in: apiPackage, decls: `func (in *$T) SetCondition(conditionType $V, reason string) {
		UpsertCondition(&in.Conditions, NewCondition(conditionType, reason))
	}`}

var conditionAccessors = helper{in: apiPackage, forEachKind: true, decls: `func (in *$Kind) GetConditions() $Conditions { return in.Status.Conditions }

	func (in *$Kind) SetConditions(list $Conditions) { in.Status.Conditions = list }`}

var interfaceMarker = helper{in: utilPackage, decls: `type Conditioned interface {
		client.Object
		GetConditions() $Conditions
		SetConditions($Conditions)
	}

	func MarkTrue(obj Conditioned, conditionType $V, reason string) {
		list := obj.GetConditions()
		v1.UpsertCondition(&list, v1.NewCondition(conditionType, reason))
		obj.SetConditions(list)
	}`}

var conditionsPointer = helper{in: apiPackage, forEachKind: true, decls: "func (in *$Kind) StatusConditions() *$Conditions { return &in.Status.Conditions }"}

var genericMarker = helper{in: utilPackage, decls: `func SetConditions[T interface{ StatusConditions() *$Conditions }](obj T, conditions ...$Condition) {
		for _, condition := range conditions {
			v1.UpsertCondition(obj.StatusConditions(), condition)
		}
	}`}
