package server

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/version"

	"github.com/colvet/colvet/internal/input/source"
	"github.com/colvet/colvet/internal/model"
)

// withFixtures hands each fixture to the targets of its kind. The observation accounts for those that none takes.
func withFixtures(all []target, fixtures []source.Fixture) ([]target, Observation) {
	all = slices.Clone(all)
	byKind := map[string][]*target{}
	for i := range all {
		byKind[all[i].Kind] = append(byKind[all[i].Kind], &all[i])
	}
	var unused []source.Fixture
	for _, f := range fixtures {
		if !offer(f, byKind[f.GetKind()]) {
			unused = append(unused, f)
		}
	}
	return all, accountFor(unused)
}

// offer gives a fixture to those targets of its kind that are in its group, and reports whether there is one.
func offer(f source.Fixture, sameKind []*target) (taken bool) {
	kind := f.GroupVersionKind()
	for _, t := range sameKind {
		// Several built-in kinds began in the extensions group, which is gone.
		if kind.Group != t.Group && (kind.Group != "extensions" || !t.BuiltIn) {
			continue
		}
		taken = true
		if kind.Group == t.Group && slices.Contains(t.Versions, kind.Version) {
			t.fixtures = append(t.fixtures, f)
		} else if len(t.Versions) > 0 && !servedByCopy(sameKind, t, kind.Version) {
			newest := slices.MaxFunc(t.Versions, version.CompareKubeAwareVersionStrings)
			t.rejected = append(t.rejected, Rejected{
				Resource: t.String(), Version: kind.Version, Name: f.GetName(), Pos: f.At("apiVersion"),
				Why: fmt.Sprintf("%s is not served; the served versions are %s", f.GetAPIVersion(), strings.Join(t.Versions, ", ")),
				Fix: "use apiVersion: " + t.WithVersion(newest).GroupVersion().String(),
			})
		}
	}
	return taken
}

// servedByCopy reports whether another copy of the CRD serves the version. The copy is at fault then, not the fixture.
func servedByCopy(sameKind []*target, t *target, version string) bool {
	return t.definition != nil && slices.ContainsFunc(sameKind, func(other *target) bool {
		return other.GroupResource == t.GroupResource && slices.Contains(other.Versions, version)
	})
}

func accountFor(unused []source.Fixture) Observation {
	if len(unused) == 0 {
		return Observation{}
	}
	kinds := map[string]bool{}
	for _, f := range unused {
		kinds[f.GroupVersionKind().GroupKind().String()] = true
	}
	return Observation{Notes: []string{fmt.Sprintf("left %s of kinds that this run does not serve: %s",
		model.Count(len(unused), "fixture"), model.Some(slices.Sorted(maps.Keys(kinds)), 8))}}
}
