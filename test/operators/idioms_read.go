package operators

// reads end a chain by looking.
var reads = []idiom{
	{
		name: "logged", weight: 6, fits: all(isLeaf, not(isCondition)),
		code: `logf.Log.Info("observed", "value", $it)`,
	},
	{
		name: "compared", weight: 10, fits: all(isLeaf, leafIs(textLeaf, phaseLeaf, countLeaf)),
		code: `if $it == $literal {
				logf.Log.Info("seen")
			}`,
	},
	{
		name: "compared with nil", weight: 8, fits: all(isLeaf, leafIs(optionalLeaf, timePtrLeaf, textsLeaf)),
		code: `if $it != nil {
				logf.Log.Info("seen")
			}`,
	},
	{
		name: "method that only reads", weight: 10, fits: all(isLeaf, leafIs(timeLeaf, timePtrLeaf)),
		code: `if !$operand.IsZero() {
				logf.Log.Info("seen")
			}`,
	},
	{
		name: "address given to DeepEqual", weight: 2, fits: all(isLeaf, not(isCondition)),
		code: `if !reflect.DeepEqual($ptr, new($T)) {
				logf.Log.Info("seen")
			}`,
	},
	{
		name: "address given to a comparison", weight: 2, fits: all(isLeaf, not(isCondition)),
		code: `if $differs($ptr, new($T)) {
				logf.Log.Info("seen")
			}`,
		decls: "func $differs(a, b *$T) bool { return !equality.Semantic.DeepEqual(*a, *b) }",
	},
	{
		name: "copied into another object", weight: 3, fits: all(isLeaf, not(isCondition)),
		code: `$config := &corev1.ConfigMap{Data: map[string]string{"$jsonName": fmt.Sprint($it)}}
			logf.Log.Info("rendered", "config", $config)`,
	},
	{
		name: "read into a variable that is then changed", weight: 2, fits: all(isLeaf, carriesLeaf),
		code: `var $shown $V = $it
			logf.Log.Info("was", "value", $shown)
			$shown = $literal
			logf.Log.Info("wanted", "value", $shown)`,
	},
	{
		name: "IsStatusConditionTrue", weight: 8, fits: all(isLeaf, conditionsAre(standardConditions)),
		code: `if meta.IsStatusConditionTrue($it, $value) {
				logf.Log.Info("seen")
			}`,
	},
	{
		name: "FindStatusCondition", weight: 6, fits: all(isLeaf, conditionsAre(standardConditions)),
		code: `if $c := meta.FindStatusCondition($it, $value); $c != nil {
				logf.Log.Info("seen", "reason", $c.Reason)
			}`,
	},
	{
		name: "condition looked for in a loop", weight: 4, fits: all(isLeaf, isCondition),
		code: `for _, $c := range $it {
				if $c.Type == $value && $c.Status == metav1.ConditionTrue {
					logf.Log.Info("seen")
				}
			}`,
	},
	{
		name: "condition looked for with a literal", weight: 1, fits: all(isLeaf, isCondition),
		code: `$wanted := $condition
			if slices.ContainsFunc($it, func(c $Condition) bool { return c.Type == $wanted.Type }) {
				logf.Log.Info("seen")
			}`,
	},
	{
		name: "condition looked for through a shared interface", weight: 4, fits: all(isObject, isTopLevel, isCondition),
		needs: []helper{conditionAccessors, interfaceReader},
		code: `if util.IsTrue($ptr, $value) {
				logf.Log.Info("seen")
			}`,
	},
}

// clears end a chain by taking away.
var clears = []idiom{
	{
		name: "reset to zero", weight: 1, fits: all(isLeaf, not(isCondition)),
		code: "$it = $zero",
	},
	{
		name: "RemoveStatusCondition", weight: 6, fits: all(isLeaf, conditionsAre(standardConditions)),
		code: "meta.RemoveStatusCondition($ptr, $value)",
	},
	{
		name: "condition filtered out", weight: 2, fits: all(isLeaf, isCondition),
		needs: []helper{conditionFilter},
		code:  "$it = v1.WithoutCondition($it, $value)",
	},
	{
		name: "condition deleted", weight: 1, fits: all(isLeaf, isCondition),
		code: "$it = slices.DeleteFunc($it, func(c $Condition) bool { return c.Type == $value })",
	},
}

var interfaceReader = helper{in: utilPackage, decls: `func IsTrue(obj interface{ GetConditions() $Conditions }, conditionType $V) bool {
		for _, condition := range obj.GetConditions() {
			if condition.Type == conditionType {
				return condition.Status == metav1.ConditionTrue
			}
		}
		return false
	}`}
