package server

import (
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/version"

	"github.com/colvet/colvet/internal/input/fixture"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/tables"
	"github.com/colvet/colvet/internal/sys/spell"
)

// withFixtures hands each fixture to the targets of its kind. The observation accounts for those that none takes.
func withFixtures(all []target, fixtures []fixture.Object) ([]target, Observation) {
	all = slices.Clone(all)
	byKind := map[string][]*target{}
	for i := range all {
		byKind[all[i].Kind] = append(byKind[all[i].Kind], &all[i])
	}
	var unused []fixture.Object
	for _, f := range fixtures {
		if !handOut(f, byKind[f.GetKind()]) {
			unused = append(unused, f)
		}
	}
	return all, accountFor(unused, all)
}

// handOut gives a fixture to those targets of its kind that are in its group, and reports whether there is one.
func handOut(f fixture.Object, sameKind []*target) (taken bool) {
	kind := f.GroupVersionKind()
	for _, t := range sameKind {
		// Several built-in kinds began in the extensions group, which is gone.
		isFormerGroup := kind.Group == "extensions" && t.BuiltIn
		if kind.Group != t.Group && !isFormerGroup {
			continue
		}
		taken = true
		if kind.Group == t.Group && slices.Contains(t.Versions, kind.Version) {
			t.fixtures = append(t.fixtures, f)
		} else if len(t.Versions) > 0 && !servedByCopy(sameKind, t, kind.Version) {
			newest := slices.MaxFunc(t.Versions, version.CompareKubeAwareVersionStrings)
			t.rejected = append(t.rejected, tables.Rejected{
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

// accountFor tells a fixture whose type is misspelt from one of a kind that the run simply does not have.
func accountFor(unused []fixture.Object, targets []target) Observation {
	var o Observation
	byKind := map[schema.GroupKind][]fixture.Object{}
	for _, f := range unused {
		byKind[f.GroupVersionKind().GroupKind()] = append(byKind[f.GroupVersionKind().GroupKind()], f)
	}
	var kinds []string
	total := 0
	for kind, fixtures := range byKind {
		if i := slices.IndexFunc(targets, func(t target) bool { return t.isMiswrittenAs(kind) }); i >= 0 {
			targets[i].rejectKind(fixtures)
		} else if i := slices.IndexFunc(targets, func(t target) bool { return t.resembles(kind) }); i >= 0 {
			for _, f := range fixtures {
				why := f.At("kind").Errorf("not used as a fixture: this run does not serve %s; did you mean %s.%s?", kind, targets[i].Kind,
					targets[i].Group)
				o.Skipped = append(o.Skipped, model.InputSkip(f.At("").File, model.NotServed, why))
			}
		} else {
			kinds = append(kinds, kind.String())
			total += len(fixtures)
		}
	}
	if total > 0 {
		slices.Sort(kinds)
		o.Notes = []model.Note{model.Detail(fmt.Sprintf("ignored %s of other kinds: %s", model.Count(total, "fixture"), model.Some(kinds, 8)))}
	}
	return o
}

// isMiswrittenAs holds for the kind in another case, and for the plural. No other kind of the group can have those names.
func (t target) isMiswrittenAs(kind schema.GroupKind) bool {
	namesIt := strings.EqualFold(kind.Kind, t.Kind) || strings.EqualFold(kind.Kind, t.Resource.Resource)
	return namesIt && strings.EqualFold(kind.Group, t.Group)
}

// resembles holds for a likely slip, which could also be a kind that is defined elsewhere.
func (t target) resembles(kind schema.GroupKind) bool {
	misspellsKind := kind.Group == t.Group && spell.IsSlip(kind.Kind, t.Kind)
	misspellsGroup := kind.Kind == t.Kind && spell.IsSlip(kind.Group, t.Group)
	return misspellsKind || misspellsGroup
}

func (t *target) rejectKind(fixtures []fixture.Object) {
	for _, f := range fixtures {
		version := f.GroupVersionKind().Version
		t.rejected = append(t.rejected, tables.Rejected{
			Resource: t.String(), Version: version, Name: f.GetName(), Pos: f.At("kind"),
			Why: fmt.Sprintf("%s has no kind %q", f.GetAPIVersion(), f.GetKind()),
			Fix: fmt.Sprintf("use kind: %s, with apiVersion: %s", t.Kind, t.WithVersion(version).GroupVersion()),
		})
	}
}
