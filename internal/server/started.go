package server

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/crd"
	"github.com/colvet/colvet/internal/server/observe"
	"github.com/colvet/colvet/internal/server/plane"
	"github.com/colvet/colvet/internal/server/plane/embedded"
	"github.com/colvet/colvet/internal/server/plane/envtest"
	"github.com/colvet/colvet/internal/server/seed"
	"github.com/colvet/colvet/internal/sys/parallel"
)

// started reads a server that colvet started: it installs the project's CRDs, and seeds each version on its own.
type started struct {
	seeder
	plane plane.Plane
	opts  Options
}

func start(ctx context.Context, fail context.CancelCauseFunc, opts Options) (Reader, error) {
	var p plane.Plane
	var err error
	if opts.Plane == model.PlaneEnvtest {
		p, err = envtest.Start(ctx, fail, opts.Builtins)
	} else {
		p, err = embedded.Start(ctx, fail)
	}
	if err != nil {
		return nil, err
	}
	client, err := observe.NewClient(p.Config())
	if err != nil {
		p.Stop()
		return nil, err
	}
	return &started{seeder: seeder{client: client, store: seed.NewStore(p.Etcd(), opts.EtcdPrefix, false)}, plane: p, opts: opts}, nil
}

func (s *started) Release(ctx context.Context) (string, error) {
	if s.opts.Plane == model.PlaneEmbedded {
		return embedded.Kubernetes, nil
	}
	return askRelease(ctx, s.client)
}

func askRelease(ctx context.Context, client *observe.Client) (string, error) {
	release, err := client.Version(ctx)
	if err != nil {
		return "", fmt.Errorf("cannot reach the server: %w", err)
	}
	return release, nil
}

func (s *started) Stop() string {
	s.client.Close()
	s.plane.Stop()
	return s.plane.Log()
}

func (s *started) Observe(ctx context.Context, plan Plan) (*Observation, error) {
	release, err := s.Release(ctx)
	if err != nil {
		return nil, err
	}
	builtIns, err := s.builtIns(ctx, release)
	if err != nil {
		return nil, err
	}
	o := &Observation{Plane: s.opts.Plane, Kubernetes: release}
	isOld := s.opts.Builtins && !supportsBuiltIns(release)
	if isOld && plan.Selection.HasAll() {
		return nil, model.Inputf("--builtins needs Kubernetes %s or later, and the server is %s; use a newer kube-apiserver, "+
			"or name resources with --resource", oldestBuiltIns, release)
	}
	if isOld {
		o.Notes = append(o.Notes, model.Advice("colvet's own fixtures are for Kubernetes "+oldestBuiltIns+
			" and later; if a finding is about one, try a newer server"))
	}
	targets := o.choose(append(builtIns, declaredTargets(plan.Project.Definitions)...), plan)
	refused, err := s.install(ctx, targets, plan)
	if err != nil {
		return nil, err
	}
	for d, why := range refused {
		o.Skipped = append(o.Skipped, resourceSkip(d.Name, "", model.Refused, why.Error()))
	}
	targets = slices.DeleteFunc(targets, func(t target) bool { return refused[t.definition] != nil })
	workers := runtime.GOMAXPROCS(0) + 2
	// Two resources can share storage, so what stays is seeded before anything is read.
	targets, err = parallel.Map(ctx, workers, targets, func(t target) (target, error) { return s.prepare(ctx, t, release, plan.Now) })
	if err != nil {
		return nil, err
	}
	o.noteAbout(targets, target.needsConversion,
		model.Detail("conversion was not exercised; each version was checked on its own"))
	o.noteAbout(targets, func(t target) bool { return t.definition != nil && t.definition.Legacy },
		model.Advice("current servers refuse apiextensions.k8s.io/v1beta1, so move to v1; colvet converted it, and can check few paths without a structural schema"))
	return o, o.readAll(ctx, plan, workers, targets, func(ctx context.Context, t target, version string) (Observation, error) {
		return s.readVersion(ctx, t, version, plan)
	})
}

func (s *started) builtIns(ctx context.Context, release string) ([]target, error) {
	if !s.opts.Builtins {
		return nil, nil
	}
	resources, down, err := s.client.Discover(ctx)
	if err != nil {
		return nil, fmt.Errorf("discovery failed: %w", err)
	}
	for gv, cause := range down {
		return nil, fmt.Errorf("discovery of %s failed on %s: %w", gv, release, cause)
	}
	var targets []target
	for _, resource := range resources {
		resource.BuiltIn = true
		targets = append(targets, target{Resource: resource})
	}
	return targets, nil
}

func (s *started) install(ctx context.Context, targets []target, plan Plan) (map[*crd.Definition]error, error) {
	var installs []plane.Install
	for _, t := range targets {
		if t.definition != nil && len(t.Versions) > 0 {
			installs = append(installs, plane.Install{Definition: t.definition, ServedGroup: t.served().Group})
		}
	}
	plan.Progress("installing " + model.Count(len(installs), "CRD"))
	return s.plane.Install(ctx, installs)
}

func (s *started) prepare(ctx context.Context, t target, release string, now time.Time) (target, error) {
	if !t.BuiltIn {
		return s.validated(ctx, t, now)
	}
	bundled, err := bundledFixtures(t.Resource, release)
	if err != nil {
		return t, err
	}
	t.fixtures = append(t.fixtures, bundled...)
	if t, err = s.validated(ctx, t, now); err != nil {
		return t, err
	}
	// The server converts a built-in, so an object stored in one version is read in all.
	t.stored, err = s.put(ctx, t, t.valid, model.OriginFixture)
	return t, err
}

func (s *started) readVersion(ctx context.Context, t target, version string, plan Plan) (Observation, error) {
	var own []seeded
	if !t.BuiltIn {
		fixtures, err := s.put(ctx, t, t.validIn(version), model.OriginFixture)
		if err != nil {
			return Observation{}, err
		}
		generated, err := s.putGenerated(ctx, t, version, plan)
		if err != nil {
			return Observation{}, err
		}
		own = append(fixtures, generated...)
	}
	return s.read(ctx, t, observe.Query{Resource: t.served(), Version: version, Include: metav1.IncludeMetadata}, own, s.failed)
}

// failed never skips: on colvet's own server, everything must be within reach.
func (s *started) failed(ctx context.Context, t target, version string, cause error) (Observation, error) {
	subject := model.Subject(t.String(), version)
	answers := func(ctx context.Context) error {
		_, err := s.Release(ctx)
		return err
	}
	if err := probe(ctx, subject, cause, s.pingEtcd, answers); err != nil {
		return Observation{}, err
	}
	if isUnavailable(cause) {
		return Observation{}, fmt.Errorf("reading %s: %w", subject, cause)
	}
	return t.brokenTable(version, cause), nil
}
