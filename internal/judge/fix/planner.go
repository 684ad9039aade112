// Package fix proves the rules' fixes, by applying each in memory and running the rules again. A run's evidence goes into
// NewPlanner. Plan returns the edits of the user's files for colvet fix, and Describe the findings with their fixes.
package fix

import (
	"slices"

	"github.com/colvet/colvet/internal/judge/exception"
	"github.com/colvet/colvet/internal/judge/rules"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/crd"
)

// Planner works on one run's evidence.
type Planner struct {
	evidence   *rules.Evidence
	exceptions *exception.Matcher
	// groups are in the order of the subjects.
	groups     []group
	whyNotOurs func(file string) string
}

// group is one version of a resource in each of its differing copies, the original first.
type group []*rules.Subject

// NewPlanner returns a planner that leaves alone what is excepted.
func NewPlanner(evidence *rules.Evidence, exceptions *exception.Matcher, whyNotOurs func(file string) string) *Planner {
	p := &Planner{evidence: evidence, whyNotOurs: whyNotOurs, exceptions: exceptions}
	indexes := map[string]int{}
	for _, s := range evidence.Subjects {
		if s.Version == nil || s.Failure != "" {
			continue
		}
		if i, ok := indexes[s.Table.Subject()]; ok {
			p.groups[i] = append(p.groups[i], s)
		} else {
			indexes[s.Table.Subject()] = len(p.groups)
			p.groups = append(p.groups, group{s})
		}
	}
	return p
}

// state is a group with what the rules say of it.
type state struct {
	group
	findings []model.Finding
	fixes    rules.Fixes
}

func (p *Planner) check(g group) state {
	findings, fixes := p.evidence.Check(g)
	p.exceptions.Mark(findings)
	return state{group: g, findings: findings, fixes: fixes}
}

// take applies the fix for a finding in memory. It returns false unless the files can be edited, the evidence bears
// it out, the finding ends, no other begins, and no exception is left with nothing to except.
func (p *Planner) take(now state, f model.Finding) (rules.Fix, state, bool) {
	fix, ok := now.fixFor(f)
	if !ok || f.Excepted {
		return fix, now, false
	}
	changed, err := p.apply(now.group, fix, false)
	if err != nil || !fix.FollowsEvidence(changed[slices.Index(now.group, fix.Subject)]) {
		return fix, now, false
	}
	next := p.check(changed)
	// A copy that cannot follow is left to drift, and the plan says so.
	isLeftBehind := func(other model.Finding) bool {
		return other.Rule == rules.CopyDriftID && f.Rule != rules.CopyDriftID && !other.Excepted
	}
	return fix, next, isBetter(now.findings, slices.DeleteFunc(slices.Clone(next.findings), isLeftBehind), f)
}

// apply makes a fix in memory, in each copy that has the same columns and can follow. The error says which file cannot be edited.
func (p *Planner) apply(g group, fix rules.Fix, editGenerated bool) (group, error) {
	changed := slices.Clone(g)
	for i, s := range g {
		if s == fix.Subject || g.follows(s, fix) {
			// A copy follows its original, so it may be a generated file. If it cannot follow, the plan says so.
			mayBeGenerated := i > 0 || editGenerated
			if err := p.whyNotEditable(s, mayBeGenerated); err != nil && s == fix.Subject {
				return nil, err
			}
			changed[i] = s.With(fix, p.evidence.Now)
		}
		if i > 0 && s.Original != nil {
			changed[i] = new(*changed[i])
			changed[i].Original = changed[0].Version
		}
	}
	return changed, nil
}

// follows reports whether a copy is to take a fix of the original too.
func (g group) follows(s *rules.Subject, fix rules.Fix) bool {
	return fix.Subject == g[0] && g.hasSameColumns(s) && canFollow(s, fix)
}

// canFollow reports whether a copy's own schema bears a fix out: each column that is new or changed works there, if it does in the original.
func canFollow(s *rules.Subject, fix rules.Fix) bool {
	here, there := s.Version.With(fix.Columns), fix.Subject.Version.With(fix.Columns)
	for i, c := range fix.Columns {
		isUnchanged := c.From != crd.NewColumn && c.Spec == fix.Subject.Version.Columns[c.From].Spec
		if !isUnchanged && there.Columns[i].Works() && !here.Columns[i].Works() {
			return false
		}
	}
	return true
}

// hasSameColumns holds for a copy that has the original's columns, and so must keep them.
func (g group) hasSameColumns(s *rules.Subject) bool {
	return s.Version.Definition.Framework == "" && slices.EqualFunc(s.Version.Specs(), g[0].Version.Specs(), crd.SameSpec)
}

// fixFor fixes a copy's finding by way of the original's.
func (s state) fixFor(f model.Finding) (rules.Fix, bool) {
	fix, ok := s.fixes.For(f)
	if !ok || fix.Subject == s.group[0] || f.Rule == rules.CopyDriftID {
		return fix, ok
	}
	if !s.hasSameColumns(fix.Subject) {
		return rules.Fix{}, false
	}
	for _, other := range s.findings {
		isSameFault := other.Rule == f.Rule && other.Column == f.Column
		if original, ok := s.fixes.For(other); ok && isSameFault && original.Subject == s.group[0] {
			return original, true
		}
	}
	return rules.Fix{}, false
}

// isBetter counts by rule, since a fix may rename a column. A column that showed nothing may come back with a warning.
func isBetter(before, after []model.Finding, fixed model.Finding) bool {
	type tally struct {
		rule     string
		level    model.Severity
		excepted bool
	}
	growth := map[tally]int{}
	for _, f := range before {
		growth[tally{f.Rule, f.Severity, f.Excepted}]--
	}
	for _, f := range after {
		growth[tally{f.Rule, f.Severity, f.Excepted}]++
	}
	revives := fixed.Severity == model.Error && fixed.Column != ""
	for t, n := range growth {
		mayGrow := revives && t.level != model.Error && t.rule != rules.MarkerDriftID
		if n > 0 && !mayGrow {
			return false
		}
		// That would leave its exception stale.
		if n < 0 && t.excepted {
			return false
		}
	}
	return growth[tally{rule: fixed.Rule, level: fixed.Severity}] < 0
}
