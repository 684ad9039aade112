package flow

import (
	"go/ast"
	"go/types"
	"slices"
)

// locator calls back with each cell that something may stand for.
type locator func(visit func(*cell))

func just(c *cell) locator { return func(visit func(*cell)) { visit(c) } }

// places calls back with each cell that an expression may name. One that names none has the cell of its value.
func (in *instance) places(e ast.Expr, visit func(*cell)) {
	switch e := ast.Unparen(e).(type) {
	case *ast.SelectorExpr:
		if in.importedBy(e) == nil {
			static := in.typeOf(e.X)
			in.places(e.X, func(whole *cell) { in.member(whole, static, e.Sel.Name, in.f.file.Package.Types, visit) })
			return
		}
	case *ast.StarExpr:
		in.pointees(in.value(e.X), visit)
		return
	case *ast.IndexExpr:
		in.places(e.X, func(container *cell) { in.parts(container, elementKey, visit) })
		return
	}
	visit(in.value(e))
}

// parts calls back with the elements or the keys of a list, a map or a channel.
func (s *solver) parts(container *cell, key string, visit func(*cell)) {
	if isOpaque(container.typ) && !container.isBacking {
		visit(s.child(container, key))
	}
	s.pointees(container, func(backing *cell) {
		if part := s.child(backing, key); part != nil && backing != container {
			visit(part)
		}
	})
}

// member calls back with each cell that a field of a struct, or of what a pointer points to, may be.
// The type that the source gives the struct stands in where the cell's own is not known.
func (s *solver) member(whole *cell, static types.Type, name string, from *types.Package, visit func(*cell)) {
	if isOpaque(whole.typ) && isPointer(static) {
		typed := s.newCell(static)
		s.assign(typed, whole)
		whole = typed
	}
	if !isPointer(whole.typ) {
		s.fieldOf(whole, name, from, visit)
	} else if s.versionOf(elemType(whole.typ)) != nil {
		s.standInIfLost(whole)
	}
	if isPointer(whole.typ) || isOpaque(whole.typ) {
		s.pointees(whole, func(target *cell) {
			if target != whole {
				s.fieldOf(target, name, from, visit)
			}
		})
	}
}

// standInIfLost gives an object to a pointer that is used, though no object is seen to reach it. What is written there
// then still counts for the kind.
func (s *solver) standInIfLost(pointer *cell) {
	if !pointer.setMark(standInMark) {
		return
	}
	s.ifEmpty(pointer, func() {
		if !pointer.onlyGetsOtherKinds() {
			s.assign(pointer, s.sourceCell(pointer.typ, &source{how: outside, at: &step{}}))
		}
	})
}

// onlyGetsOtherKinds holds for an empty pointer that a type assertion has kept objects from, a few assignments back.
func (c *cell) onlyGetsOtherKinds() bool {
	const mostCells = 32
	near := []*cell{c}
	for i := 0; i < min(len(near), mostCells); i++ {
		for _, e := range near[i].inputs[:min(len(near[i].inputs), mostCells)] {
			if len(e.from.refs) > 0 {
				return true
			}
			near = append(near, e.from)
		}
	}
	return false
}

func (s *solver) fieldOf(whole *cell, name string, from *types.Package, visit func(*cell)) {
	switch {
	case whole.isBacking:
		return
	case isOpaque(whole.typ) && isEmbedded(whole.typ, name):
		visit(whole)
		return
	case isOpaque(whole.typ):
		visit(s.child(whole, name))
		return
	}
	found := s.lookUp(whole.typ, name, from)
	if _, isField := found.object.(*types.Var); isField {
		s.follow(just(whole), found.path)(visit)
	} else if found.object == nil && len(found.opaque) > 0 {
		s.follow(just(whole), found.opaque[0].path)(func(embedded *cell) { s.member(embedded, nil, name, from, visit) })
	}
}

// follow leads from structs along fields, through the pointers on the way.
func (s *solver) follow(start locator, path []string) locator {
	if len(path) == 0 {
		return start
	}
	return s.follow(func(visit func(*cell)) {
		enter := func(whole *cell) {
			if part := s.child(whole, path[0]); part != nil {
				visit(part)
			}
		}
		start(func(whole *cell) {
			if !isPointer(whole.typ) {
				enter(whole)
			}
			if isPointer(whole.typ) || whole.typ == nil {
				s.pointees(whole, enter)
			}
		})
	}, path[1:])
}

// lookup is what a name stands for in a type.
type lookup struct {
	object types.Object
	// path leads through the embedded fields. For a field it ends with that field.
	path []string
	// owner is the type at the end of the embedded fields.
	owner types.Type
	// opaque are the embedded types that may have a name that was not found.
	opaque []lookup
}

type lookupKey struct {
	typ  types.Type
	name string
	from *types.Package
}

func (s *solver) lookUp(typ types.Type, name string, from *types.Package) lookup {
	key := lookupKey{typ, name, from}
	if known, ok := s.lookups[key]; ok {
		return known
	}
	object, indices, _ := types.LookupFieldOrMethod(typ, true, from, name)
	found := lookup{object: object, owner: typ}
	if _, isMethod := object.(*types.Func); isMethod {
		indices = indices[:len(indices)-1]
	}
	for i := 0; object != nil && i < len(indices); i++ {
		field := pointeeType(found.owner).Underlying().(*types.Struct).Field(indices[i])
		found.path = append(found.path, field.Name())
		found.owner = known(field.Type())
	}
	if object == nil {
		found.opaque = opaqueIn(typ, nil)
	}
	s.lookups[key] = found
	return found
}

func pointeeType(t types.Type) types.Type {
	if isPointer(t) {
		return elemType(t)
	}
	return t
}

// opaqueIn returns the opaque types that a struct embeds, directly or not.
func opaqueIn(typ types.Type, path []string) []lookup {
	const mostEmbedding = 5
	if !isStruct(pointeeType(typ)) || len(path) > mostEmbedding {
		return nil
	}
	var all []lookup
	for field := range pointeeType(typ).Underlying().(*types.Struct).Fields() {
		inner := append(slices.Clip(path), field.Name())
		embedded := known(field.Type())
		switch {
		case !field.Embedded():
		case isOpaque(pointeeType(embedded)):
			all = append(all, lookup{path: inner, owner: embedded})
		default:
			all = append(all, opaqueIn(embedded, inner)...)
		}
	}
	return all
}

// mayImplement goes by the names of the methods, since their signatures are seldom known in full.
func (s *solver) mayImplement(typ, wanted types.Type) bool {
	methods, ok := wanted.Underlying().(*types.Interface)
	if !ok || isOpaque(pointeeType(typ)) {
		return true
	}
	for method := range methods.Methods() {
		if found := s.lookUp(typ, method.Name(), method.Pkg()); found.object == nil && len(found.opaque) == 0 {
			return false
		}
	}
	return true
}
