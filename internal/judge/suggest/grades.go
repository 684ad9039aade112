package suggest

import (
	"fmt"
	"slices"
	"strings"

	"github.com/colvet/colvet/internal/judge/filler"
	"github.com/colvet/colvet/internal/judge/suggest/rank"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/crd"
)

// leastSureChance is that of a column which is sure on its weight alone.
const leastSureChance = 0.7

func reasonFor(c rank.Choice) string {
	switch c.Role {
	case rank.Health:
		return "tells a failed object from a good one"
	case rank.Pair:
		return "is usually shown beside that condition"
	}
	return fmt.Sprintf("authors show such a field about %.0f times in 10", min(9, 10*c.Chance))
}

// doubtOf returns why a chosen column is not sure, or "".
func (t *table) doubtOf(c rank.Choice) string {
	spec := specOf(c.Candidate)
	if doubt := t.doubtOfFilling(spec); doubt != "" {
		return doubt
	}
	isBadNews := c.Condition != "" && !rank.SaysAllIsWell(c.Condition)
	switch {
	case t.whoFills(spec).IsFallback && !isBadNews:
		return "the controller is only seen to give it a default, or to fill it on an error"
	case c.IsOptional():
		return "the field is optional, so check that users set it"
	case c.Type == listType:
		return "a list is printed whole, so check that it stays short"
	case c.Role == rank.Likely && c.Chance < leastSureChance && !t.namesSubject(c):
		return "check that it is worth a column"
	}
	return ""
}

// namesSubject holds for the first required text in the spec, which says what the object is about.
func (t *table) namesSubject(c rank.Choice) bool {
	own := rank.OwnKeys(c.Keys)
	isReference := len(own) == 2 && own[1] == "name"
	hasSubject := slices.ContainsFunc(t.added, func(other Column) bool { return other.Sure && !strings.HasPrefix(other.JSONPath, ".status") })
	return !c.IsInStatus() && c.Type == "string" && (len(own) == 1 || isReference) && c.Chance >= rank.LeastChance && !hasSubject
}

// doubtOfFilling returns why a column may be blank when it should not be, or "".
func (in Input) doubtOfFilling(spec crd.Spec) string {
	filled := in.whoFills(spec)
	// All that the server puts in a status is the schema's default.
	if !filled.IsProved() || filled.Who == model.ByServer {
		return "nothing shows that a controller fills it"
	}
	if field := in.Go.OmitsZero(in.declare(spec).Path); field.HidesBadNews() {
		return fmt.Sprintf("it is blank at %s, unless you drop omitempty from %s at %s", field.Zero, field.Name, field.Pos.Where())
	}
	return ""
}

func (in Input) whoFills(spec crd.Spec) filler.Answer { return in.Of(in.declare(spec)) }

// mayFill is false if nobody fills a column, or only the schema's default does.
func mayFill(filled filler.Answer) bool {
	return filled.Who != model.ByNobody && filled.BesidesDefault == 0
}
