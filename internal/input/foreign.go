package input

import (
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/colvet/colvet/internal/input/discovery"
	"github.com/colvet/colvet/internal/schema/crd"
)

// ForeignTest returns what tells a CRD that may be a copy of another project's. That takes a project with controllers in
// Go, and then a kind that has no Go type, or whose domain has no controller. With no CRD file, its group must have one.
func (p *Project) ForeignTest() func(*crd.Definition) bool {
	domains, groups := map[string]bool{}, map[string]bool{}
	if p.Controller != nil {
		for _, k := range p.Controller.Kinds {
			if k.IsHere() {
				group := k.Versions[0].Kind.Group
				groups[group] = true
				domains[discovery.DomainOf(group)] = true
			}
		}
	}
	return func(d *crd.Definition) bool {
		if len(groups) == 0 || d.Framework != "" {
			return false
		}
		if d.FromMarkers {
			return !groups[d.Group]
		}
		hasGoType := p.Controller.For(schema.GroupKind{Group: d.Group, Kind: d.Names.Kind}) != nil
		return !hasGoType || !domains[discovery.DomainOf(d.Group)]
	}
}
