// Package cure proves the rules' offers, and turns those that hold into edits of the user's files.
package cure

import (
	"context"
	"runtime"
	"slices"
	"sync"

	"github.com/colvet/colvet/internal/judge/exception"
	"github.com/colvet/colvet/internal/judge/rules"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/crd"
	"github.com/colvet/colvet/internal/sys/parallel"
)

// Planner works on one run's evidence.
type Planner struct {
	evidence *rules.Evidence
	entries  map[string][]*exception.Entry
	// groups are in the order of the subjects.
	groups []group
}

// group is one version of a resource in each of its differing copies, the original first.
type group []*rules.Subject

// NewPlanner returns a planner that leaves alone what the entries except.
func NewPlanner(evidence *rules.Evidence, entries []*exception.Entry) *Planner {
	p := &Planner{evidence: evidence, entries: map[string][]*exception.Entry{}}
	for _, e := range entries {
		p.entries[e.Resource] = append(p.entries[e.Resource], e)
	}
	indexes := map[string]int{}
	for _, s := range evidence.Subjects {
		if s.Version == nil || s.Failure != "" {
			continue
		}
		if i, ok := indexes[s.Table.Subject()]; ok {
			p.groups[i] = append(p.groups[i], s)
		} else {
			indexes[s.Table.Subject()], p.groups = len(p.groups), append(p.groups, group{s})
		}
	}
	return p
}

// state is a group with what the rules say of it.
type state struct {
	group
	findings []model.Finding
	offers   rules.Offers
}

func (p *Planner) check(g group) state {
	findings, offers := p.evidence.Check(g)
	for i, f := range findings {
		findings[i].Excepted = slices.ContainsFunc(p.entries[f.Resource], func(e *exception.Entry) bool { return e.Excepts(f) })
	}
	return state{g, findings, offers}
}

// take applies the offer for a finding in memory. It returns false unless the files can be edited, the finding
// ends, no other begins, and no exception is left with nothing to except.
func (p *Planner) take(now state, f model.Finding) (rules.Offer, state, bool) {
	offer, ok := now.offerFor(f)
	if !ok || f.Excepted {
		return offer, now, false
	}
	revised := slices.Clone(now.group)
	for i, s := range now.group {
		if s == offer.Subject || offer.Subject == now.group[0] && now.isTwin(s) {
			if WhyNotEditable(s, i > 0) != nil {
				return offer, now, false
			}
			revised[i] = s.Revised(offer, p.evidence.Now)
		}
		if i > 0 && s.Original != nil {
			revised[i] = new(*revised[i])
			revised[i].Original = revised[0].Version
		}
	}
	next := p.check(revised)
	return offer, next, isBetter(now.findings, next.findings, f.Rule)
}

// isTwin holds for a copy that has the original's columns, and so must keep them.
func (g group) isTwin(s *rules.Subject) bool {
	return s.Version.Definition.Framework == "" && slices.EqualFunc(s.Version.Specs(), g[0].Version.Specs(), crd.SameSpec)
}

// offerFor cures a copy's finding by curing the original's.
func (s state) offerFor(f model.Finding) (rules.Offer, bool) {
	offer, ok := s.offers.For(f)
	if !ok || offer.Subject == s.group[0] || f.Rule == rules.CopyDriftID {
		return offer, ok
	}
	for _, other := range s.findings {
		if original, ok := s.offers.For(other); ok && s.isTwin(offer.Subject) && original.Subject == s.group[0] && other.Rule == f.Rule &&
			other.Column == f.Column {
			return original, true
		}
	}
	return rules.Offer{}, false
}

// isBetter counts by rule, since a fix may rename a column.
func isBetter(before, after []model.Finding, rule string) bool {
	type tally struct {
		rule     string
		excepted bool
	}
	growth := map[tally]int{}
	for _, f := range before {
		growth[tally{f.Rule, f.Excepted}]--
	}
	for _, f := range after {
		growth[tally{f.Rule, f.Excepted}]++
	}
	for t, n := range growth {
		if n > 0 || t.excepted && n < 0 {
			return false
		}
	}
	return growth[tally{rule: rule}] < 0
}

// Describe returns the findings with their proved fixes, and with the lines that they point at. It reads those files.
func (p *Planner) Describe(ctx context.Context, findings []model.Finding) []model.Finding {
	findings = slices.Clone(findings)
	bySubject, files := map[string][]*model.Finding{}, &texts{}
	for i, f := range findings {
		bySubject[f.Subject()] = append(bySubject[f.Subject()], &findings[i])
	}
	_, _ = parallel.Map(ctx, runtime.GOMAXPROCS(0), p.groups, func(g group) (struct{}, error) {
		now := sync.OnceValue(func() state { return p.check(g) })
		for _, f := range bySubject[g[0].Table.Subject()] {
			if f.Column != "" {
				f.Excerpt = files.excerpt(f.Position)
			}
			if offer, next, ok := p.take(now(), *f); ok {
				var edits Edits
				edits.addGroup(g, next.group)
				f.Fixes = model.ListOf(model.Fix{Title: offer.Title, Safe: offer.Safe, Edits: edits.asData(files)})
			}
		}
		return struct{}{}, nil
	})
	return findings
}
