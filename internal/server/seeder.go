package server

import (
	"context"
	"fmt"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/crd"
	"github.com/colvet/colvet/internal/schema/generate"
	"github.com/colvet/colvet/internal/schema/guess"
	"github.com/colvet/colvet/internal/schema/tables"
	"github.com/colvet/colvet/internal/schema/validate"
	"github.com/colvet/colvet/internal/server/observe"
	"github.com/colvet/colvet/internal/server/seed"
)

// seeded is an object in etcd.
type seeded struct {
	object *unstructured.Unstructured
	origin model.Origin
	key    string
}

// seeder validates objects and stores them, for the servers that may be written to.
type seeder struct {
	client *observe.Client
	store  *seed.Store
}

// validated returns the target with its fixtures completed, and those that a server would refuse set aside.
func (s seeder) validated(ctx context.Context, t target, now time.Time) (target, error) {
	validators := map[string]generate.Validator{}
	for _, version := range t.Versions {
		if v := t.version(version); v != nil {
			validators[version] = validate.For(v)
		}
	}
	for _, f := range t.fixtures {
		if ctx.Err() != nil {
			return t, context.Cause(ctx)
		}
		version := f.GroupVersionKind().Version
		v := t.version(version)
		object := generate.AsStored(f.Unstructured, t.Namespaced, generate.CreationTime(v, now))
		problems, err := s.problems(ctx, t, validators[version], object)
		if err != nil {
			return t, fmt.Errorf("validating %s: %w", f.At("").Where(), err)
		}
		if len(problems) == 0 {
			t.valid = append(t.valid, object)
			continue
		}
		t.rejected = append(t.rejected, tables.Rejected{
			Resource: t.String(), Version: version, Name: object.GetName(), Pos: f.At(problems[0].Field),
			Why: crd.Summarize(problems), Fix: fixtureFix(v, problems[0]),
		})
	}
	return t, nil
}

func (s seeder) problems(ctx context.Context, t target, ofCRD generate.Validator, object *unstructured.Unstructured) ([]crd.Problem, error) {
	if encoded, _ := object.MarshalJSON(); len(encoded) > seed.MaxObjectSize {
		message := fmt.Sprintf("it is %d bytes, and etcd stores at most %d", len(encoded), seed.MaxObjectSize)
		return []crd.Problem{{Message: message, IsTooLarge: true}}, nil
	}
	if ofCRD != nil {
		return ofCRD(ctx, object.Object), nil
	}
	return s.client.Validate(ctx, t.Resource, object)
}

func fixtureFix(v *crd.Version, p crd.Problem) string {
	switch {
	case p.IsUnknownField:
		if v != nil {
			if path := guess.Path(crd.Spec{Type: "string", JSONPath: "." + p.Field}, v.Root, guess.Evidence{}).Path; path != "" {
				return fmt.Sprintf("remove %s, or use %s", p.Field, path[1:])
			}
		}
		return "remove " + p.Field
	case p.IsTooLarge:
		return "make the object smaller"
	case v != nil:
		return "correct the object; colvet fixture --resource " + v.Definition.Name + " prints a valid one"
	}
	return "correct the object"
}

func (s seeder) put(ctx context.Context, t target, objects []*unstructured.Unstructured, origin model.Origin) ([]seeded, error) {
	var all []seeded
	for _, object := range objects {
		object = object.DeepCopy()
		object.SetAPIVersion(t.served().WithVersion(object.GroupVersionKind().Version).GroupVersion().String())
		key, err := s.store.Put(ctx, t.served(), object)
		if err != nil {
			return nil, fmt.Errorf("storing %s: %w", t.String(), err)
		}
		all = append(all, seeded{object: object, origin: origin, key: key})
	}
	return all, nil
}

// putGenerated stores the rows that fill what a version's fixtures leave blank.
func (s seeder) putGenerated(ctx context.Context, t target, version string, plan Plan) ([]seeded, error) {
	v := t.version(version)
	if v == nil {
		return nil, nil
	}
	var contents []map[string]any
	for _, f := range t.validIn(version) {
		contents = append(contents, f.Object)
	}
	var objects []*unstructured.Unstructured
	for _, content := range generate.Stored(v, contents, plan.Project.Controller.For(v.Kind().GroupKind()), plan.Now) {
		objects = append(objects, &unstructured.Unstructured{Object: content})
	}
	return s.put(ctx, t, objects, model.OriginGenerated)
}

func (t target) validIn(version string) []*unstructured.Unstructured {
	return slices.DeleteFunc(slices.Clone(t.valid), func(o *unstructured.Unstructured) bool { return o.GroupVersionKind().Version != version })
}

// read returns a version's table, then removes the objects that were seeded for that version alone: all
// versions of a CRD share one prefix in etcd, so the next would list them.
func (s seeder) read(ctx context.Context, t target, q observe.Query, own []seeded, failed failureHandler) (Observation, error) {
	var result Observation
	served, err := s.client.Table(ctx, q)
	if err == nil {
		result.Readings = []tables.Reading{s.seededReading(t, q.Version, served, own)}
	} else if result, err = failed(ctx, t, q.Version, err); err != nil {
		return result, err
	}
	if q.Version == t.Versions[len(t.Versions)-1] {
		return result, nil
	}
	var keys []string
	for _, o := range own {
		keys = append(keys, o.key)
	}
	return result, s.store.Remove(ctx, keys)
}

// seededReading is the target's tableReading, with what only the seeder knows of the rows.
func (s seeder) seededReading(t target, version string, served *observe.Served, own []seeded) tables.Reading {
	r := t.tableReading(version, served, slices.Concat(t.stored, own))
	nothingWasStored := t.mayBeAggregated() && t.ReadOnly && len(t.stored) == 0
	// Columns with no rows are what an empty store gives.
	looksLikeEmptyStore := len(served.Rows) == 0 && len(served.Columns) > 0
	r.Table.Unstored = nothingWasStored && !looksLikeEmptyStore
	r.Seeded = !t.Virtual() && !r.Table.Unstored
	for i, row := range served.Rows {
		// Two resources can share storage, as the event APIs do, and then show each other's fixtures.
		if r.Table.Rows[i].Origin == model.OriginServer && s.store.Wrote(t.served(), row.Object) {
			r.Table.Rows[i].Origin = model.OriginFixture
		}
	}
	return r
}

func (s seeder) pingEtcd(ctx context.Context) error {
	if err := s.store.Ping(ctx); err != nil {
		return fmt.Errorf("etcd does not answer: %w", err)
	}
	return nil
}
