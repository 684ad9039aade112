package suggest

import (
	"fmt"
	"regexp"
	"slices"

	"github.com/colvet/colvet/internal/schema/colpath"
	"github.com/colvet/colvet/internal/schema/crd"
)

// summaryConditions are the types that projects use for "all is well", most telling first.
var summaryConditions = []string{"Ready", "Available", "Healthy", "Succeeded", "Programmed", "Accepted", "Established", "Synced", "Reconciled", "Complete"}

var capitalised = regexp.MustCompile(`[A-Z][A-Za-z]+`)

// conditionColumns proposes the status of the condition that sums the object up.
func conditionColumns(in Input) []candidate {
	status, _ := in.Version.Root.Field("status")
	list, _ := status.Field("conditions")
	item, _ := list.Item()
	kind, _ := item.Field("type")
	value, _ := item.Field("status")
	if list.Kind() != colpath.List || kind.Kind() != colpath.String || value.Kind() == colpath.Anything {
		return nil
	}
	var seen []string
	for _, object := range in.Objects {
		seen = append(seen, conditionTypes(object["status"])...)
	}
	defaults := slices.Concat(conditionTypes(status.Schema().Default.Object), conditionTypes(map[string]any{"conditions": list.Schema().Default.Object}))
	name, reason := "Ready", "the usual summary condition; check that the controller sets it"
	for _, evidence := range []struct {
		types  []string
		source string
		// complete is set when no other type can occur.
		complete bool
	}{
		{seen, "real objects have it", true},
		{kind.EnumTexts(), "the schema's enum has it", true},
		{defaults, "the schema's default has it", false},
		{capitalised.FindAllString(list.Schema().Description, -1), "the schema's description names it", false},
	} {
		best := slices.IndexFunc(summaryConditions, func(t string) bool { return slices.Contains(evidence.types, t) })
		if best >= 0 {
			name, reason = summaryConditions[best], "the summary condition; "+evidence.source
			break
		} else if evidence.complete && len(evidence.types) > 0 {
			name, reason = evidence.types[0], "a condition; "+evidence.source
			break
		}
	}
	spec := crd.Spec{Name: name, Type: "string", JSONPath: fmt.Sprintf(".status.conditions[?(@.type==%q)].status", name)}
	return []candidate{{Column{spec, reason}, readiness, 100, name + "-Condition"}}
}

func conditionTypes(status any) []string {
	fields, _ := status.(map[string]any)
	items, _ := fields["conditions"].([]any)
	var types []string
	for _, item := range items {
		condition, _ := item.(map[string]any)
		if name, ok := condition["type"].(string); ok && name != "" {
			types = append(types, name)
		}
	}
	return types
}
