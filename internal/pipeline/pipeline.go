// Package pipeline joins the stages of a run: load the project, observe it on a server, judge what was seen.
package pipeline

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"

	"github.com/colvet/colvet/internal/input"
	"github.com/colvet/colvet/internal/judge"
	"github.com/colvet/colvet/internal/judge/cure"
	"github.com/colvet/colvet/internal/judge/rules"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/crd"
	"github.com/colvet/colvet/internal/server"
	"github.com/colvet/colvet/internal/server/plane/embedded"
	"github.com/colvet/colvet/internal/sys/parallel"
)

// Result is what the stages of a run returned.
type Result struct {
	*judge.Verdict
	Project  *input.Project
	Expected judge.Expected

	observed *server.Observation
	policy   judge.Policy
}

// Refusal returns the input error that lists the CRDs that were refused, or nil. The report is about the others.
func (r *Result) Refusal() error { return model.Refusal(r.Report.Skipped) }

// Run goes from inputs to a report. Every error matches model.ErrInput or model.ErrNoVerdict, and by the time
// that Run returns, all that it started has been stopped.
func Run(ctx context.Context, req *Request) (*Result, error) { return run(ctx, req, strict{req}) }

// RunLeniently is Run for the base of a diff, which the change may be about to mend: what is wrong with
// its files is a skip, and having nothing to check is no error.
func RunLeniently(ctx context.Context, req *Request) (*Result, error) {
	return run(ctx, req, lenient{})
}

func run(ctx context.Context, req *Request, gate gate) (*Result, error) {
	ctx, cancel := req.WithTimeout(ctx)
	defer cancel()
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	now, progress := time.Now(), oneAtATime(req.Progress)
	// The server boots while the inputs are read.
	booting := boot(ctx, fail, req.serverOptions())

	progress("reading inputs")
	project, expected, err := load(ctx, req, gate, func() (string, error) { return booting.release(ctx) })
	if err != nil {
		return nil, booting.abandon(ctx, err)
	}
	progress("waiting for the " + req.Plane + " plane")
	observed, err := booting.observe(ctx, server.Plan{Project: project, Selection: req.selection(), Now: now, Progress: progress})
	if err != nil {
		return nil, cmp.Or(model.Refusal(project.Skipped(req.selection())), err)
	}
	if err := gate.observed(project, observed); err != nil {
		return nil, err
	}
	progress("judging")
	verdict, err := parallel.Guard(func() (*judge.Verdict, error) { return judge.Judge(project, observed, expected, req.policy(now)) })
	if err == nil && req.StartsServer() && !req.WithoutFixes {
		verdict.Report.Findings = verdict.Cures.Describe(ctx, verdict.Report.Findings)
	}
	if err := cmp.Or(model.Interrupted(ctx), err); err != nil {
		return nil, err
	}
	return &Result{verdict, project, expected, observed, req.policy(now)}, nil
}

// load reads every file of the run, so that bad input is reported before any trouble with a server.
func load(ctx context.Context, req *Request, gate gate, release func() (string, error)) (*input.Project, judge.Expected, error) {
	expected, expectedErr := judge.ReadExpected(req.Exceptions, req.Snapshots)
	project, err := parallel.Guard(func() (*input.Project, error) { return input.Load(ctx, req.inputOptions(sync.OnceValues(release))) })
	if err != nil {
		return nil, expected, err
	}
	project, err = gate.loaded(ctx, project, expectedErr)
	return project, expected, err
}

// Definitions returns the CRDs that the request selects, without starting a server.
func Definitions(ctx context.Context, req *Request) ([]*crd.Definition, error) {
	release := func() (string, error) { return embedded.Kubernetes, nil }
	project, err := input.Load(ctx, input.Options{Options: req.inputOptions(release).Options, DiscoverIn: req.DiscoverIn})
	if err == nil {
		project, err = strict{req}.loaded(ctx, project, nil)
	}
	if err := cmp.Or(model.Interrupted(ctx), err); err != nil {
		return nil, err
	}
	var known []model.Resource
	var selected []*crd.Definition
	for _, d := range project.Definitions {
		known = append(known, d.Resource())
		if req.selection().Has(d.Resource()) {
			selected = append(selected, d)
		}
	}
	return selected, cmp.Or(strict{req}.refusal(project), req.selection().Unmatched(known, nil))
}

// oneAtATime spares a caller's function a lock.
func oneAtATime(progress func(string)) func(string) {
	var lock sync.Mutex
	return func(step string) {
		lock.Lock()
		defer lock.Unlock()
		progress(step)
	}
}

// KnowingBase judges the run again with a diff's base at hand, which shows what a field was renamed to, and what
// the controller used to write.
func (r *Result) KnowingBase(base *Result) (*Result, error) {
	if len(r.Project.Go.Types) == 0 && !slices.ContainsFunc(r.Report.Findings, func(f model.Finding) bool { return f.Rule == "dead-path" }) {
		return r, nil
	}
	again := *r
	again.policy.Before = map[string]*rules.Subject{}
	for _, s := range slices.Backward(base.Subjects) {
		again.policy.Before[s.Table.Subject()] = s
	}
	var err error
	again.Verdict, err = judge.Judge(r.Project, r.observed, r.Expected, again.policy)
	return &again, err
}

// PlanFixes returns what colvet fix is to do. Where colvet chose the inputs, it also finds the copies that the
// project ships, such as a bundle's.
func (r *Result) PlanFixes(ctx context.Context, req *Request, withUnsafe bool) (*cure.Plan, error) {
	plan, err := r.Cures.Plan(ctx, withUnsafe)
	if err != nil || len(plan.Steps) == 0 || len(req.DiscoverIn) == 0 {
		return plan, err
	}
	copies, err := r.Project.ShippedCopies(ctx, cmp.Or(r.Project.Searched, req.Root), req.Patterns, plan.Resources())
	plan.AddCopies(copies)
	return plan, cmp.Or(model.Interrupted(ctx), err)
}
