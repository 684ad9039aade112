package server

import (
	"context"
	"fmt"
	"net/http"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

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

// discover returns what the server serves and the plan selects. Inputs narrow that to the resources they define.
func (r remote) discover(ctx context.Context, plan Plan, withBuiltIns bool) (*Observation, []target, error) {
	release, err := r.Release(ctx)
	if err != nil {
		return nil, nil, err
	}
	resources, down, err := r.api.Discover(ctx)
	if err != nil {
		return nil, nil, fmt.Errorf("discovery failed: %w", err)
	}
	declared, groups := map[string]*crd.Definition{}, map[string]bool{}
	for _, d := range slices.Backward(plan.Project.Definitions) {
		declared[d.Name], groups[d.Group] = d, true
	}
	var all []target
	served := map[string][]string{}
	for _, resource := range resources {
		resource.BuiltIn = IsBuiltIn(resource.String())
		t := target{Resource: resource, definition: declared[resource.String()]}
		if t.definition != nil || t.BuiltIn && r.opts.Builtins || len(declared) == 0 && (!t.BuiltIn || withBuiltIns) {
			all, served[t.String()] = append(all, t), t.Versions
		}
	}
	o := &Observation{Plane: r.opts.Plane, Kubernetes: release}
	for gv, cause := range down {
		if plan.Selection.MayHaveGroup(gv.Group) && (len(declared) == 0 || groups[gv.Group]) {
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
	o.noteAbout(targets, func(t target) bool { return t.schemaHidden },
		"judged on headers alone, since CustomResourceDefinitions could not be read")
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
		return Observation{Skipped: []model.Skip{resourceSkip(t.String(), version, model.Forbidden, "forbidden: "+cause.Error())}}, nil
	}
	answers := func(ctx context.Context) error {
		_, err := r.api.Version(ctx)
		return err
	}
	if err := probe(ctx, model.Subject(t.String(), version), cause, answers); err != nil {
		return Observation{}, err
	}
	if isUnavailable(cause) || isUnanswered(cause) {
		return Observation{Skipped: []model.Skip{resourceSkip(t.String(), version, model.Unreachable, cause.Error())}}, nil
	}
	return t.brokenTable(version, cause), nil
}
