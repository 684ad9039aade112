package colpath

import (
	"fmt"
	"regexp"
	"slices"
	"unicode/utf8"

	"k8s.io/client-go/util/jsonpath"

	"github.com/colvet/colvet/internal/model"
)

// Exists is the operator of a filter with no comparison.
const Exists = "exists"

// mirrored gives each comparison with its sides swapped.
var mirrored = map[string]string{"==": "==", "!=": "!=", "<": ">", ">": "<", "<=": ">=", ">=": "<="}

func (w *walker) filter(t Target, node *jsonpath.FilterNode) []Target {
	item, ok := t.Item()
	if !ok {
		return nil
	}
	filter, fault := w.selects(item, node)
	if limit := t.Limits().MaxItems; limit != nil && *limit == 0 {
		fault = "the list is always empty"
	}
	if fault != "" {
		w.filterFault = fault
		return nil
	}
	return []Target{w.into(t, item, Step{List: &ListStep{Of: t.Node, Filter: filter, Length: 1}}, false)}
}

// selects returns what an item needs to pass the filter, or why none can.
func (w *walker) selects(item Node, node *jsonpath.FilterNode) (_ *Filter, fault string) {
	if node.Operator == Exists {
		found := w.all([]Target{{Node: item}}, node.Left.Nodes)
		if len(found) > 0 {
			return &Filter{Steps: found[0].Steps, Operator: Exists}, ""
		}
		// The evaluator takes an error for a match, and only plain fields never give one.
		if i := slices.IndexFunc(node.Left.Nodes, func(n jsonpath.Node) bool { return n.Type() != jsonpath.NodeField }); i >= 0 {
			if before := w.all([]Target{{Node: item}}, node.Left.Nodes[:i]); len(before) > 0 {
				return &Filter{Steps: before[0].Steps, Operator: Exists}, ""
			}
			return &Filter{Operator: Exists}, ""
		}
		return nil, missingInItems(node.Left)
	}
	operator, left, right := node.Operator, node.Left, node.Right
	if mirrored[operator] == "" {
		return nil, fmt.Sprintf("%s is not a comparison", operator)
	}
	if _, ok := constant(left); ok {
		operator = mirrored[operator]
		left, right = right, left
	}
	if _, ok := constant(left); ok {
		return &Filter{Operator: Exists}, ""
	}
	fields, fault := w.operand(item, left)
	if fault != "" {
		return nil, fault
	}
	value, ok := constant(right)
	if !ok {
		_, fault := w.operand(item, right)
		return &Filter{Steps: fields[0].Steps, Operator: Exists}, fault
	}
	for _, field := range fields {
		if fault = neverCompares(field.Node, operator, value); fault == "" {
			return &Filter{Steps: field.Steps, Operator: operator, Value: value}, ""
		}
	}
	return nil, "@" + format(left.Nodes) + " " + fault
}

func (w *walker) operand(item Node, side *jsonpath.ListNode) (_ []Target, fault string) {
	// A wildcard can give a string's bytes, which compare as numbers; a literal midway restarts the path.
	if slices.ContainsFunc(side.Nodes, func(n jsonpath.Node) bool {
		return isLiteral(n) || n.Type() == jsonpath.NodeWildcard || n.Type() == jsonpath.NodeUnion
	}) {
		return []Target{{}}, ""
	}
	if found := w.all([]Target{{Node: item}}, side.Nodes); len(found) > 0 {
		return found, ""
	}
	if word, ok := side.Nodes[0].(*jsonpath.IdentifierNode); ok {
		return nil, word.Name + " has neither quotes nor a leading @."
	}
	return nil, missingInItems(side)
}

func missingInItems(side *jsonpath.ListNode) string {
	return "the items have no " + format(side.Nodes)
}

func constant(side *jsonpath.ListNode) (any, bool) {
	if len(side.Nodes) == 0 {
		return nil, false
	}
	return literal(side.Nodes[len(side.Nodes)-1])
}

// neverCompares says why no value of the field passes the comparison, or returns "".
func neverCompares(field Node, operator string, value any) string {
	// The evaluator compares like with like only. A whole number is stored as an integer.
	var comparable Kind
	switch value.(type) {
	case string:
		comparable = String
	case int64:
		comparable = Integer | Number
	case float64:
		comparable = Number
	case bool:
		if operator != "==" && operator != "!=" {
			return "cannot be ordered against " + spellLiteral(value)
		}
		comparable = Boolean
	}
	if field.Kind()&comparable == 0 {
		return fmt.Sprintf("is %s, which never compares with %s", field.Kind(), spellLiteral(value))
	}
	enum := field.EnumTexts()
	switch text := EnumText(value); {
	case operator == "==" && len(enum) > 0 && !slices.Contains(enum, text):
		return fmt.Sprintf("is never %s, only %s", spellLiteral(value), model.Some(enum, 8))
	case operator == "!=" && slices.Equal(enum, []string{text}):
		return "is always " + spellLiteral(value)
	}
	if fault := outOfBounds(field, operator, value); fault != "" {
		return fault
	}
	if text, ok := value.(string); ok && operator == "==" {
		if pattern, err := regexp.Compile(field.Limits().Pattern); err == nil && !pattern.MatchString(text) {
			return fmt.Sprintf("is never %s, which does not match %s", spellLiteral(value), pattern)
		}
	}
	return ""
}

// EnumTexts returns the values that the node is limited to, as text.
func (n Node) EnumTexts() []string {
	var texts []string
	for _, value := range n.Limits().Enum {
		texts = append(texts, EnumText(value.Object))
	}
	return texts
}

// EnumText spells equal numbers alike, whichever Go type holds them.
func EnumText(value any) string {
	if whole, ok := value.(int64); ok {
		value = float64(whole)
	}
	return fmt.Sprint(value)
}

// needsMoreThan holds if only a value above the limit passes the comparison with the number.
func needsMoreThan(limit float64, operator string, number float64) bool {
	switch operator {
	case ">":
		return number >= limit
	case ">=", "==":
		return number > limit
	}
	return false
}

// needsLessThan holds if only a value below the limit passes the comparison with the number.
func needsLessThan(limit float64, operator string, number float64) bool {
	switch operator {
	case "<":
		return number <= limit
	case "<=", "==":
		return number < limit
	}
	return false
}

// outOfBounds says why a field's limits on length or size rule the comparison out, or returns "".
func outOfBounds(field Node, operator string, value any) string {
	limits := field.Limits()
	var number float64
	switch value := value.(type) {
	case string:
		length := int64(utf8.RuneCountInString(value))
		isTooLong := limits.MaxLength != nil && length > *limits.MaxLength
		isTooShort := limits.MinLength != nil && length < *limits.MinLength
		isRefused := isTooLong || isTooShort
		if operator == "==" && isRefused {
			return fmt.Sprintf("is never %s, whose length the schema does not allow", spellLiteral(value))
		}
		return ""
	case int64:
		number = float64(value)
	case float64:
		number = value
	default:
		return ""
	}
	if most := limits.Maximum; most != nil && needsMoreThan(*most, operator, number) {
		return fmt.Sprintf("is at most %v", *most)
	}
	if least := limits.Minimum; least != nil && needsLessThan(*least, operator, number) {
		return fmt.Sprintf("is at least %v", *least)
	}
	return ""
}
