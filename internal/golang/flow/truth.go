package flow

import (
	"slices"

	"github.com/colvet/colvet/internal/golang/controller"
)

// A condition that is never made False shows good news after a failure too. These record which types may be.

// truth is a trail to a value of a condition's status.
type truth struct {
	part *controller.Part
	end  trail
}

func (s *solver) isStatusOfCondition(c *cell) bool {
	isStatusOfItem := c.field != nil && c.field.JSONName == "status" && c.isInList()
	return isStatusOfItem && s.conditionTypeIn(c.parent) != nil
}

// reportTruths notes each status for each type that its condition may have.
func (r *reporter) reportTruths() {
	for _, t := range r.truths {
		mayBeFalse := slices.ContainsFunc(r.textsOf(t.end, 0), func(status string) bool { return status != "True" && status != "Unknown" })
		for _, conditionType := range r.typesOf(t.end.item) {
			put(&t.part.MayBeFalse, conditionType, mayBeFalse || t.part.MayBeFalse[conditionType])
		}
	}
}

// typesOf returns the types of a condition, or a pattern for any if they are not seen.
func (r *reporter) typesOf(condition *cell) []string {
	anyType := []string{controller.AnyText}
	if condition == nil {
		return anyType
	}
	field := r.child(condition, r.typeKeyOf(condition.typ))
	if field == nil {
		return anyType
	}
	found := slices.DeleteFunc(r.textsOfPart(field, 1), func(text string) bool { return text == "" })
	if len(found) == 0 {
		return anyType
	}
	return found
}
