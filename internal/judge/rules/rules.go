// Package rules judges what was observed. A rule is one value in one file, and a pure function.
package rules

import (
	"slices"

	"github.com/colvet/colvet/internal/judge/exception"
	"github.com/colvet/colvet/internal/model"
)

// Rule is a check with all that is said about it, in reports and in the docs.
type Rule struct {
	// ID never changes.
	ID    string         `json:"id"`
	Level model.Severity `json:"level"`
	// Summary says when the rule fires, and Why what that costs a user.
	Summary string `json:"summary"`
	Why     string `json:"why"`
	// The tests run both examples: the rule must fire on Bad, and no rule on Good.
	Bad  Example `json:"-"`
	Good Example `json:"-"`

	// sampled is set when the findings depend on which objects were seen.
	sampled bool
	// ofExceptions is set when the rule judges exception files. It runs last and cannot be excepted.
	ofExceptions bool
	check        func(*pass)
}

// All lists the rules, errors first.
var All = []*Rule{
	defaultColumns, invalidPath, deadPath, typeMismatch, duplicateColumn, brokenTable, missingFixture,
	invalidFixture, staleException, snapshotDrift,
	missingAge, futureDate, lossyType, firstMatchOnly, rawJSON, positionalCondition, blankCell, tooWide,
	copyDrift, expiredException, markerDrift, omittedZero,
	houseStyle,
}

// Find returns the rule with that ID, or nil.
func Find(id string) *Rule {
	if i := slices.IndexFunc(All, func(r *Rule) bool { return r.ID == id }); i >= 0 {
		return All[i]
	}
	return nil
}

// IDs returns the ID of every rule.
func IDs() []string {
	var ids []string
	for _, r := range All {
		ids = append(ids, r.ID)
	}
	return ids
}

// Exceptable returns the IDs that an exception may name.
func Exceptable() []string {
	return slices.DeleteFunc(IDs(), func(id string) bool { return Find(id).ofExceptions })
}

// DefaultWidth is the widest plain table that passes unless the config says otherwise.
const DefaultWidth = 120

// Settings are the parts of the config that rules read.
type Settings struct {
	Levels map[string]model.Severity
	Width  int
	Styles []Style
}

func (s Settings) level(r *Rule) model.Severity {
	if level, ok := s.Levels[r.ID]; ok {
		return level
	}
	// Writing a style down is how it is switched on.
	if r.ID == houseStyleID && len(s.Styles) > 0 {
		return model.Warning
	}
	return r.Level
}

// Judge runs the rules and applies the exceptions. It fills in the parts of coverage that rules decide.
func Judge(o *Observation, entries []*exception.Entry, coverage exception.Coverage) ([]model.Finding, exception.Review) {
	p := &pass{Observation: o, ran: map[judged]bool{}}
	p.run(false)
	coverage.Ran = func(rule, resource, version string) bool { return p.ran[judged{rule, resource, version}] }
	coverage.NeverStale = func(rule string) bool { return Find(rule).sampled }
	p.review = exception.Apply(entries, p.findings, coverage, o.Now)
	p.run(true)
	return p.findings, p.review
}
