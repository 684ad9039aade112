package rank

import (
	"fmt"
	"slices"
	"strings"

	"github.com/colvet/colvet/internal/sys/spell"
)

// Facts returns what is true of each candidate, in the words of weights.tsv. Fit the weights anew after any change here.
func (k Kind) Facts() [][]string {
	around := k.surroundings()
	all := make([][]string, len(k.Candidates))
	for i, c := range k.Candidates {
		facts := []string{"any column"}
		if c.isCondition() {
			facts = append(facts, k.conditionFacts(c, around)...)
		} else {
			facts = slices.Concat(facts, k.nameFacts(c), fieldFacts(c, around))
		}
		slices.Sort(facts)
		all[i] = slices.Compact(facts)
	}
	return all
}

// surroundings is what a candidate competes with.
type surroundings struct {
	statusFields, requiredFields, conditions int
	hasPhase, hasReady                       bool
	// namesakes counts the fields of each name, in the spec and in the status.
	namesakes map[string]int
}

func (k Kind) surroundings() surroundings {
	around := surroundings{namesakes: map[string]int{}}
	for _, c := range k.Candidates {
		if c.Leaf == "status" {
			around.conditions++
			around.hasReady = around.hasReady || k.words(c).Is("ready")
		}
		if c.isCondition() {
			continue
		}
		around.namesakes[c.sectionAndName()]++
		around.hasPhase = around.hasPhase || slices.Contains([]health{phase, progress}, k.healthOf(c))
		if c.IsInStatus() {
			around.statusFields++
		}
		if c.IsRequired {
			around.requiredFields++
		}
	}
	return around
}

func (c Candidate) sectionAndName() string { return c.Keys[0] + "." + c.Keys[len(c.Keys)-1] }

func (k Kind) conditionFacts(c Candidate, around surroundings) []string {
	words := k.words(c)
	facts := []string{"condition, its " + c.Leaf, "condition, one of " + band(around.conditions, 1, 2, 4, 8)}
	for _, word := range words {
		facts = append(facts, "condition, type has the word "+word)
	}
	if len(words) == 1 {
		facts = append(facts, "condition, type is one word", "condition, type is "+words[0])
	}
	if words.Shares(spell.WordsOf(k.Name)) {
		facts = append(facts, "condition, type shares a word with the kind")
	}
	if around.hasPhase {
		facts = append(facts, "condition beside a phase")
	}
	if around.hasReady && !words.Is("ready") {
		facts = append(facts, "condition beside Ready")
	}
	if c.IsWritten {
		facts = append(facts, "condition that the controller sets")
	}
	if len(c.Keys) > 2 {
		facts = append(facts, "condition in a nested list")
	}
	return facts
}

func (k Kind) nameFacts(c Candidate) []string {
	words := k.words(c)
	facts := []string{"name of " + band(len(words), 1, 2, 3) + " words", c.section() + " field named " + strings.Join(words, "")}
	for _, word := range words {
		facts = append(facts, "name has the word "+word)
	}
	if words.Stems().Shares(spell.WordsOf(k.Name).Stems()) {
		facts = append(facts, "name shares a word with the kind")
	}
	return facts
}

func fieldFacts(c Candidate, around surroundings) []string {
	field := c.section() + " field"
	facts := []string{
		fmt.Sprintf("%s at depth %d", field, len(OwnKeys(c.Keys))),
		field + " of type " + c.Type,
		field + " in an object of " + band(c.Siblings, 1, 2, 5, 10, 20) + " fields",
	}
	if c.Place > 0 {
		facts = append(facts, field+" at place "+band(c.Place, 1, 2, 4, 8)+" in Go")
	}
	if c.IsRequired {
		facts = append(facts, field+" that is required", "required field, one of "+band(around.requiredFields, 1, 2, 4, 8))
	}
	if len(c.Values) > 1 {
		facts = append(facts, field+" with a few values")
	}
	if c.IsWritten {
		facts = append(facts, field+" that the controller writes")
	}
	if c.IsScaled {
		facts = append(facts, "field that kubectl scale uses")
	}
	if namesakes := around.namesakes[c.sectionAndName()]; namesakes > 1 {
		facts = append(facts, "name that "+band(namesakes, 1, 2, 4)+" fields have")
	}
	if !c.IsInStatus() {
		facts = append(facts, field+" beside "+band(around.statusFields, 0, 1, 4, 10)+" status fields")
	}
	return facts
}

// section counts a field at the root as part of the spec.
func (c Candidate) section() string {
	if c.IsInStatus() {
		return "status"
	}
	return "spec"
}

// band spells the range that a count falls in, given the top of each range.
func band(count int, tops ...int) string {
	bottom := tops[0]
	for _, top := range tops {
		switch {
		case count > top:
			bottom = top + 1
		case bottom == top:
			return fmt.Sprint(top)
		default:
			return fmt.Sprintf("%d to %d", bottom, top)
		}
	}
	return fmt.Sprintf("%d or more", bottom)
}
