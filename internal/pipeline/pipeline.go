// Package pipeline is the one way through a run: inputs, plane, seed, observe, rules, exceptions, report.
package pipeline

import (
	"cmp"
	"context"
	"errors"
	"sync"
	"time"

	"github.com/colvet/colvet/internal/input/source"
	"github.com/colvet/colvet/internal/judge/exception"
	"github.com/colvet/colvet/internal/judge/rules"
	"github.com/colvet/colvet/internal/judge/snapshot"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/crd"
	"github.com/colvet/colvet/internal/server/observe"
	"github.com/colvet/colvet/internal/server/plane"
	"github.com/colvet/colvet/internal/server/plane/cluster"
	"github.com/colvet/colvet/internal/server/plane/embedded"
	"github.com/colvet/colvet/internal/server/plane/envtest"
	"github.com/colvet/colvet/internal/server/seed"
	"github.com/colvet/colvet/internal/sys/parallel"
)

// Result is a report, and what the commands that go on from a run need beside it.
type Result struct {
	Report   *model.Report
	Subjects []*rules.Subject
	// Exceptions are the user's entries, and Stale those of them that except nothing.
	Exceptions []*exception.Entry
	Stale      []exception.Stale
	// GoTypes are the API folders that were read, given or found.
	GoTypes []string
	// UpdateSnapshots rewrites the golden files. It is nil if the run has none.
	UpdateSnapshots func() (written, removed []string, err error)
}

// windDown is how long work may go on after the run has been cut short. A read of standard input never ends.
const windDown = 300 * time.Millisecond

// run is the state of one pass through the pipeline.
type run struct {
	*Request
	now     time.Time
	report  *model.Report
	found   *source.Found
	entries []*exception.Entry
	golden  *snapshot.Golden
	// fixtures are the user's.
	fixtures []source.Fixture

	progressLock sync.Mutex

	server *starting
	client *observe.Client
	store  *seed.Store
}

// Run goes from inputs to a report. Every error matches model.ErrInput or model.ErrNoVerdict, and by the time
// that Run returns, all that it started has been stopped.
func Run(ctx context.Context, req *Request) (*Result, error) {
	ctx, cancel := req.WithTimeout(ctx)
	defer cancel()
	ctx, fail := context.WithCancelCause(ctx)
	r := &run{Request: req, now: time.Now(), report: &model.Report{SchemaVersion: model.SchemaVersion, Plane: req.Plane}}
	// The server boots while the inputs are parsed.
	r.server = start(func() (plane.Plane, error) { return r.startPlane(ctx, fail) })
	patience := windDown
	if r.Etcd != "" {
		patience = 2 * cleanUpPatience
	}
	result, err := parallel.Await(ctx, patience, func() (*Result, error) { return r.execute(ctx) })
	if ctx.Err() != nil {
		result, err = nil, context.Cause(ctx)
	}
	fail(nil)
	return result, r.finish(err)
}

// finish stops the server and classifies the run's error.
func (r *run) finish(err error) error {
	server, bootErr := r.server.wait()
	if bootErr == nil {
		server.Stop()
	}
	switch owned, isOwned := server.(plane.Owned); {
	case err == nil || errors.Is(err, model.ErrInput):
		return err
	case bootErr != nil && errors.Is(bootErr, err):
		// The boot's own error has the log.
		return bootErr
	case bootErr != nil:
		return model.NoVerdictf("%w", errors.Join(err, bootErr))
	case isOwned:
		return model.NoVerdictf("%w%s", err, owned.Log())
	}
	return model.NoVerdictf("%w", err)
}

// starting is a plane that may still be booting.
type starting struct {
	done  chan struct{}
	plane plane.Plane
	err   error
}

func start(boot func() (plane.Plane, error)) *starting {
	s := &starting{done: make(chan struct{})}
	go func() {
		defer close(s.done)
		s.plane, s.err = parallel.Guard(boot)
	}()
	return s
}

func (s *starting) wait() (plane.Plane, error) {
	<-s.done
	return s.plane, s.err
}

func (r *run) startPlane(ctx context.Context, fail context.CancelCauseFunc) (plane.Plane, error) {
	switch {
	case r.Plane == model.PlaneCluster:
		return cluster.ReadOnly(r.RESTConfig), nil
	case r.Etcd != "":
		return cluster.Lent(ctx, r.RESTConfig, r.Etcd)
	case r.Plane == model.PlaneEnvtest:
		return envtest.Start(ctx, fail, r.Builtins)
	}
	return embedded.Start(ctx, fail)
}

func (r *run) execute(ctx context.Context) (_ *Result, err error) {
	r.progress("reading inputs")
	if err := r.load(ctx); err != nil {
		return nil, err
	}
	r.progress("waiting for the " + r.Plane + " plane")
	server, err := r.server.wait()
	if err != nil {
		return nil, err
	}
	if r.client, err = observe.NewClient(server.Config()); err != nil {
		return nil, err
	}
	defer r.client.Close()
	if kv := server.Etcd(); kv != nil {
		r.store = seed.NewStore(kv, r.EtcdPrefix, !r.owned())
	}
	if r.Etcd != "" {
		defer func() { err = errors.Join(err, r.cleanUp(ctx)) }()
	}
	targets, err := r.targets(ctx)
	if err != nil {
		return nil, err
	}
	readings, err := r.readAll(ctx, targets)
	if err != nil {
		return nil, err
	}
	r.progress("judging")
	return r.judge(readings)
}

const cleanUpPatience = 3 * time.Second

// cleanUp takes what was seeded out of somebody's etcd again, even if the run was cut short.
func (r *run) cleanUp(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), cleanUpPatience)
	defer cancel()
	if err := r.store.RemoveAll(ctx); err != nil {
		return model.NoVerdictf("could not remove the seeded objects from %s: %w", r.Etcd, err)
	}
	return nil
}

// load reads every file of the run, so that bad input is reported before any trouble with a server.
func (r *run) load(ctx context.Context) (err error) {
	if r.entries, err = exception.Load(r.Exceptions, rules.Exceptable()); r.tolerate(err) != nil {
		return err
	}
	if r.Snapshots != "" {
		if r.golden, err = snapshot.Read(r.Snapshots); err != nil {
			return err
		}
	}
	if r.found, err = r.definitions(ctx); err != nil {
		return err
	}
	r.report.Skipped, r.report.Notes = append(r.report.Skipped, r.found.Skipped...), r.found.Notes
	var notes []string
	r.fixtures, notes, err = source.LoadFixtures(ctx, r.Fixtures)
	r.note(notes...)
	return r.tolerate(err)
}

// tolerate turns bad input into a skip if the request is lenient.
func (r *run) tolerate(err error) error {
	if r.Lenient && errors.Is(err, model.ErrInput) {
		r.report.Skipped = append(r.report.Skipped, model.Skip{Resource: "input", Reason: err.Error()})
		return nil
	}
	return err
}

func (r *Request) definitions(ctx context.Context) (*source.Found, error) {
	found, err := source.Load(ctx, source.Options{
		Paths: r.Inputs, Excludes: r.Patterns, Stdin: r.Stdin, HelmValues: r.HelmValues, HelmSet: r.HelmSet, Lenient: r.Lenient,
	})
	if err == nil && len(r.Inputs) > 0 && len(found.Definitions) == 0 && !r.Lenient {
		return nil, found.NothingFound(r.Inputs)
	}
	return found, err
}

// Definitions returns the CRDs that the request selects, without starting a server.
func Definitions(ctx context.Context, req *Request) ([]*crd.Definition, error) {
	ctx, cancel := req.WithTimeout(ctx)
	defer cancel()
	found, err := parallel.Await(ctx, windDown, func() (*source.Found, error) { return req.definitions(ctx) })
	if err = cmp.Or(model.Interrupted(ctx), err); err != nil {
		return nil, err
	}
	targets, err := req.selected(declaredTargets(found.Definitions), nil)
	var definitions []*crd.Definition
	for _, t := range targets {
		definitions = append(definitions, t.definition)
	}
	return definitions, err
}

// progress makes one call at a time, so that a caller's function needs no lock.
func (r *run) progress(step string) {
	r.progressLock.Lock()
	defer r.progressLock.Unlock()
	r.Progress(step)
}

func (r *run) note(notes ...string) { r.report.Notes = append(r.report.Notes, notes...) }
