package operators

import (
	"fmt"
	"strings"
)

// variables returns what the templates of an idiom may name at a place.
func (d *drawer) variables(at place) map[string]string {
	v := map[string]string{
		// The part in hand: its type, a pointer to it, what to select its fields from, the part itself, and what to index.
		"T":       at.goType,
		"ptr":     at.pointer,
		"at":      strings.TrimPrefix(at.pointer, "&"),
		"it":      "*" + at.pointer,
		"operand": "(*" + at.pointer + ")",

		// The value, and what passes it on. From arg on, they are empty while there is none.
		"V":         at.target.leaf.valueType,
		"value":     at.value,
		"literal":   at.target.leaf.literal,
		"zero":      at.target.leaf.zero,
		"arg":       at.value,
		"args":      "",
		"param":     "",
		"params":    "",
		"forwarded": "",

		"Kind":       at.kind.goType(),
		"OtherKind":  d.otherKind(at.kind).goType(),
		"kindName":   at.kind.name,
		"Status":     d.statusType(at.kind),
		"Condition":  d.conditions.element,
		"Conditions": d.conditions.list,
		"condition":  d.conditionLiteral(at.value),
		// component is what stands before Ready in a type such as StorageReady.
		"component": strings.TrimSuffix(at.target.condition, "Ready"),

		// A save is $client$sub.Update.
		"Reconciler": at.reconciler,
		"fail":       at.fail,
		"client":     "r.Client",
		"sub":        "",
	}
	if variable, isAddress := strings.CutPrefix(at.pointer, "&"); isAddress {
		v["it"] = variable
		v["operand"] = variable
	}
	if at.value != "" {
		v["parameter"] = d.freshName("value")
		v["param"] = v["parameter"] + " " + v["V"]
		v["params"] = ", " + v["param"]
		v["args"] = ", " + at.value
		v["forwarded"] = ", " + v["parameter"]
	}
	if d.embedsClient {
		v["client"] = "r"
	}
	if at.usesSubresource() {
		v["sub"] = ".Status()"
	}
	if len(at.target.fields) > 0 {
		last := at.target.fields[len(at.target.fields)-1]
		v["Leaf"] = last.name
		v["jsonName"] = last.jsonName()
	}
	if len(at.ahead) > 0 {
		v["Field"] = at.ahead[0].name
		v["F"] = at.ahead[0].goType
		// composite is a literal of the part, with the value at the leaf.
		v["composite"] = d.composite(at, at.value)
		v["compositeOfParameter"] = d.composite(at, v["parameter"])
	}
	return v
}

func (d *drawer) conditionLiteral(conditionType string) string {
	return fmt.Sprintf(`%s{Type: %s, Status: metav1.ConditionTrue, Reason: "Done", Message: "all is well"}`, d.conditions.element, conditionType)
}

func (d *drawer) composite(at place, value string) string {
	switch {
	case isLeaf(at) && isCondition(at):
		return at.goType + "{" + d.conditionLiteral(value) + "}"
	case isLeaf(at) && carriesLeaf(at):
		return value
	case isLeaf(at):
		return at.goType + "{" + value + "}"
	}
	next := at.ahead[0]
	inner := d.composite(at.descended(), value)
	switch next.shape {
	case byPointer:
		inner = "&" + inner
	case inList:
		inner = "[]" + next.goType + "{" + strings.TrimPrefix(inner, next.goType) + "}"
	}
	element := next.name + ": " + inner
	if next.promotedFrom != "" {
		element = fmt.Sprintf("%[1]s: v1.%[1]s{%s}", next.promotedFrom, element)
	}
	return at.goType + "{" + element + "}"
}
