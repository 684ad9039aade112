package pipeline

import (
	"context"
	"fmt"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/colvet/colvet/internal/judge/rules"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/colpath"
	"github.com/colvet/colvet/internal/schema/crd"
	"github.com/colvet/colvet/internal/schema/generate"
	"github.com/colvet/colvet/internal/server/seed"
)

// planted is an object in etcd.
type planted struct {
	object *unstructured.Unstructured
	origin model.Origin
	key    string
}

func (rd *reading) version(name string) *crd.Version {
	if rd.crd == nil {
		return nil
	}
	return rd.crd.Version(name)
}

// validFixtures completes the target's fixtures, and sets aside those that a server would refuse.
func (r *run) validFixtures(ctx context.Context, rd *reading) ([]*unstructured.Unstructured, error) {
	var valid []*unstructured.Unstructured
	for _, f := range rd.fixtures {
		version := f.GroupVersionKind().Version
		v := rd.version(version)
		object := seed.Complete(f.Unstructured, rd.Namespaced, generate.CreationTime(v, r.now))
		var problems []crd.Problem
		var err error
		if v != nil {
			problems = v.Validate(ctx, object.Object)
		} else if problems, err = r.client.Validate(ctx, rd.Resource, object); err != nil {
			return nil, fmt.Errorf("validating %s: %w", f.At("").Where(), err)
		}
		if len(problems) == 0 {
			valid = append(valid, object)
			continue
		}
		rd.rejected = append(rd.rejected, rules.Rejected{
			Resource: rd.String(), Version: version, Name: object.GetName(), Pos: f.At(problems[0].Field),
			Why: crd.Summarize(problems), Fix: fixtureFix(v, problems[0]),
		})
	}
	return valid, nil
}

func fixtureFix(v *crd.Version, p crd.Problem) string {
	switch {
	case strings.HasPrefix(p.Message, "unknown field"):
		if v != nil {
			if path := colpath.Follow("."+p.Field, v.Root).Repair("string"); path != "" {
				return fmt.Sprintf("remove %s, or use %s", p.Field, path[1:])
			}
		}
		return "remove " + p.Field
	case v != nil:
		return "correct the object; colvet fixture --resource " + v.Definition.Name + " prints a valid one"
	}
	return "correct the object"
}

func (r *run) plant(ctx context.Context, rd *reading, objects []*unstructured.Unstructured, origin model.Origin) ([]planted, error) {
	var all []planted
	for _, object := range objects {
		object = object.DeepCopy()
		object.SetAPIVersion(rd.served().WithVersion(object.GroupVersionKind().Version).GroupVersion().String())
		key, err := r.store.Put(ctx, rd.served(), object)
		if err != nil {
			return nil, fmt.Errorf("seeding %s: %w", rd.String(), err)
		}
		all = append(all, planted{object, origin, key})
	}
	return all, nil
}

func (r *run) uproot(ctx context.Context, all []planted) error {
	var keys []string
	for _, p := range all {
		keys = append(keys, p.key)
	}
	return r.store.Remove(ctx, keys)
}
