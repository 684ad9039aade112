package suggest

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/version"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/crd"
)

// inherited returns the columns of the kind's newest version that has any, as far as they work in this one.
func inherited(in Input) []Column {
	newer := slices.DeleteFunc(slices.Clone(in.Version.Definition.Versions), func(v *crd.Version) bool {
		return version.CompareKubeAwareVersionStrings(v.Name, in.Version.Name) <= 0 || !slices.ContainsFunc(v.Columns, crd.Column.IsOfSubstance)
	})
	if len(newer) == 0 {
		return nil
	}
	newest := slices.MaxFunc(newer, func(a, b *crd.Version) int { return version.CompareKubeAwareVersionStrings(a.Name, b.Name) })
	var columns []Column
	hasSubstance := false
	for _, c := range newest.Columns {
		if in.whoFills(c.Spec).Who != model.ByNobody && !in.isBlankInSamples(c.Spec) && !hasName(slices.Concat(in.Version.Specs(), Specs(columns)), c.Name) {
			columns = append(columns, Column{c.Spec, newest.Name + " has it", in.isProved(c.Spec), true})
			hasSubstance = hasSubstance || c.IsOfSubstance()
		}
	}
	if !hasSubstance {
		return nil
	}
	return columns
}

// Customary returns, by API group, the status columns that half of the kinds with columns share. A spec is
// each kind's own.
func Customary(definitions []*crd.Definition) map[string][]crd.Spec {
	type place struct{ group, name, path string }
	kinds, users := map[string]int{}, map[place]int{}
	var latest []*crd.Version
	for _, d := range definitions {
		if i := slices.IndexFunc(d.Versions, func(v *crd.Version) bool { return slices.ContainsFunc(v.Columns, crd.Column.IsOfSubstance) }); i >= 0 {
			kinds[d.Group]++
			latest = append(latest, d.Versions[i])
			for _, c := range d.Versions[i].Columns {
				users[place{d.Group, c.Name, c.Path.Canonical()}]++
			}
		}
	}
	byGroup := map[string][]crd.Spec{}
	for _, v := range latest {
		for _, c := range v.Columns {
			group := v.Definition.Group
			n := users[place{group, c.Name, c.Path.Canonical()}]
			if n > 1 && 2*n >= kinds[group] && c.IsOfSubstance() && strings.HasPrefix(c.JSONPath, ".status.") && !hasName(byGroup[group], c.Name) {
				byGroup[group] = append(byGroup[group], crd.Spec{Name: c.Name, Type: c.Type, JSONPath: c.JSONPath})
			}
		}
	}
	return byGroup
}

func customary(in Input) []candidate {
	var found []candidate
	for i, spec := range in.Customary {
		r := custom
		if condition, ok := in.Version.Declare([]crd.Spec{spec})[0].Path.Condition(); ok && condition.Leaf == ".status" {
			r = readiness
		}
		found = append(found, candidate{Column{Spec: spec, Reason: "the other kinds of its group have it"}, r, 200 - i, spec.Name})
	}
	return found
}
