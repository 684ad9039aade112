package suggest

import (
	"regexp"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/colvet/colvet/internal/golang/controller"
	"github.com/colvet/colvet/internal/judge/suggest/rank"
	"github.com/colvet/colvet/internal/schema/colpath"
	"github.com/colvet/colvet/internal/sys/spell"
)

// conditionsIn returns the status, the reason and the message of each type that a list may hold.
func (in Input) conditionsIn(list field) []rank.Candidate {
	item, _ := list.Item()
	var found []rank.Candidate
	for _, name := range in.typesIn(list) {
		isNeverFalse := in.Controller.IsNeverFalse(list.keys, name)
		for _, leaf := range []string{"status", "reason", "message"} {
			if slices.Contains(item.Keys(), leaf) {
				path := list.path + colpath.Condition{Type: name, Leaf: "." + leaf}.String()
				found = append(found, rank.Candidate{Path: path, Keys: list.keys, Condition: name, Leaf: leaf, Type: "string", IsNeverFalse: isNeverFalse})
			}
		}
	}
	return found
}

var capitalised = regexp.MustCompile(`[A-Z][A-Za-z]+`)

// typesIn returns the types that are seen in a list. With none, it returns those that the API names.
func (in Input) typesIn(list field) []string {
	item, _ := list.Item()
	typeField, _ := item.Field("type")
	types := in.seenTypes(list.keys)
	if len(types) == 0 {
		types = typeField.EnumTexts()
	}
	if len(types) == 0 && len(list.keys) == 2 {
		types = controller.NamesOf(in.Controller.Declared())
	}
	if len(types) == 0 {
		types = typesAt(in.Version.Defaulted(map[string]any{"status": map[string]any{}}), list.keys)
		types = append(types, typesAt(in.Version.Defaulted(map[string]any{}), list.keys)...)
	}
	if len(types) == 0 {
		types = slices.DeleteFunc(capitalised.FindAllString(list.Schema().Description, -1), func(word string) bool { return !rank.SaysAllIsWell(word) })
	}
	return slices.Compact(slices.Sorted(slices.Values(types)))
}

// seenTypes returns those that the controller sets, or that real objects have.
func (in Input) seenTypes(list []string) []string {
	types := controller.NamesOf(in.Controller.Labels(list, "type"))
	for _, object := range in.Objects {
		types = append(types, typesAt(object, list)...)
	}
	return types
}

func typesAt(object map[string]any, list []string) []string {
	value, _, _ := unstructured.NestedFieldNoCopy(object, list...)
	items, _ := value.([]any)
	var types []string
	for _, item := range items {
		condition, _ := item.(map[string]any)
		if name, ok := condition["type"].(string); ok && name != "" {
			types = append(types, name)
		}
	}
	return types
}

// SummaryCondition returns the type that a column should pick from a list of conditions: the one that its header names,
// or else the one that best tells the object's health. It is "" unless such a type is seen to be set.
func SummaryCondition(in Input, list []string, header string) string {
	seen := in.seenTypes(list)
	if i := slices.IndexFunc(seen, func(name string) bool { return spell.Letters(name) == spell.Letters(header) }); i >= 0 {
		return seen[i]
	}
	for _, c := range rank.Fitted().Rank(Describe(in)).Health() {
		if slices.Equal(c.Keys, list) && slices.Contains(seen, c.Condition) && rank.SaysAllIsWell(c.Condition) {
			return c.Condition
		}
	}
	return ""
}
