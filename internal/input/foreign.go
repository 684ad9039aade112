package input

import (
	"github.com/colvet/colvet/internal/input/discovery"
	"github.com/colvet/colvet/internal/schema/crd"
)

// ForeignTest returns a function that reports whether a CRD may be a copy of another project's. Only a project with
// controllers in Go gives evidence of that. A CRD file may be a copy if its kind has no Go type, or its domain no controller.
// A Go type with no CRD file may be one if its group has no controller.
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
		hasGoType := p.Controller.For(kindOf(d)) != nil
		return !hasGoType || !domains[discovery.DomainOf(d.Group)]
	}
}
