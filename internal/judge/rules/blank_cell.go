package rules

import (
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/colpath"
	"github.com/colvet/colvet/internal/schema/crd"
	"github.com/colvet/colvet/internal/schema/tables"
)

const blankCellID = "blank-cell"

var blankCell = &Rule{
	ID:      blankCellID,
	Level:   model.Warning,
	Summary: "A column is blank in every real object that has the section it reads.",
	Why: "The schema allows the path, but nothing writes it: the usual case is a filter on a condition type that the controller never sets. " +
		"Only fixtures and a cluster's objects can show this. The section is `status` for a path in it, " +
		"and otherwise the object or list that holds the field. " +
		"Two blanks are no finding: a declared field of `spec`, which users are free to leave unset, " +
		"and the reason or message of a condition that is present, since a healthy one may have neither. " +
		"In `colvet diff` it is an error if a saved report of the cluster had values in the column.",
	Bad:     withAge(readyColumn, sample(`status: {conditions: [{type: Available, status: "True"}]}`)...),
	Good:    withAge(readyColumn, sample(`status: {conditions: [{type: Ready, status: "True"}]}`)...),
	sampled: true,
	needs:   aCRD,
	checkColumn: func(p *pass, c column) {
		i, served := c.subject.cellIndex(c.index)
		if !served || !c.Works() || isUsersChoice(c) {
			return
		}
		// Other rules name these causes of a blank.
		if c.subject.Go.OmitsZero(c.Path) != nil || p.isExplainedBySource(c) {
			return
		}
		section := sectionOf(c.Path)
		having := 0
		for _, object := range c.subject.Real {
			isFilled := i < len(object.Cells) && object.Cells[i] != ""
			if isFilled || isQuietCondition(c, object.Content) {
				return
			}
			if has(object.Content, section) && !c.subject.Version.HasOnlyDefaults(object.Content, section) {
				having++
			}
		}
		if having > 0 {
			p.report(diagnostic{
				at:      c.atPath(),
				message: fmt.Sprintf("%s is blank in every real object with %s (%d seen)", c.JSONPath, colpath.Spell(section...), having),
				effect:  "a blank cell",
				advice:  "check that something writes this field; if it does, add a fixture that has it",
			})
		}
	},
}

// isUsersChoice holds for a path of declared fields in spec. A map key, an open subtree or a filter there
// could still be a typo, which nothing else would catch.
func isUsersChoice(c column) bool {
	if len(c.Path.Targets) == 0 {
		return false
	}
	node, steps := c.subject.Version.Root, c.Path.Targets[0].Steps
	for _, step := range steps {
		switch {
		case step.List != nil && step.List.Filter == nil:
			node, _ = node.Item()
		case step.List == nil && slices.Contains(node.Keys(), step.Key):
			node, _ = node.Field(step.Key)
		default:
			return false
		}
	}
	return len(steps) > 0 && steps[0].Key == "spec"
}

func sectionOf(path *colpath.Path) []string {
	keys, whole := path.Prefix()
	switch {
	case len(keys) > 0 && keys[0] == "status":
		return keys[:1]
	case whole && len(keys) > 1:
		return keys[:len(keys)-1]
	}
	return keys
}

// has reports whether the section is there with something in it. Scaffolds write status: {}.
func has(object map[string]any, section []string) bool {
	switch value, _, _ := unstructured.NestedFieldNoCopy(object, section...); value := value.(type) {
	case map[string]any:
		return len(value) > 0
	case []any:
		return len(value) > 0
	default:
		return value != nil
	}
}

// isQuietCondition holds where the column reads the reason or the message of a condition that the object has.
func isQuietCondition(c column, object map[string]any) bool {
	path := c.Path.Canonical()
	end := strings.LastIndex(path, ")].")
	if end < 0 {
		return false
	}
	condition, field := path[:end+len(")]")], path[end+len(")]."):]
	isOptional := field == "reason" || field == "message"
	return isOptional && tables.Cell(crd.Spec{Type: "string", JSONPath: condition}, object) != ""
}

// isExplainedBySource holds where another rule names the cause of the blank.
func (p *pass) isExplainedBySource(c column) bool {
	isOn := func(id string) bool { return p.Levels[id] != model.Off }
	if rule := ruleOfCause[c.whyBlank()]; rule != "" && isOn(rule) {
		return true
	}
	_, isUnlisted := listedFieldsOf(c)
	return isUnlisted && isOn(unlistedFieldID)
}
