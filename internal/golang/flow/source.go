package flow

import (
	"go/types"
	"strings"
)

// source is where a value begins.
type source struct {
	how sourceKind
	at  *step
	// text is the value of a string constant.
	text string
	// parts are joined to make a text.
	parts []*cell
	// from is the outside function that made the value.
	from callee
	// why tells a user how the trail was lost.
	why string
}

type sourceKind int

// The order matters: hasParts, isForeign and textsOfPart compare these.
const (
	// zero cannot show in a cell.
	zero sourceKind = iota
	// text is a string constant other than "".
	text
	// joined is a text made of parts.
	joined
	// allocated is a pointer, a list, a map or a literal. Its parts have their own sources.
	allocated
	// computed can show, as can any part of it.
	computed
	// stored is what the server has.
	stored
	// outside is what an outside function returned, or gave to a callback.
	outside
	// argument is what a function that nothing here calls may be given.
	argument
	// lost is whatever a function that is not understood has made of a value.
	lost
)

// hasParts reports whether the value's fields and elements come from the same source.
func (o *source) hasParts() bool { return o != nil && o.how >= computed }

// isForeign reports whether nothing is known of the value.
func (o *source) isForeign() bool { return o != nil && o.how >= outside }

// mayBeOurs reports whether a value from outside may be of one of the repository's types though it has none here. A library
// returns those only from its generic functions. Kubernetes' clients have none, and one that is not known has lost the kind.
func (o *source) mayBeOurs() bool {
	if !o.isForeign() || o.how == lost {
		return false
	}
	if o.from.library == "" {
		return true
	}
	return rowOf(o.from).isKnown && !strings.HasPrefix(o.from.library, "k8s.io/")
}

func (s *solver) sourceCell(typ types.Type, o *source) *cell {
	c := s.newCell(typ)
	s.setSource(c, o)
	return c
}

func (s *solver) setSource(c *cell, o *source) {
	v := s.versionOf(c.typ)
	if v == nil || !o.isForeign() || o.how == lost {
		c.source = o
		return
	}
	// Wherever an object of a kind comes from, it holds what the server has.
	s.connect(c, edge{from: v.server, copying: deep})
	if o.how == argument && !s.hasMain {
		s.connect(v.given, edge{from: c, copying: deep})
	}
}

func (s *solver) inheritSource(part *cell) {
	o := part.parent.source
	// Outside code cannot set a field that is not exported.
	isUnexported := part.field != nil && !part.field.Exported()
	isOutOfReach := o != nil && o.how == lost && isUnexported
	if !o.hasParts() || isOutOfReach {
		return
	}
	s.setSource(part, o)
	if part.key == "Status" && s.mayBeUntypedObject(part.parent) {
		s.assign(s.untypedStatus, part)
	}
}

// mayBeUntypedObject holds for a value from outside, of no known type, that may be an object of one of the kinds.
func (s *solver) mayBeUntypedObject(c *cell) bool {
	if c.typ != nil || c.marks&crowdMark != 0 {
		return false
	}
	return c.source.mayBeOurs() && !s.liesInForeignValue(c)
}

// isUnfollowed holds for errors, contexts and documents, which pass through most functions. What is taken out of
// one comes from outside.
func (s *solver) isUnfollowed(c *cell) bool {
	if c.isBacking || c.object != nil {
		return false
	}
	isPlainInterface := underlyingIs[*types.Interface](c.typ) && s.isPlain(c.typ)
	return isPlainInterface || isDocument(c.typ)
}

// open gives a value that was not made here something to refer to.
func (s *solver) open(c *cell) {
	switch {
	case s.isUnfollowed(c) && isDocument(c.typ):
		s.addRef(c, pointerTo(s.sharedCell(crowdKey{source: outside, isBacking: true}, c.typ, &source{how: outside})))
	case s.isUnfollowed(c):
		s.addRef(c, ref{how: unknown, to: s.sharedSource(c.typ, &source{how: outside}), typ: c.typ})
	case !c.source.hasParts() || c.isBacking || c.depth > maxDepth:
	case isReference(c.typ):
		s.addRef(c, pointerTo(s.targetOf(c)))
	case !c.source.isForeign():
	case !isOpen(c.typ) && !isFunction(c.typ):
	case c.depth > maxForeignDepth && c.object == nil:
		s.addRef(c, ref{how: unknown, to: s.sharedSource(c.typ, c.source), typ: c.typ})
	default:
		s.addRef(c, ref{how: unknown, to: c, typ: c.typ})
	}
}

// targetOf makes up what a pointer, a list or a map from elsewhere refers to.
func (s *solver) targetOf(c *cell) *cell {
	elem := elemType(c.typ)
	if c.source.isForeign() && c.object == nil && s.versionOf(innermost(elem)) == nil {
		// One cell stands for every reconciler of a type that came from elsewhere, so that what one method keeps there, another finds.
		isOwnStruct := isPointer(c.typ) && isStruct(elem) && s.isOwnType(elem)
		isHelper := isOwnStruct && !s.isStatusType(elem) && c.source.how != lost
		switch {
		case isHelper:
			return s.sharedCell(crowdKey{source: argument}, elem, &source{how: argument, at: c.source.at})
		case c.depth >= maxForeignDepth && isPointer(c.typ):
			return s.sharedCell(crowdKey{source: c.source.how, isLoose: !s.liesInForeignValue(c)}, elem, c.source)
		case c.depth >= maxForeignDepth:
			return s.sharedCell(crowdKey{source: c.source.how, isLoose: !s.liesInForeignValue(c), isBacking: true}, c.typ, c.source)
		}
	}
	if c.object != nil && isPointer(c.typ) && s.versionOf(elem) != nil {
		// An object that holds another of its kind would unfold for ever.
		return s.sharedCell(crowdKey{source: outside}, elem, &source{how: outside})
	}
	target := s.ownOf(c)
	s.setSource(target, c.source)
	if c.source.isForeign() && c.object == nil && !s.liesInForeignValue(c) {
		s.noteLoose(target)
	}
	return target
}

// liesInForeignValue reports whether a cell is part of another module's struct, such as a Pod, and so of no status here.
func (s *solver) liesInForeignValue(c *cell) bool {
	for ; c != nil; c = c.above() {
		isSharedPart := c.marks&crowdMark != 0 && c.typ == nil
		isField := c.parent != nil && !c.parent.isBacking
		isForeignField := isField && !s.isOwnType(c.parent.typ)
		if isSharedPart || isForeignField {
			return true
		}
	}
	return false
}

// above returns the cell that this one is part of or belongs to, or nil.
func (c *cell) above() *cell {
	if c.parent != nil {
		return c.parent
	}
	return c.holder
}

// views are the types that a value from outside was found to have.
type views struct {
	cells    []*cell
	watchers []func(*cell)
}

func (s *solver) viewsOf(c *cell) *views {
	if s.views[c] == nil {
		s.views[c] = &views{}
	}
	return s.views[c]
}

// viewAs returns a value from outside as one of a type.
func (s *solver) viewAs(c *cell, typ types.Type) *cell {
	all := s.viewsOf(c)
	for _, view := range all.cells {
		if types.Identical(view.typ, typ) {
			return view
		}
	}
	view := s.newCell(typ)
	view.holder = c
	view.depth = c.depth + 1
	view.object = c.object
	s.setSource(view, c.source)
	all.cells = append(all.cells, view)
	for _, visit := range all.watchers {
		visit(view)
	}
	return view
}

// targets is pointees, and also follows a value from outside into each type that the code takes it for.
func (s *solver) targets(c *cell, visit func(*cell)) {
	s.watch(c, func(r ref) {
		switch r.how {
		case pointer:
			visit(r.to)
		case unknown:
			visit(r.to)
			follow := func(view *cell) { s.pointees(view, visit) }
			all := s.viewsOf(r.to)
			all.watchers = append(all.watchers, follow)
			for _, view := range all.cells {
				follow(view)
			}
		}
	})
}
