package pipeline

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/colvet/colvet/internal/input/source"
	"github.com/colvet/colvet/internal/judge/rules"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/crd"
	"github.com/colvet/colvet/internal/server/plane"
	"github.com/colvet/colvet/internal/server/plane/embedded"
	"github.com/colvet/colvet/internal/sys/spell"
)

const groupDown = "the API group is down: "

// target is a resource to read.
type target struct {
	model.Resource
	// definition is the CRD among the inputs, and original its first copy if this is a later one.
	definition, original *crd.Definition
	// servedGroup differs from Group for a later copy, since a server holds one CRD of a name.
	servedGroup string

	fixtures []source.Fixture
	// rejected are the fixtures in versions that are not served.
	rejected []rules.Rejected
}

func (t *target) served() model.Resource {
	served := t.Resource
	served.Group = cmp.Or(t.servedGroup, t.Group)
	return served
}

func declaredTargets(definitions []*crd.Definition) []*target {
	var targets []*target
	copies := map[string][]*crd.Definition{}
	for _, d := range definitions {
		t := &target{definition: d, Resource: model.Resource{
			GroupResource: schema.GroupResource{Group: d.Group, Resource: d.Names.Plural}, Kind: d.Names.Kind, Namespaced: d.Namespaced,
		}}
		for _, v := range d.Versions {
			t.Versions = append(t.Versions, v.Name)
		}
		if earlier := copies[d.Name]; len(earlier) > 0 {
			t.original, t.servedGroup = earlier[0], fmt.Sprintf("colvet-copy-%d.%s", len(earlier)+1, d.Group)
		}
		copies[d.Name] = append(copies[d.Name], d)
		targets = append(targets, t)
	}
	return targets
}

// targets returns what to read, with its fixtures, and has the server serve it.
func (r *run) targets(ctx context.Context) ([]*target, error) {
	all := declaredTargets(r.found.Definitions)
	var down map[schema.GroupVersion]error
	r.report.Kubernetes = embedded.Kubernetes
	if r.Plane != model.PlaneEmbedded {
		var err error
		if r.report.Kubernetes, err = r.client.Version(ctx); err != nil {
			return nil, fmt.Errorf("cannot reach the server: %w", err)
		}
	}
	if r.Builtins || !r.owned() {
		var err error
		if all, down, err = r.discover(ctx, all); err != nil {
			return nil, err
		}
	}
	targets, err := r.selected(all, down)
	if err != nil {
		return nil, err
	}
	if err := r.assignFixtures(all); err != nil {
		return nil, err
	}
	server, _ := r.server.wait()
	if owned, ok := server.(plane.Owned); ok {
		var installs []plane.Install
		for _, t := range targets {
			if t.definition != nil && len(t.Versions) > 0 {
				installs = append(installs, plane.Install{Definition: t.definition, ServedGroup: t.served().Group})
			}
		}
		r.progress("installing " + model.Count(len(installs), "CRD"))
		err = owned.Install(ctx, installs)
	}
	return targets, err
}

// discover adds the built-ins to the declared targets or, on somebody's server, puts what it serves in their place.
func (r *run) discover(ctx context.Context, declared []*target) ([]*target, map[schema.GroupVersion]error, error) {
	resources, down, err := r.client.Discover(ctx)
	if err != nil {
		return nil, nil, fmt.Errorf("discovery failed: %w", err)
	}
	var targets []*target
	for _, resource := range resources {
		t := &target{Resource: resource}
		t.BuiltIn = r.owned() || isBuiltIn(resource.String())
		if i := slices.IndexFunc(declared, func(d *target) bool { return d.GroupResource == t.GroupResource }); i >= 0 && !r.owned() {
			t.definition = declared[i].definition
		}
		if t.definition != nil || t.BuiltIn && r.Builtins || len(declared) == 0 && (!t.BuiltIn || r.Etcd == "") {
			targets = append(targets, t)
		}
	}
	if r.owned() {
		for gv, cause := range down {
			return nil, nil, fmt.Errorf("discovery of %s failed: %w", gv, cause)
		}
		return append(targets, declared...), nil, nil
	}
	for gv, cause := range down {
		if r.wantsGroup(gv.Group, declared) {
			r.report.Skipped = append(r.report.Skipped, model.Skip{Resource: gv.Group, Version: gv.Version, Reason: groupDown + cause.Error()})
		}
	}
	for _, d := range declared {
		i := slices.IndexFunc(targets, func(t *target) bool { return t.GroupResource == d.GroupResource })
		for _, version := range d.Versions {
			if r.selects(d) && (i < 0 || !slices.Contains(targets[i].Versions, version)) {
				r.report.Skipped = append(r.report.Skipped, model.Skip{Resource: d.String(), Version: version, Reason: "the server does not serve it"})
			}
		}
	}
	return targets, down, nil
}

// wantsGroup reports whether the run would have read from a group, had it answered.
func (r *Request) wantsGroup(group string, declared []*target) bool {
	return (len(r.Groups) == 0 || slices.Contains(r.Groups, group)) &&
		(len(declared) == 0 || slices.ContainsFunc(declared, func(t *target) bool { return t.Group == group })) &&
		(len(r.Resources) == 0 || slices.ContainsFunc(r.Resources, func(name string) bool { return strings.HasSuffix(name, "."+group) }))
}

// isNamed takes a resource's name as kubectl does, or its kind.
func (t *target) isNamed(name string) bool {
	names := []string{t.Resource.Resource, t.Kind}
	if t.definition != nil {
		names = slices.Concat(names, []string{t.definition.Names.Singular}, t.definition.Names.ShortNames)
	}
	return slices.ContainsFunc(names, func(own string) bool { return strings.EqualFold(name, own) || strings.EqualFold(name, own+"."+t.Group) })
}

func (t *target) inGroup(group string) bool {
	return group == t.Group || group == "core" && t.Group == ""
}

func (r *Request) selects(t *target) bool {
	return (len(r.Resources) == 0 || slices.ContainsFunc(r.Resources, t.isNamed)) &&
		(len(r.Groups) == 0 || slices.ContainsFunc(r.Groups, t.inGroup)) && !slices.ContainsFunc(r.IgnoreResources, t.isNamed)
}

// selected applies the filters. One that matches nothing is an error, since a typo would otherwise pass.
func (r *Request) selected(all []*target, down map[schema.GroupVersion]error) ([]*target, error) {
	var names, groups []string
	for _, t := range all {
		names, groups = append(names, t.String()), append(groups, cmp.Or(t.Group, "core"))
	}
	unmatched := func(flag, value string, known []string) error {
		for gv := range down {
			if strings.HasSuffix("."+value, "."+gv.Group) {
				return nil
			}
		}
		if near := spell.Near(value, known); len(near) > 0 {
			return model.Inputf("%s %s matches nothing; did you mean %s?", flag, value, near[0])
		}
		return model.Inputf("%s %s matches nothing; there is %s", flag, value, cmp.Or(model.Some(slices.Compact(slices.Sorted(slices.Values(known))), 8), "nothing to check"))
	}
	for _, name := range r.Resources {
		if !r.Lenient && !slices.ContainsFunc(all, func(t *target) bool { return t.isNamed(name) }) {
			if err := unmatched("--resource", name, names); err != nil {
				return nil, err
			}
		}
	}
	for _, group := range r.Groups {
		if !r.Lenient && !slices.ContainsFunc(all, func(t *target) bool { return t.inGroup(group) }) {
			if err := unmatched("--group", group, groups); err != nil {
				return nil, err
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(all), func(t *target) bool { return !r.selects(t) }), nil
}
