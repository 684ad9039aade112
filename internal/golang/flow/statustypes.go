package flow

import (
	"go/types"
	"strings"
)

func (s *solver) addStatusOf(object types.Type, depth int) {
	for _, f := range s.fieldsInOrder(object) {
		if f.IsInline && depth < maxDepth {
			s.addStatusOf(pointeeType(known(f.Type())), depth+1)
		} else if f.JSONName == "status" {
			s.addStatusField(f)
		}
	}
}

func (s *solver) addStatusField(f *field) {
	s.statusFields[f.Origin()] = true
	if f.namesType() {
		put(&s.typeFields, f.Origin(), true)
	}
	s.arm(f.Var)
	s.armFor(&cell{typ: known(f.Type())})
	if s.isBulkField(f) {
		return
	}
	// Another module's struct, such as a reference to a Secret, is in many places that are no status.
	held := namedOf(innermost(known(f.Type())))
	isTelling := held != nil && !isScalar(held) && s.isReadOrCondition(held)
	isAnonymous := held == nil && isStruct(innermost(known(f.Type())))
	for t, i := known(f.Type()), 0; t != nil && i < maxDepth; t, i = elemType(t), i+1 {
		// An item may be written through its address before anything asks for one.
		s.armFor(&cell{typ: t})
		if isTelling || isAnonymous {
			s.statusTypes.Set(t, true)
		}
		for _, inner := range s.fieldsInOrder(t) {
			if !s.isStatusField(inner) && inner.isVisible() {
				s.addStatusField(inner)
			}
		}
	}
}

// isReadOrCondition holds for a type whose source is at hand, and for any that is named as a condition.
func (s *solver) isReadOrCondition(t *types.Named) bool {
	return s.program.SourceOf(t.Obj().Pkg()) != nil || strings.Contains(t.Obj().Name(), "Condition")
}

// isBulkField holds for a large part of a spec that a status keeps a copy of. Following it would mean following most of the
// controller, and no column is likely to read it.
func (s *solver) isBulkField(f *field) bool {
	const mostFields = 60
	held := innermost(known(f.Type()))
	if !isStruct(held) || f.JSONName == "status" {
		return false
	}
	if known, ok := s.bulk[held]; ok {
		return known
	}
	fields := 0
	for part := range s.structsIn(held) {
		fields += len(s.fieldsOf(part))
	}
	isSpecOrObject := s.specTypes[held] || s.fieldsOf(held)["ObjectMeta"] != nil
	put(&s.bulk, held, fields > mostFields && isSpecOrObject)
	return s.bulk[held]
}

// structsIn returns the struct that a type holds, and all that lie within it.
func (s *solver) structsIn(t types.Type) map[types.Type]bool {
	all := map[types.Type]bool{}
	for queue := []types.Type{innermost(t)}; len(queue) > 0; queue = queue[1:] {
		if isStruct(queue[0]) && !all[queue[0]] {
			all[queue[0]] = true
			for _, f := range s.fieldsOf(queue[0]) {
				queue = append(queue, innermost(known(f.Type())))
			}
		}
	}
	return all
}

func (s *solver) fieldsInOrder(t types.Type) []*field {
	var all []*field
	if isStruct(t) {
		for v := range t.Underlying().(*types.Struct).Fields() {
			all = append(all, s.fieldsOf(t)[v.Name()])
		}
	}
	return all
}

func (s *solver) isStatusType(t types.Type) bool { return t != nil && s.statusTypes.At(t) != nil }

func (s *solver) isStatusField(f *field) bool { return f != nil && s.statusFields[f.Origin()] }
