package suggest

import (
	"slices"
	"strings"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/crd"
)

// inherited returns the columns of the kind's newest version that has any, as far as they work in this one.
func inherited(in Input) []Column {
	versions := in.Version.Definition.NewestFirst()
	i := slices.IndexFunc(versions, func(v *crd.Version) bool { return v.Name == in.Version.Name || v.HasSubstance() })
	if i < 0 || versions[i].Name == in.Version.Name {
		return nil
	}
	newest := versions[i]
	var columns []Column
	hasSubstance := false
	for _, c := range newest.Columns {
		worksHere := in.whoFills(c.Spec).Who != model.ByNobody && !in.isBlankInSamples(c.Spec)
		if worksHere && !hasName(slices.Concat(in.Version.Specs(), Specs(columns)), c.Name) {
			columns = append(columns, Column{Spec: c.Spec, Reason: newest.Name + " has it", Sure: true, IsInherited: true})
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
		if i := slices.IndexFunc(d.Versions, (*crd.Version).HasSubstance); i >= 0 {
			kinds[d.Group]++
			latest = append(latest, d.Versions[i])
			for _, c := range d.Versions[i].Columns {
				users[place{group: d.Group, name: c.Name, path: c.Path.Canonical()}]++
			}
		}
	}
	byGroup := map[string][]crd.Spec{}
	for _, v := range latest {
		for _, c := range v.Columns {
			group := v.Definition.Group
			n := users[place{group: group, name: c.Name, path: c.Path.Canonical()}]
			isShared := n > 1 && 2*n >= kinds[group]
			showsStatus := c.IsOfSubstance() && strings.HasPrefix(c.JSONPath, ".status.")
			if isShared && showsStatus && !hasName(byGroup[group], c.Name) {
				byGroup[group] = append(byGroup[group], crd.Spec{Name: c.Name, Type: c.Type, JSONPath: c.JSONPath})
			}
		}
	}
	return byGroup
}

// isCustomaryHere is false where the controller is in the repository, and is not seen to fill the column for this kind.
func (in Input) isCustomaryHere(spec crd.Spec) bool {
	filled := in.whoFills(spec)
	if filled.Who == model.ByController {
		return true
	}
	return mayFill(filled) && !in.Controller.IsHere()
}
