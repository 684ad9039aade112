package fix

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"runtime"
	"slices"

	"github.com/colvet/colvet/internal/input/discovery"
	"github.com/colvet/colvet/internal/judge/rules"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/crd"
	"github.com/colvet/colvet/internal/sys/parallel"
)

// Plan is what colvet fix is to do.
type Plan struct {
	Edits
	// Steps say what is done, in order.
	Steps []Step
	// changed holds each original that a step changes, before and after, by resource.
	changed map[string][][2]*rules.Subject
}

// Step is one fix that was taken.
type Step struct{ Subject, Title string }

// Plan takes every fix that holds, in memory.
func (p *Planner) Plan(ctx context.Context, withUnsafe bool) (*Plan, error) {
	outcomes, err := parallel.Map(ctx, runtime.GOMAXPROCS(0), p.groups, func(g group) (outcome, error) {
		return p.takeAll(ctx, g, withUnsafe), nil
	})
	if err != nil {
		return nil, cmp.Or(model.Interrupted(ctx), err)
	}
	plan := &Plan{Edits: p.newEdits(), changed: map[string][][2]*rules.Subject{}}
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

// PlanSuggestions adds the suggested columns to each version that shows only the default ones. The error lists the
// files that cannot be edited; the plan holds the rest.
func (p *Planner) PlanSuggestions(editGenerated bool) (*Plan, error) {
	plan := &Plan{Edits: p.newEdits(), changed: map[string][][2]*rules.Subject{}}
	var refusals []error
	for _, g := range p.groups {
		now := g
		for i := range now {
			if !now[i].ShowsOnlyDefaults() {
				continue
			}
			fix, ok := now[i].SuggestedFix(p.evidence.Settings)
			if !ok {
				continue
			}
			next, err := p.apply(now, fix, editGenerated)
			if err != nil {
				refusals = append(refusals, err)
				break
			}
			now = next
			plan.Steps = append(plan.Steps, Step{g[0].Table.Subject(), fix.Title})
		}
		plan.add(g, now)
	}
	return plan, errors.Join(refusals...)
}

func (p *Plan) add(before, after group) {
	p.addGroup(before, after)
	if resource := before[0].Table.Resource; after[0].Change != nil {
		p.changed[resource] = append(p.changed[resource], [2]*rules.Subject{before[0], after[0]})
	}
}

// outcome is where a group's steps lead.
type outcome struct {
	state
	steps []Step
}

// takeAll takes fixes one after another, each proved on the result of those before it, until none is left.
func (p *Planner) takeAll(ctx context.Context, g group, withUnsafe bool) outcome {
	now := outcome{state: p.check(g)}
	for ctx.Err() == nil {
		fix, next, ok := p.takeFirst(now.state, withUnsafe)
		if !ok {
			break
		}
		now = outcome{next, append(now.steps, Step{g[0].Table.Subject(), fix.Title})}
	}
	return now
}

func (p *Planner) takeFirst(now state, withUnsafe bool) (rules.Fix, state, bool) {
	isAboutMarkers := func(f model.Finding) bool { return f.Rule == rules.MarkerDriftID }
	first := slices.DeleteFunc(slices.Clone(now.findings), func(f model.Finding) bool { return !isAboutMarkers(f) })
	for _, f := range append(first, slices.DeleteFunc(slices.Clone(now.findings), isAboutMarkers)...) {
		isAsked := len(p.evidence.OnlyRules) == 0 || slices.Contains(p.evidence.OnlyRules, f.Rule)
		if fix, _ := now.fixFor(f); isAsked && (fix.Safe || withUnsafe) {
			if fix, next, ok := p.take(now, f); ok {
				return fix, next, true
			}
		}
	}
	return rules.Fix{}, now, false
}

// Resources returns those whose columns the plan changes.
func (p *Plan) Resources() []string { return slices.Sorted(maps.Keys(p.changed)) }

// AddCopies brings along the shipped copies outside the run that have the same columns, and names the others.
func (p *Plan) AddCopies(copies []discovery.Copy) {
	for _, c := range copies {
		if c.Definition == nil {
			p.leaveStale(c.Pos, c.Resource, "it cannot be read without rendering it")
			continue
		}
		for _, change := range p.changed[c.Resource] {
			before, after := change[0], change[1]
			switch v := c.Definition.Version(before.Version.Name); {
			case v == nil || slices.EqualFunc(v.Specs(), after.Version.Specs(), crd.SameSpec):
			case !slices.EqualFunc(v.Specs(), before.Version.Specs(), crd.SameSpec):
				p.leaveStale(c.Pos, c.Resource, "its columns differ already")
			case c.Definition.Framework != "":
				p.leaveStale(c.Pos, c.Resource, "it is a definition for another controller")
			case !c.IsShipped:
				p.leaveStale(c.Pos, c.Resource, "it lies among tests, examples, docs or patches")
			default:
				p.addColumns(v, after.Change, before.FromGo())
			}
		}
	}
}

// obstacle returns why the files keep a wanted fix from being taken, or nil.
func (p *Planner) obstacle(s state, withUnsafe bool) error {
	for _, f := range s.findings {
		if fix, ok := s.fixFor(f); ok && !f.Excepted && (fix.Safe || withUnsafe) {
			if _, err := p.apply(s.group, fix, false); err != nil {
				return err
			}
		}
	}
	return nil
}
