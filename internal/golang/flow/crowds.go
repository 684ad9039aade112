package flow

import (
	"go/token"
	"go/types"
	"strings"
)

// A cell with many refs would make each use of it costly. Past a few, a target is merged with the others of its sort,
// so that whatever is written to one is in all. That loses no trail, but may join trails that are apart.
const (
	maxRefs = 6
	// A part of a status costs more by being merged, and most if it may be any kind's.
	maxPartRefs       = 16
	maxSharedPartRefs = 64
	// maxFunctions is the most closures and types that a cell follows. Any more are lost.
	maxFunctions = 2000
)

// crowdKey is what the targets that are merged have in common.
type crowdKey struct {
	how       refKind
	isBacking bool
	isLoose   bool
	object    *version
	path      string
	anchor    *kind
	// These are of a value from outside.
	source sourceKind
	from   callee
	pos    token.Pos
}

// crowd returns the one cell for a key and a type, and whether it is new.
func (s *solver) crowd(key crowdKey, typ types.Type) (_ *cell, isNew bool) {
	if typ == nil {
		typ = types.Typ[types.Invalid]
	}
	byKey, _ := s.crowds.At(typ).(map[crowdKey]*cell)
	if byKey == nil {
		byKey = map[crowdKey]*cell{}
		s.crowds.Set(typ, byKey)
	}
	isNew = byKey[key] == nil
	if isNew {
		byKey[key] = s.newCell(known(typ))
		byKey[key].marks = crowdMark
	}
	return byKey[key], isNew
}

// isCrowded reports whether a ref is to be merged with the others of its sort before the cell gets it.
func (s *solver) isCrowded(c *cell, r ref) bool {
	switch {
	case len(c.refs) < maxRefs:
		return false
	case r.to == nil || r.how == closure || r.how == carried:
		// These are never merged.
		return false
	case r.to.marks&crowdMark != 0:
		// It is merged already.
		return false
	case r.how == boxed && isText(r.typ):
		// It may be the type of a condition.
		return false
	case r.how == unknown || r.to.object != nil:
		return true
	}
	held := innermost(r.typ)
	mayBeConditionTypes := isSlice(r.typ) && isText(held)
	isPart := held == nil || mayBeConditionTypes || s.isStatusType(held)
	switch {
	case isPart && r.to.anchor == nil:
		return len(c.refs) >= maxSharedPartRefs
	case isPart || r.to.anchor != nil:
		return len(c.refs) >= maxPartRefs
	}
	return true
}

// merged returns the ref that stands for another in a crowded cell.
func (s *solver) merged(r ref) ref {
	target := r.to
	if r.how == unknown {
		r.to = s.sharedSource(target.typ, target.source)
		return r
	}
	if target.crowd != nil {
		r.to = target.crowd
		return r
	}
	isInStatusOfObject := target.object != nil && strings.HasPrefix(pathOf(target), ".status")
	isInStatus := isInStatusOfObject || s.isStatusField(target.field)
	if !isInStatus && !s.isWorthMerging(target) {
		// Merged, the strings of a whole program would meet.
		s.taint(target, s.tooMany)
		target.crowd = s.sharedCell(crowdKey{source: outside, isBacking: target.isBacking}, target.typ, s.tooMany)
	} else {
		key := crowdKey{isBacking: target.isBacking, object: target.object}
		if target.object == nil {
			key.anchor = target.anchor
		} else if isInStatus {
			key.path = pathOf(target)
		}
		all, isNew := s.crowd(key, target.typ)
		if isNew {
			all.isBacking = target.isBacking
			all.object = target.object
			all.depth = target.depth
			all.like = target
			all.anchor = key.anchor
		}
		target.crowd = all
		s.noteObjectAround(target)
		isMixed := target.object == nil && target.anchor == nil
		s.connect(all, edge{from: target, isInherited: true, isMixed: isMixed})
		s.connect(target, edge{from: all, isInherited: true, isMixed: isMixed})
	}
	r.to = target.crowd
	return r
}

// isWorthMerging holds for a target that may lead to something of the repository's. Of those with no known type, only
// a backing counts.
func (s *solver) isWorthMerging(target *cell) bool {
	isUntyped := target.typ == nil && !target.isBacking
	return !isUntyped && s.mayHoldOurs(target.typ)
}

// mayHoldOurs reports whether a value of the type may lead to an object, a status or a function.
func (s *solver) mayHoldOurs(t types.Type) bool {
	if holds, ok := s.holdsOurs[t]; ok {
		return holds
	}
	holds, seen := false, map[types.Type]bool{}
	for queue := []types.Type{t}; len(queue) > 0 && !holds; queue = queue[1:] {
		held := innermost(queue[0])
		if isReference(queue[0]) && isPointer(elemType(queue[0])) && isScalar(held) {
			// A list of pointers may have one to a field of a status.
			holds = true
		}
		if seen[held] || s.isPlain(queue[0]) {
			continue
		}
		seen[held] = true
		mayBeAnything := held == nil || underlyingIs[*types.Interface](held)
		holds = mayBeAnything || isFunction(held) || s.isObjectOrStatus(held)
		for _, f := range s.fieldsInOrder(held) {
			if s.isOwnType(held) || namedOf(held) == nil {
				queue = append(queue, known(f.Type()))
			}
		}
	}
	put(&s.holdsOurs, t, holds)
	return holds
}

// sharedSource returns the one cell for all the values of a type that come from outside in the same way.
func (s *solver) sharedSource(typ types.Type, o *source) *cell {
	return s.sharedCell(crowdKey{how: unknown, source: o.how, from: o.from}, typ, o)
}

func (s *solver) sharedCell(key crowdKey, typ types.Type, o *source) *cell {
	all, isNew := s.crowd(key, typ)
	if isNew {
		all.isBacking = key.isBacking
		if key.pos.IsValid() {
			all.marks = 0
		} else {
			all.depth = maxForeignDepth
		}
		s.setSource(all, o)
		if key.isLoose {
			s.noteLoose(all)
		}
	}
	return all
}

// overflow gives up on a ref for which a cell has no room.
func (s *solver) overflow(c *cell, r ref) {
	s.loseRef(r, &source{how: lost, at: s.tooMany.at, why: s.tooMany.why})
	if c.setMark(overflowMark) {
		c.keep(s.intern(ref{how: unknown, to: s.sourceCell(nil, s.tooMany)}))
		s.touch(c)
	}
}
