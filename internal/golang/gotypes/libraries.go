package gotypes

import (
	"bytes"
	"go/types"
	"slices"
	"strings"
)

// lookIntoLibraries fills in the types of other modules that a kind's columns lead into. Left open they hide a dead path,
// and reading them all would take longer than the rest of the API.
func (p *Program) lookIntoLibraries(t *Type) {
	paths := strings.Join(t.markerPaths(), " ")
	seen := map[*Shape]bool{}
	var visit func(s *Shape, depth int)
	visit = func(s *Shape, depth int) {
		if seen[s] {
			return
		}
		seen[s] = true
		if s.form == foreignForm {
			p.lookInto(s, t.Package)
		}
		if s.elem != nil {
			visit(s.elem, depth)
		}
		for _, field := range s.fields {
			isOwnMetadata := depth == 0 && field.JSONName == "metadata"
			if field.IsInline || field.isInlineInSchema {
				visit(field.Shape, depth)
			} else if !isOwnMetadata && strings.Contains(paths, "."+field.JSONName) {
				visit(field.Shape, depth+1)
			}
		}
	}
	visit(t.Shape, 0)
}

func (p *Program) lookInto(s *Shape, importer *Package) {
	if _, isKnown := ofAPIMachinery(s); isKnown || s.importPath == "" {
		return
	}
	if s.importPath == metaV1 && s.Name == "ObjectMeta" {
		s.isEmptied = !p.mayKeepEmbeddedMeta()
		return
	}
	if vendored := p.readApart(importer, s.importPath); vendored != nil {
		if name, ok := vendored.Types.Scope().Lookup(s.Name).(*types.TypeName); ok {
			*s = *p.shapeOf(name.Type())
		}
	}
}

// mayKeepEmbeddedMeta reports whether controller-gen may be told to give a nested ObjectMeta its fields. Any file could tell it so.
func (t *Tree) mayKeepEmbeddedMeta() bool {
	t.findEmbeddedMeta.Do(func() {
		t.keepsEmbeddedMeta = len(t.allFiles) == 0 || slices.ContainsFunc(t.allFiles, func(name string) bool {
			// The first letter is left out so that GenerateEmbeddedObjectMeta, as Go code spells the option, is found too.
			return bytes.Contains(readSmall(name), []byte("enerateEmbeddedObjectMeta"))
		})
	})
	return t.keepsEmbeddedMeta
}
