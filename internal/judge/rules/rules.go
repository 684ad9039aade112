// Package rules judges what was observed. Evidence goes into Judge, and findings come out. Evidence.Check also gives
// their fixes, for package fix to prove.
//
// A rule is one Rule in one file, listed in All. Its check gives a diagnostic to pass.report for each fault, and changes
// nothing else. raw_age.go is a short one to copy.
package rules

import (
	"slices"

	"github.com/colvet/colvet/internal/input/config"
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

	// ofMarkers is set when the rule also judges the columns that regenerating would give.
	ofMarkers bool
	// ofObjects is set when a real object can be what shows the fault.
	ofObjects bool
	// sampled is set when the findings depend on which objects were seen.
	sampled bool
	// ofExceptions is set when the rule judges exception files. It runs last and cannot be excepted.
	ofExceptions bool
	needs        need
	// A rule checks each table or each declared column that meets its need, or else the run as a whole.
	checkTable  func(*pass, *Subject)
	checkColumn func(*pass, column)
	checkRun    func(*pass)
}

// All lists the rules, errors first.
var All = []*Rule{
	defaultColumns,
	invalidPath,
	deadPath,
	typeMismatch,
	invalidMarker,
	duplicateColumn,
	brokenTable,
	missingFixture,
	invalidFixture,
	staleException,
	snapshotDrift,
	missingAge,
	futureDate,
	lossyType,
	firstMatchOnly,
	rawJSON,
	positionalCondition,
	blankCell,
	tooWide,
	copyDrift,
	expiredException,
	markerDrift,
	omittedZero,
	unwrittenField,
	unsetCondition,
	unlistedField,
	unprovedColumn,
	rawAge,
	dateOverText,
	misleadingHeader,
	deadScalePath,
	prunedField,
	statusNotSaved,
	deprecatedField,
	lostColumn,
	junkCell,
	mistypedCell,
	emptyColumn,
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

// LevelUnder returns the rule's level under a config.
func (r *Rule) LevelUnder(settings config.Settings) model.Severity {
	if level, ok := settings.Levels[r.ID]; ok {
		return level
	}
	// Writing a style down is how it is switched on.
	if r.ID == houseStyleID && len(settings.Styles) > 0 {
		return model.Warning
	}
	return r.Level
}

func (e *Evidence) level(r *Rule) model.Severity {
	if len(e.OnlyRules) > 0 && !slices.Contains(e.OnlyRules, r.ID) {
		return model.Off
	}
	return r.LevelUnder(e.Settings)
}

// Ran returns the IDs of the rules that are on, and had something to judge.
func (e *Evidence) Ran() []string {
	var ids []string
	for _, rule := range All {
		if e.level(rule) == model.Off {
			continue
		}
		if rule.ofExceptions || slices.ContainsFunc(e.Subjects, func(s *Subject) bool { return rule.judges(e, s) }) {
			ids = append(ids, rule.ID)
		}
	}
	return model.NonNil(ids)
}

// Judge runs the rules and applies the exceptions. It fills in the parts of coverage that rules decide.
func Judge(e *Evidence, exceptions *exception.Matcher, coverage exception.Coverage) ([]model.Finding, exception.Review) {
	onTables := newRun(e)
	onTables.foldsCopies = true
	findings := onTables.applyAll(false)
	subjects := map[string][]*Subject{}
	for _, s := range e.Subjects {
		subjects[s.Table.Subject()] = append(subjects[s.Table.Subject()], s)
	}
	coverage.Ran = func(id, resource, version string) bool {
		rule := Find(id)
		meetsNeed := func(s *Subject) bool { return rule.judges(e, s) && !s.mayFailOnlyInDiff(id) }
		return e.level(rule) != model.Off && slices.ContainsFunc(subjects[model.Subject(resource, version)], meetsNeed)
	}
	coverage.NeverStale = func(id string) bool { return Find(id).sampled }
	review := exceptions.Apply(findings, coverage, e.Now)
	e.adviseExceptingTogether(findings)
	onExceptions := newRun(e)
	onExceptions.review = review
	onExceptions.earlier = findings
	return append(findings, onExceptions.applyAll(true)...), review
}

// Check runs the rules that judge a subject on these alone, whichever are asked for, and returns their fixes too.
func (e *Evidence) Check(subjects []*Subject) ([]model.Finding, Fixes) {
	narrowed := *e
	narrowed.Subjects = subjects
	narrowed.OnlyRules = nil
	// These three belong to the run as a whole, and to no subject.
	narrowed.Rejected = nil
	narrowed.Drifts = nil
	narrowed.WithoutCRD = nil
	r := newRun(&narrowed)
	return r.applyAll(false), r.fixes
}

// judges reports whether the rule can say anything of a subject. Source alone shows only that a table is the default one.
func (r *Rule) judges(e *Evidence, s *Subject) bool {
	if s.IsOnlyInSource {
		return r.ID == DefaultColumnsID && !s.Table.Unread
	}
	return r.needs(e, s)
}

// NeedsObjects reports whether a rule's finding may vanish with the objects that showed it.
func NeedsObjects(id string) bool {
	r := Find(id)
	if r == nil {
		return false
	}
	return r.sampled || r.ofObjects
}
