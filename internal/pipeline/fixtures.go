package pipeline

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/version"

	"github.com/colvet/colvet/internal/judge/rules"
	"github.com/colvet/colvet/internal/model"
)

// assignFixtures hands each fixture to the targets of its kind, and counts those that none takes.
func (r *run) assignFixtures(targets []*target) error {
	byKind := map[string][]*target{}
	for _, t := range targets {
		byKind[t.Kind] = append(byKind[t.Kind], t)
	}
	left, total := map[string]bool{}, 0
	for _, f := range r.fixtures {
		kind, taken := f.GroupVersionKind(), false
		for _, t := range byKind[kind.Kind] {
			// Several built-in kinds began in the extensions group, which is gone.
			if kind.Group != t.Group && (kind.Group != "extensions" || !t.BuiltIn) {
				continue
			}
			if taken = true; kind.Group == t.Group && slices.Contains(t.Versions, kind.Version) {
				t.fixtures = append(t.fixtures, f)
			} else if len(t.Versions) > 0 && !servedByCopy(byKind[kind.Kind], t, kind.Version) {
				t.rejected = append(t.rejected, rules.Rejected{
					Resource: t.String(), Version: kind.Version, Name: f.GetName(), Pos: f.At("apiVersion"),
					Why: fmt.Sprintf("%s is not served; the served versions are %s", f.GetAPIVersion(), strings.Join(t.Versions, ", ")),
					Fix: "use apiVersion: " + t.WithVersion(newest(t.Versions)).GroupVersion().String(),
				})
			}
		}
		if !taken {
			left[kind.GroupKind().String()] = true
			total++
		}
	}
	if total > 0 {
		r.note(fmt.Sprintf("left %s of kinds that this run does not serve: %s", model.Count(total, "fixture"), model.Some(slices.Sorted(maps.Keys(left)), 8)))
	}
	if !r.Builtins || !r.owned() {
		return nil
	}
	for _, t := range targets {
		if t.BuiltIn {
			bundled, err := bundledFixtures(t.Resource, r.report.Kubernetes)
			if err != nil {
				return err
			}
			t.fixtures = append(t.fixtures, bundled...)
		}
	}
	return nil
}

// servedByCopy reports whether another copy of the CRD serves the version. The copy is at fault then, not the fixture.
func servedByCopy(sameKind []*target, t *target, version string) bool {
	return t.definition != nil && slices.ContainsFunc(sameKind, func(other *target) bool {
		return other.GroupResource == t.GroupResource && slices.Contains(other.Versions, version)
	})
}

func newest(versions []string) string {
	return slices.MaxFunc(versions, version.CompareKubeAwareVersionStrings)
}
