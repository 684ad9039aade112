package flow

import (
	"cmp"
	"go/types"
	"slices"
	"strings"

	"github.com/colvet/colvet/internal/golang/controller"
	"github.com/colvet/colvet/internal/sys/spell"
)

// reporter walks the objects of each kind in turn.
type reporter struct {
	*solver
	kind    *kind
	version string
	// best holds the step behind each write, so that a better one can take its place.
	best map[*controller.Write]*step
	// earliest holds the step behind each part's first text.
	earliest map[*controller.Part]*step
	// mapLines holds the line that gives the status each map, by the map's backing. Under nil is the best of all.
	mapLines   map[*cell]*step
	borrowings []borrowing
	borrowed   map[borrowingKey]bool
	truths     []truth
}

// fate is what becomes of the objects that a walk is about.
type fate struct {
	ways [savings]bool
	// doubt ends the sentence "it is written at ..., " if they are not seen to be saved.
	doubt string
	// isLoose is set if they are not even known to be of the kind.
	isLoose bool
}

func (r *reporter) reportVersion(v *version) {
	k := r.kind
	root := k.facts.Root
	savedBothWays := fate{ways: [savings]bool{bySubresource: true, byObject: true}}
	r.version = v.name
	r.walkObject(v.saved[bySubresource], root, fate{ways: [savings]bool{bySubresource: true}})
	r.walkObject(v.saved[byObject], root, fate{ways: [savings]bool{byObject: true}})
	if len(v.converted.inputs) > 0 {
		k.facts.Converted[v.name] = &controller.Part{}
		r.walkObject(v.converted, k.facts.Converted[v.name], savedBothWays)
	}
	const unsaved = "but colvet does not see that object saved"
	encoded := fate{ways: [savings]bool{bySubresource: k.rawSaves[bySubresource].runs(), byObject: k.rawSaves[byObject].runs()}}
	if encoded.ways == [savings]bool{} {
		encoded.doubt = unsaved
	}
	r.walkObject(v.encoded, root, encoded)
	if r.isSavedByCaller(k) {
		r.walkObject(v.given, root, savedBothWays)
	}
	if k.isSavedByFramework {
		r.walkObject(v.anywhere, root, savedBothWays)
	} else {
		r.walkObject(v.anywhere, root, fate{doubt: unsaved})
	}
	loose := fate{doubt: "in a value whose object was not followed", isLoose: true}
	for _, f := range r.fieldsInOrder(v.typ) {
		if r.statusFields[f.Origin()] {
			untyped := r.newCell(known(f.Type()))
			r.assign(untyped, r.untypedStatus)
			r.walk(untyped, root.Field("status"), loose, nil)
			r.walkApart(pointeeType(known(f.Type())))
			r.walkLoose(known(f.Type()), func() *controller.Part { return root.Field("status") }, loose, nil)
		}
	}
}

// walkApart doubts each status and condition that is built apart from its object, if the kind gets patches whose bytes are not followed.
func (r *reporter) walkApart(status types.Type) {
	if r.kind.rawSaves == [savings]*step{} && r.noKind.rawSaves == [savings]*step{} {
		return
	}
	all := r.newCell(status)
	r.spend(len(r.apart) / 8)
	for _, c := range r.apart {
		if c.typ == status {
			r.connect(all, edge{from: c, copying: deep})
		} else if c.anchor == r.kind && r.conditionTypeIn(c) != nil {
			why := "a condition of that type is built, and may be sent in a patch"
			r.strays = append(r.strays, stray{strayGroup{kind: r.kind, isOnlyConstants: true}, r.conditionTypeIn(c), why})
		}
	}
	r.walk(all, r.kind.facts.Root.Field("status"), fate{doubt: "in a status that may be sent in a patch", isLoose: true}, nil)
}

// isSavedByCaller holds in a library that never saves the kind. Whoever gives it an object to fill saves that.
func (s *solver) isSavedByCaller(k *kind) bool {
	return !s.hasMain && k.saves == [savings]*step{} && k.rawSaves == [savings]*step{}
}

// walkObject walks the status of an object.
func (r *reporter) walkObject(object *cell, root *controller.Part, f fate) {
	if len(object.inputs)+len(object.children) == 0 {
		return
	}
	for _, field := range r.fieldsInOrder(object.typ) {
		part := r.child(object, field.Name())
		switch {
		case field.IsInline && isStruct(part.typ) && r.isOwnType(part.typ):
			r.need(part)
			r.walkObject(part, root, f)
		case field.JSONName == "status":
			r.walk(part, root.Field("status"), f, nil)
		}
	}
}

// walkLoose walks the loose values of each type in a status, as if they lay there.
func (r *reporter) walkLoose(t types.Type, part func() *controller.Part, f fate, within []types.Type) {
	r.spend(1)
	if !r.isStatusType(t) || slices.Contains(within, t) || len(within) > maxDepth {
		return
	}
	if loose, ok := r.loose.At(t).(*cell); ok {
		r.walk(loose, part(), f, nil)
	}
	within = append(within, t)
	if isMap(t) {
		r.walkLoose(elemType(t), func() *controller.Part { return part().Field(controller.AnyKey) }, f, within)
	} else if isReference(t) {
		r.walkLoose(elemType(t), part, f, within)
	}
	for _, field := range r.fieldsInOrder(t) {
		if r.isOwnType(t) {
			r.walkLoose(known(field.Type()), func() *controller.Part { return partFor(part(), field) }, f, within)
		}
	}
}

func partFor(whole *controller.Part, f *field) *controller.Part {
	if f.IsInline {
		return whole
	}
	return whole.Field(f.JSONName)
}

// walk records what is known of a cell and of all that it holds. above is a value from elsewhere that fills the pointer or
// the list around it.
func (r *reporter) walk(c *cell, part *controller.Part, f fate, above *trail) {
	if c.depth > maxDepth {
		part.Rest.Doubt = "it is nested too deep for colvet to follow"
		return
	}
	isLeaf := isScalar(pointeeType(c.typ)) || isTime(c.typ)
	isLabel := holdsLabel(c)
	// Only for a label can a doubt add to a write: it may be about another item of the list.
	if isLeaf && !isLabel && isSettled(c, part, f) {
		return
	}
	if isProse(c) {
		part.MayHave(controller.AnyText, "colvet does not follow the strings in that field")
	}
	t := r.trace(r.kind, c, isLeaf && !isLabel && !hasSampleTexts(c))
	whole := above
	for _, end := range t.ends {
		if end.store == nil && above != nil {
			end.store = above.store
			end.isWhole = true
			end.doubt = cmp.Or(end.doubt, above.doubt)
		}
		r.record(c, part, end, f)
		// What a pointer leads to comes with it, though no line stores it there.
		isNewPointer := isPointer(c.typ) && end.at.source.how == allocated
		bringsParts := end.at.source.hasParts() || isNewPointer
		if end.store != nil && bringsParts && whole == above {
			whole = &end
		}
	}
	if isMap(c.typ) && !c.isBacking {
		r.noteMapLines(t.ends)
	}
	for _, end := range t.borrowed {
		isSamePath := end.at.object.kind == r.kind && pathOf(end.at) == t.path
		r.addBorrowing(borrowing{to: part, from: r.partAt(end.at), end: end, fate: f, kind: r.kind, version: r.version, isSamePath: isSamePath})
	}
	if isScalar(c.typ) && !f.isLoose {
		r.recordUnfollowed(t, part, f, isLabel)
	}
	if underlyingIs[*types.Interface](c.typ) {
		r.doubt(&part.Rest, "it is in a field that may hold anything")
		return
	}
	isWrittenTime := isTime(c.typ) && part.Own.Write != nil
	holdsNothing := len(t.ends)+len(t.keys) == 0 && len(c.refs) == 0
	if isWrittenTime || holdsNothing {
		return
	}
	// An embedded struct shares its place with other fields, so each of its own is traced.
	if c.isInline() && whole != above {
		for _, inner := range r.fieldsInOrder(c.typ) {
			t.keys = appendNew(t.keys, inner.Name())
		}
	}
	for _, key := range t.keys {
		r.walkPart(c, key, part, f, whole)
	}
	r.need(c)
	if slices.ContainsFunc(c.refs, func(to *ref) bool { return to.how == pointer }) && !c.isOverOwnCopy() {
		isSeenMade := above != nil || len(t.borrowed) > 0 || slices.ContainsFunc(t.ends, isWritten)
		if isReference(c.typ) && !isSeenMade {
			f.doubt = cmp.Or(f.doubt, "through a pointer or a list that colvet does not see made")
		}
		r.walk(r.gathered(c), part, f, whole)
	}
}

// holdsLabel holds for a text in an item of a list that a filter may pick the item by, such as a condition's type.
func holdsLabel(c *cell) bool {
	if !isText(pointeeType(c.typ)) || c.key == elementKey {
		return false
	}
	return c.isInList() && !isProse(c)
}

// isSettled holds if a part has a write already, and objects of this fate are not worth tracing for a better one.
func isSettled(c *cell, part *controller.Part, f fate) bool {
	switch {
	case part.Own.Write == nil:
		return false
	case f.doubt != "":
		return true
	}
	return part.Own.Write.BySubresource && c.isInList()
}

func isWritten(end trail) bool { return end.store != nil }

// isProse holds for the fields of a condition that take most values, and that no filter picks an item by.
func isProse(c *cell) bool {
	if c.field == nil {
		return c.key == "Message" || c.key == "Reason"
	}
	return c.field.JSONName == "message" || c.field.JSONName == "reason"
}

// hasSampleTexts holds for a field whose constants make lifelike cells in generated rows. It decides no verdict.
func hasSampleTexts(c *cell) bool {
	return c.field != nil && spell.WordsOf(c.field.JSONName).Ends("phase state status health result")
}

func isTime(t types.Type) bool {
	named := namedOf(t)
	return named != nil && named.Obj().Name() == "Time" && named.Obj().Pkg().Path() == "k8s.io/apimachinery/pkg/apis/meta/v1"
}

func (c *cell) isInList() bool {
	for ; c != nil; c = c.above() {
		if c.key == elementKey || c.key == mapKey {
			return true
		}
	}
	return false
}

// isOverOwnCopy ends the walk through a type that holds itself.
func (c *cell) isOverOwnCopy() bool {
	for above := c.above(); above != nil; above = above.above() {
		if c.repeats(above) {
			return true
		}
	}
	return false
}

// repeats holds for the same field in two structs, and for two values of no known type that are part of nothing.
func (c *cell) repeats(above *cell) bool {
	switch {
	case c.parent != nil && above.parent != nil:
		return c.key == above.key && c.field == above.field && c.key != elementKey
	case c.parent == nil && above.parent == nil:
		return c.typ == nil && above.typ == nil
	}
	return false
}

func (r *reporter) walkPart(c *cell, key string, part *controller.Part, f fate, above *trail) {
	inner := r.child(c, key)
	switch {
	case inner == nil || inner == c || strings.HasPrefix(key, "("):
		// A key in round brackets is a part of a framework's value, and no field.
	case key == mapKey && isMap(c.typ):
		r.walk(inner, part.Field(controller.MapKeys), f, above)
	case key == mapKey:
	case key == elementKey && isMap(c.typ):
		r.walk(inner, part.Field(controller.AnyKey), f, above)
	case key == elementKey:
		r.walk(inner, part, f, above)
	case inner.field == nil:
		r.walk(inner, part.Field(key), f, above)
	case inner.field.IsLeftOut || !inner.field.isVisible():
	case r.isBulkField(inner.field):
		r.doubt(&partFor(part, inner.field).Rest, "it is in a copy of a large part of a spec, which is not followed")
	default:
		r.walk(inner, partFor(part, inner.field), f, above)
	}
}
