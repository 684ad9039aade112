package input

import (
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/colvet/colvet/internal/input/discovery"
	"github.com/colvet/colvet/internal/schema/crd"
)

// ForeignTest returns what tells a CRD that may be a copy of another project's. That takes a project with controllers in
// Go, and then a kind that has no Go type, or whose domain has no controller.
func (p *Project) ForeignTest() func(*crd.Definition) bool {
	controlled := map[string]bool{}
	if p.Controller != nil {
		for _, k := range p.Controller.Kinds {
			if k.IsHere() {
				controlled[discovery.DomainOf(k.Versions[0].Kind.Group)] = true
			}
		}
	}
	return func(d *crd.Definition) bool {
		if len(controlled) == 0 || d.Framework != "" {
			return false
		}
		hasGoType := p.Controller.For(schema.GroupKind{Group: d.Group, Kind: d.Names.Kind}) != nil
		return !hasGoType || !controlled[discovery.DomainOf(d.Group)]
	}
}
