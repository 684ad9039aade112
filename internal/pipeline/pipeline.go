// Package pipeline joins the stages of a run: load the project, observe it on a server, judge what was seen. Resolve turns
// a caller's Options into a Request, and Run turns that into a Result, which holds the report.
package pipeline

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/colvet/colvet/internal/input"
	"github.com/colvet/colvet/internal/judge"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/crd"
	"github.com/colvet/colvet/internal/schema/tables"
	"github.com/colvet/colvet/internal/server"
	"github.com/colvet/colvet/internal/server/plane/embedded"
	"github.com/colvet/colvet/internal/sys/parallel"
)

// Seen is what the first two stages of a run returned.
type Seen struct {
	Request  *Request
	Project  *input.Project
	Expected judge.Expected
	observed *server.Observation
	now      time.Time
}

// Result is what all three returned.
type Result struct {
	*Seen
	*judge.Verdict
}

// Refusal returns the input error that lists the CRDs that were refused, or nil. The report is about the others.
func (r *Result) Refusal() error { return model.Refusal(r.Report.Skipped) }

// Run goes from inputs to a report. Every error matches model.ErrInput or model.ErrNoVerdict, and by the time
// that Run returns, all that it started has been stopped.
func Run(ctx context.Context, req *Request) (*Result, error) {
	seen, err := Observe(ctx, req)
	if err != nil {
		return nil, err
	}
	return seen.Judge(ctx, nil)
}

// Observe is Run up to the judging.
func Observe(ctx context.Context, req *Request) (*Seen, error) { return observe(ctx, req, strict{req}) }

// RunLeniently is Run for the base of a diff, which the change may be about to mend: what is wrong with
// its files is a skip, and having nothing to check is no error.
func RunLeniently(ctx context.Context, req *Request) (*Result, error) {
	seen, err := observe(ctx, req, lenient{})
	if err != nil {
		return nil, err
	}
	return seen.Judge(ctx, nil)
}

func observe(ctx context.Context, req *Request, gate gate) (*Seen, error) {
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
	plan := server.Plan{Project: project, Selection: req.selection(), Now: now, Progress: progress}
	observed, err := booting.observe(ctx, plan)
	if err != nil {
		return nil, cmp.Or(model.Refusal(project.Skipped(req.selection())), err)
	}
	observed.AddFromSource(plan)
	seen := &Seen{Request: req, Project: project, Expected: expected, observed: observed, now: now}
	return seen, gate.observed(project, observed)
}

// HasCRDs reports whether any of the tables is a CRD's.
func (s *Seen) HasCRDs() bool {
	return slices.ContainsFunc(s.observed.Readings, func(r tables.Reading) bool { return r.Version != nil })
}

// Selects reports whether the flags let a resource into the run. They may name it by its kind or a short name.
func (s *Seen) Selects(name schema.GroupResource) bool {
	resource := model.Resource{GroupResource: name}
	if i := slices.IndexFunc(s.observed.Known, func(r model.Resource) bool { return r.GroupResource == name }); i >= 0 {
		resource = s.observed.Known[i]
	}
	return s.Request.selection().Has(resource)
}

// Judge runs the rules. The base of a diff, which may be nil, shows what a field was renamed to.
func (s *Seen) Judge(ctx context.Context, base *Result) (*Result, error) {
	s.Request.Progress("judging")
	policy := s.Request.policy(s.now)
	if base != nil {
		policy.Before = base.Subjects
	}
	verdict, err := parallel.Guard(func() (*judge.Verdict, error) { return judge.Judge(s.Project, s.observed, s.Expected, policy) })
	if err := cmp.Or(model.Interrupted(ctx), err); err != nil {
		return nil, err
	}
	return &Result{s, verdict}, nil
}

// ReportWithFixes returns a copy of the report whose findings carry their proved fixes.
func (r *Result) ReportWithFixes(ctx context.Context) (*model.Report, error) {
	report := *r.Report
	if r.Request.StartsServer() {
		report.Findings = r.Fixes.Describe(ctx, report.Findings)
	}
	if err := model.Interrupted(ctx); err != nil {
		return nil, err
	}
	return &report, nil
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
	project, err := input.Load(ctx, req.inputOptions(release))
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
