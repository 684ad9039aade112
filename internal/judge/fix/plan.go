package fix

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"

	"github.com/colvet/colvet/internal/input/source"
	"github.com/colvet/colvet/internal/judge/rules"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/sys/parallel"
)

// Plan is what colvet fix is to do.
type Plan struct {
	Edits
	// Steps say what is done, in order.
	Steps []Step
	// changed holds the resources whose columns a step changes.
	changed map[string]bool
}

// Step is one fix that was taken.
type Step struct{ Subject, Title string }

// Plan takes every fix that holds, in memory.
func (p *Planner) Plan(ctx context.Context, withUnsafe bool) (*Plan, error) {
	outcomes, err := parallel.Map(ctx, runtime.GOMAXPROCS(0), p.groups, func(g group) (outcome, error) {
		return p.takeAll(ctx, p.check(g), withUnsafe), nil
	})
	if err != nil {
		return nil, cmp.Or(model.Interrupted(ctx), err)
	}
	plan := &Plan{Edits: p.newEdits(), changed: map[string]bool{}}
	for i, g := range p.groups {
		now := outcomes[i]
		plan.Steps = append(plan.Steps, now.steps...)
		plan.add(g, now.group)
		if err := p.obstacle(now.state, withUnsafe); err != nil {
			plan.leave(err.Error())
		}
	}
	return plan, nil
}

// PlanSuggestions adds the suggested columns to each version. The error lists the
// files that cannot be edited; the plan holds the rest.
func (p *Planner) PlanSuggestions(editGenerated bool) (*Plan, error) {
	plan := &Plan{Edits: p.newEdits(), changed: map[string]bool{}}
	var refusals []error
	for _, g := range p.groups {
		now := g
		for i := range now {
			fix, ok := now[i].SuggestedFix(p.evidence.Settings)
			if !ok {
				continue
			}
			if p.isExceptedDefault(now[i]) {
				plan.leave(g[0].Table.Subject() + ": an exception keeps its default columns; delete that first")
				continue
			}
			next, err := p.apply(now, fix, editGenerated)
			if err != nil {
				refusals = append(refusals, err)
				break
			}
			now = next
			plan.Steps = append(plan.Steps, Step{Subject: g[0].Table.Subject(), Title: fix.Title})
		}
		plan.add(g, now)
	}
	return plan, errors.Join(refusals...)
}

// isExceptedDefault holds where new columns would leave an exception stale.
func (p *Planner) isExceptedDefault(s *rules.Subject) bool {
	finding := model.Finding{Rule: rules.DefaultColumnsID, Resource: s.Table.Resource, Version: s.Table.Version}
	return s.ShowsOnlyDefaults() && len(p.exceptions.Excepting(finding)) > 0
}

func (p *Plan) add(before, after group) {
	p.addGroup(before, after)
	if resource := before[0].Table.Resource; after[0].Change != nil {
		p.changed[resource] = true
	}
}

// outcome is where a group's steps lead.
type outcome struct {
	state
	steps []Step
}

// takeAll takes fixes one after another, each proved on the result of those before it, until none is left.
func (p *Planner) takeAll(ctx context.Context, start state, withUnsafe bool) outcome {
	now := outcome{state: start}
	for ctx.Err() == nil {
		fix, next, ok := p.takeFirst(now.state, withUnsafe)
		if !ok {
			break
		}
		now.state = next
		now.steps = append(now.steps, Step{Subject: start.group[0].Table.Subject(), Title: fix.Title})
	}
	return now
}

// takeFirst takes the first fix that holds. Those of marker-drift are tried first, since all others start from the markers.
func (p *Planner) takeFirst(now state, withUnsafe bool) (rules.Fix, state, bool) {
	var ofMarkers, others []model.Finding
	for _, f := range now.findings {
		if f.Rule == rules.MarkerDriftID {
			ofMarkers = append(ofMarkers, f)
		} else {
			others = append(others, f)
		}
	}
	for _, f := range slices.Concat(ofMarkers, others) {
		isAsked := len(p.evidence.OnlyRules) == 0 || slices.Contains(p.evidence.OnlyRules, f.Rule)
		if fix, _ := now.fixFor(f); !isAsked || !isAllowed(fix, withUnsafe) {
			continue
		}
		if fix, next, ok := p.take(now, f); ok {
			return fix, next, true
		}
	}
	return rules.Fix{}, now, false
}

func isAllowed(fix rules.Fix, withUnsafe bool) bool { return fix.Safe || withUnsafe }

// NameUnreadCopies names the copies of the changed resources that the run did not read. Those of releases get one note.
func (p *Plan) NameUnreadCopies(entries []source.Entry) {
	for _, e := range entries {
		switch {
		case !p.changed[e.Resource], e.IsLonePatch:
		case e.Skip != nil:
			p.leaveStale(e.Position, e.Resource, "it could not be read")
		case e.IsUnshippedCopy:
			p.leaveStale(e.Position, e.Resource, "it is among tests, examples, docs or patches")
		case e.IsOfRelease:
			p.note("copies whose path names a release are left alone; if one of those releases is still to come, regenerate it")
		}
	}
}

// obstacle returns why a wanted fix was not taken, if a user would wonder, or nil.
func (p *Planner) obstacle(s state, withUnsafe bool) error {
	for _, f := range s.findings {
		if fix, ok := s.fixFor(f); ok && !f.Excepted && isAllowed(fix, withUnsafe) {
			changed, err := p.apply(s.group, fix, false)
			if err != nil {
				return err
			}
			if changed[0].NeedsColumns() && !s.group[0].NeedsColumns() {
				return fmt.Errorf("%s: column %q stays, since it is the last, and colvet is sure of no other", f.Subject(), f.Column)
			}
		}
	}
	return nil
}
