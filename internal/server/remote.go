package server

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/crd"
	"github.com/colvet/colvet/internal/server/observe"
	"github.com/colvet/colvet/internal/sys/parallel"
)

// remoteWorkers bounds the requests that somebody else's server has to answer at once.
const remoteWorkers = 8

// remote is what the readers of a server that colvet did not start have in common.
type remote struct {
	api  *observe.Client
	opts Options
}

func (r remote) Release(ctx context.Context) (string, error) { return askRelease(ctx, r.api) }

// discover returns what the server serves and the plan selects. Inputs narrow that to the resources they
// define, and on a server that was handed over to those and its aggregated ones.
func (r remote) discover(ctx context.Context, plan Plan, withBuiltIns bool) (*Observation, []target, error) {
	release, err := r.Release(ctx)
	if err != nil {
		return nil, nil, err
	}
	resources, down, err := r.api.Discover(ctx)
	if err != nil {
		return nil, nil, fmt.Errorf("discovery failed: %w", err)
	}
	declared := map[string]*crd.Definition{}
	groups := map[string]bool{}
	// Going backward leaves the first copy of each CRD in the map.
	for _, d := range slices.Backward(plan.Project.Definitions) {
		declared[d.Name] = d
		groups[d.Group] = true
	}
	all := r.targetsAmong(resources, declared, withBuiltIns)
	served := map[string][]string{}
	for _, t := range all {
		served[t.String()] = t.Versions
	}
	o := &Observation{Plane: r.opts.Plane, Kubernetes: release}
	for gv, cause := range down {
		wouldBeRead := len(declared) == 0 || groups[gv.Group] || r.isHandedOver()
		if wouldBeRead && plan.Selection.MayHaveGroup(gv.Group) {
			o.Skipped = append(o.Skipped, model.Skip{
				Kind: model.SkippedGroup, Cause: model.Unreachable, Resource: gv.Group, Version: gv.Version,
				Reason: "the API group is down: " + cause.Error(),
			})
		}
	}
	for _, d := range plan.Project.Definitions {
		for _, v := range d.Versions {
			if plan.Selection.Has(d.Resource()) && !slices.Contains(served[d.Name], v.Name) {
				o.Skipped = append(o.Skipped, resourceSkip(d.Name, v.Name, model.NotServed, "the server does not serve it"))
			}
		}
	}
	targets, err := r.withDefinitions(ctx, o, o.choose(all, plan))
	return o, targets, err
}

func (r remote) isHandedOver() bool { return r.opts.Etcd != "" }

// targetsAmong returns those of the server's resources that the inputs and the options ask for.
func (r remote) targetsAmong(resources []model.Resource, declared map[string]*crd.Definition, withBuiltIns bool) []target {
	hasInputs := len(declared) > 0
	var targets []target
	for _, resource := range resources {
		resource.BuiltIn = IsBuiltIn(resource.String())
		t := target{Resource: resource, definition: declared[resource.String()]}
		if !t.BuiltIn {
			t.siblings = siblingsOf(resource, resources)
		}
		var isWanted bool
		switch {
		case t.definition != nil:
			isWanted = true
		case t.BuiltIn:
			isReadByDefault := withBuiltIns && !hasInputs
			isWanted = r.opts.Builtins || isReadByDefault
		case hasInputs:
			// It may be an aggregated resource, which no CRD among the inputs could name.
			t.isUnnamed = r.isHandedOver()
			isWanted = t.isUnnamed
		default:
			isWanted = true
		}
		if isWanted {
			targets = append(targets, t)
		}
	}
	return targets
}

func siblingsOf(resource model.Resource, all []model.Resource) []model.Resource {
	var siblings []model.Resource
	for _, other := range all {
		if other.Group == resource.Group && other.Resource != resource.Resource {
			siblings = append(siblings, other)
		}
	}
	return siblings
}

// withDefinitions gives each target the server's CRD, by which it is judged.
func (r remote) withDefinitions(ctx context.Context, o *Observation, targets []target) ([]target, error) {
	targets, err := parallel.Map(ctx, remoteWorkers, targets, func(t target) (target, error) {
		written := t.definition
		t.definition = nil
		if t.BuiltIn {
			return t, nil
		}
		fetched, err := r.api.Definition(ctx, t.String())
		if err != nil {
			t.schemaHidden = apierrors.IsForbidden(err)
			if !t.schemaHidden && !apierrors.IsNotFound(err) {
				t.unreachable = err
			}
			return t, nil
		}
		if written != nil {
			fetched.LocateLike(written)
		}
		t.definition = fetched
		return t, nil
	})
	targets = slices.DeleteFunc(targets, func(t target) bool { return t.isUnnamed && t.mayBeCustom() })
	o.noteAbout(targets, func(t target) bool { return t.schemaHidden },
		model.Advice("only the headers were checked; to have the paths checked too, allow get on customresourcedefinitions"))
	for _, t := range targets {
		if t.unreachable != nil {
			o.Skipped = append(o.Skipped, resourceSkip(t.String(), "", model.Unreachable, "its CRD could not be read: "+t.unreachable.Error()))
		}
	}
	return slices.DeleteFunc(targets, func(t target) bool { return t.unreachable != nil }), err
}

// failed skips a resource that is out of reach, and otherwise takes its table for broken.
func (r remote) failed(ctx context.Context, t target, version string, cause error) (Observation, error) {
	if statusCode(cause) == http.StatusForbidden {
		why := "forbidden: " + cause.Error()
		if t.Namespaced && r.opts.Namespace == "" {
			why += "; colvet lists all namespaces, so if you may read only one, pass -n NAMESPACE"
		}
		return Observation{Skipped: []model.Skip{resourceSkip(t.String(), version, model.Forbidden, why)}}, nil
	}
	answers := func(ctx context.Context) error {
		_, err := r.api.Version(ctx)
		return err
	}
	if err := probe(ctx, model.Subject(t.String(), version), cause, answers); err != nil {
		return Observation{}, err
	}
	isOutOfReach := isUnavailable(cause) || isUnanswered(cause)
	if isOutOfReach && !r.failsAlone(ctx, t, version, cause) {
		return Observation{Skipped: []model.Skip{resourceSkip(t.String(), version, model.Unreachable, cause.Error())}}, nil
	}
	return t.brokenTable(version, cause), nil
}

// failsAlone reports whether an aggregated resource fails again between two answers of a sibling. The aggregator turns a
// convertor's panic into the same 503 as an outage.
func (r remote) failsAlone(ctx context.Context, t target, version string, cause error) bool {
	code := statusCode(cause)
	looksLikeOutage := code == http.StatusServiceUnavailable || code == http.StatusBadGateway
	if t.mayBeCustom() || !looksLikeOutage {
		return false
	}
	answers := func(resource model.Resource, limit int) bool {
		_, err := r.api.Table(
			ctx,
			observe.Query{Resource: resource, Version: version, Namespace: r.opts.Namespace, Include: metav1.IncludeNone, Limit: limit},
		)
		return err == nil
	}
	ctx, cancel := context.WithTimeout(ctx, siblingTimeout)
	defer cancel()
	i := slices.IndexFunc(t.siblings, func(s model.Resource) bool { return slices.Contains(s.Versions, version) && answers(s, 1) })
	return i >= 0 && !answers(t.Resource, r.opts.Sample) && answers(t.siblings[i], 1)
}

// siblingTimeout bounds that search where a whole API is down.
const siblingTimeout = 30 * time.Second
