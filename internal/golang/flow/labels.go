package flow

import (
	"cmp"
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/colvet/colvet/internal/golang/controller"
)

// A filter picks an item of a list by a text, such as a condition by its type. These record which texts the items get.

func (r *reporter) recordTexts(c *cell, part *controller.Part, end trail, doubt string, f fate) {
	r.noteArrival(end)
	// Only a type is worth following into its parts. A message is joined from everything.
	const joinsOfType = 4
	joins := 0
	isTypeField := c.field != nil && c.field.namesType()
	if c.key == "Type" || isTypeField {
		joins = joinsOfType
	}
	at := end.at.source.at
	if at == nil || at.in == nil || at.in.f.isVariables() {
		at = cmp.Or(end.mention, end.store)
	}
	if doubt == "" && r.mayHaveCrossed(end, at) {
		doubt = r.mixedAt(at)
	}
	isObjectUnsure := end.doubt != "" || f.isLoose
	for _, value := range r.textsOf(end, joins) {
		r.spend(len(part.Texts) / 16)
		switch {
		case value == controller.AnyText && isObjectUnsure && end.at.source.how != lost:
			// Neither the text nor the object is known, so nothing points to this list.
		case strings.Contains(value, controller.AnyText):
			part.MayHave(value, cmp.Or(doubt, "its value is computed at "+r.where(at)))
		case doubt != "":
			part.MayHave(value, doubt)
		case value != "":
			r.improve(part.Has(value), at, f)
			r.recordTurn(part, value, at)
			r.recordNeighbours(end.item, part, value, at, f)
		}
	}
}

// mayHaveCrossed holds for a text that may be meant for another kind.
func (r *reporter) mayHaveCrossed(end trail, at *step) bool {
	return end.isMixed || at.isOnlyForAnother(r.kind)
}

func (r *reporter) recordTurn(part *controller.Part, value string, at *step) {
	if r.earliest[part] == nil || r.runsBefore(at, r.earliest[part]) {
		put(&r.earliest, part, at)
		part.FirstText = value
	}
}

// recordNeighbours notes which other fields an item has where it is given a text.
func (r *reporter) recordNeighbours(item *cell, part *controller.Part, value string, at *step, f fate) {
	if item == nil {
		return
	}
	for _, other := range item.children {
		if !other.isGiven() || r.isOnlyEmpty(other) {
			continue
		}
		name := other.key
		if other.field != nil {
			name = other.field.JSONName
		}
		r.improve(part.HasBeside(value, name), at, f)
	}
}

// isOnlyEmpty holds for a reason or a message that is given nothing but "".
func (r *reporter) isOnlyEmpty(c *cell) bool {
	if !isProse(c) {
		return false
	}
	if c.setMark(weighedMark) {
		r.need(c)
		t := r.newTracer()
		t.isOneEnough = true
		ends := t.newValuesOf(c)
		// A field that nothing fills has its zero value too.
		if !slices.ContainsFunc(ends, func(end trail) bool { return end.at.source.how != zero }) {
			c.setMark(emptyMark)
		}
	}
	return c.marks&emptyMark != 0
}

func (c *cell) isWorded() bool {
	return c != nil && slices.ContainsFunc(c.children, func(part *cell) bool { return isProse(part) && part.isGiven() })
}

// isGiven holds for a field of an item that the code gives a value.
func (c *cell) isGiven() bool { return c.marks&writtenMark != 0 && c.marks&incidentalMark == 0 }

// isOnlyForAnother holds in code that works on another kind, and has no value of this one. Such code is unlikely to set
// this kind's conditions, so a trail from it has probably crossed another on the way.
func (at *step) isOnlyForAnother(k *kind) bool {
	if at.in == nil || at.in.anchor == nil || at.in.anchor == k {
		return false
	}
	f := at.in.f
	if f.held == nil {
		f.held = at.in.kindsHeldIn(f)
	}
	return !f.held[k]
}

func (s *solver) kindsHeldIn(f *function) map[*kind]bool {
	held := map[*kind]bool{}
	for _, part := range f.body {
		for node := range ast.Preorder(part) {
			e, _ := node.(ast.Expr)
			if v := s.versionOf(innermost(known(s.info.TypeOf(e)))); v != nil {
				held[v.kind] = true
			}
		}
	}
	return held
}

// namesType holds for a field that may hold a condition's type. A column knows it by its name in JSON.
func (f *field) namesType() bool { return f.JSONName == "type" || f.Name() == "Type" }

// typeKeyOf returns the name in Go of the field that holds a condition's type, or the usual one.
func (s *solver) typeKeyOf(condition types.Type) string {
	for _, f := range s.fieldsInOrder(condition) {
		if f.JSONName == "type" {
			return f.Name()
		}
	}
	return "Type"
}

// conditionTypeIn returns the cell of a condition's type, or nil if the value is no struct with such a field.
func (s *solver) conditionTypeIn(c *cell) *cell {
	key := s.typeKeyOf(c.typ)
	if s.fieldsOf(c.typ)[key] == nil {
		return nil
	}
	return s.child(c, key)
}
