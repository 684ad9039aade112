package flow

import (
	"cmp"
	"slices"

	"github.com/colvet/colvet/internal/golang/controller"
)

// record notes what one trail shows of a cell.
func (r *reporter) record(c *cell, part *controller.Part, end trail, f fate) {
	o := end.at.source
	// What a function that nothing calls may be given tells of no place in this repository.
	isUnused := o.how == argument && f.doubt+end.doubt != ""
	isUnusedWhole := isUnused && end.isWhole
	if end.store == nil || isUnusedWhole {
		return
	}
	if o.how == zero {
		if c.showsZero() && !end.isWhole {
			r.doubt(&part.Own, "it is only given 0 or false, at "+r.where(end.store))
		}
		return
	}
	doubt := r.doubtOf(end, f)
	comesWithForeignStruct := end.isWhole && o.isForeign()
	if comesWithForeignStruct && c.field != nil && r.program.IsOwn(c.field.Pkg()) {
		doubt = cmp.Or(doubt, r.comesFromOutside(end))
	}
	if !c.isInline() && !c.isOnlyPassedOn(end, part) {
		r.note(&part.Own, r.lineOf(c, end), doubt, f)
	}
	if o.hasParts() && !isScalar(innermost(c.typ)) && !isUnused {
		restDoubt := doubt
		if o.isForeign() && r.isOwnType(innermost(c.typ)) {
			restDoubt = cmp.Or(doubt, r.comesFromOutside(end))
		}
		if !c.isInline() {
			r.note(&part.Rest, end.store, restDoubt, f)
		} else if !isStruct(c.typ) {
			r.note(&part.Foreign, end.store, restDoubt, f)
		}
	}
	if isUnused {
		return
	}
	if hasTextsToRecord(c) {
		r.recordTexts(c, part, end, doubt, f)
	}
	if r.isStatusOfCondition(c) {
		r.truths = append(r.truths, truth{part, end})
	}
}

// showsZero holds for a number or a bool that is stored even when it is 0 or false.
func (c *cell) showsZero() bool {
	keepsZero := c.field != nil && !c.field.OmitsZero
	return keepsZero && isScalar(c.typ) && !isText(c.typ)
}

// hasTextsToRecord holds for a text that a filter may pick an item by, or that generated rows take samples from.
func hasTextsToRecord(c *cell) bool {
	if !isText(c.typ) && !isOpaque(c.typ) {
		return false
	}
	mayBeLabel := c.isInList() && !isProse(c)
	return mayBeLabel || hasSampleTexts(c)
}

func (r *reporter) noteMapLines(ends []trail) {
	r.mapLines = map[*cell]*step{}
	// The best line comes first.
	for _, end := range slices.Backward(ends) {
		if end.store != nil && end.at.source.how != zero {
			r.mapLines[nil] = end.store
		}
		for _, made := range end.at.refs {
			if made.how == pointer {
				r.mapLines[made.to] = end.store
			}
		}
	}
}

// lineOf returns the store, unless it fills a map that is no part of a status yet.
func (r *reporter) lineOf(c *cell, end trail) *step {
	isInMap := c.key == elementKey && isMap(c.parent.typ)
	if !isInMap || end.item == nil || end.item.object != nil {
		return end.store
	}
	return cmp.Or(r.mapLines[end.item], r.mapLines[nil], end.store)
}

func (c *cell) isInline() bool { return c.field != nil && c.field.IsInline }

// isOnlyPassedOn holds for a value that was put in some other place before a field came to refer to it.
// The line that sets the field is the write.
func (c *cell) isOnlyPassedOn(end trail, part *controller.Part) bool {
	isStoredElsewhere := end.item != nil || !end.isInObject
	isPointee := c.holder != nil && isScalar(c.typ) && isStoredElsewhere
	isElement := c.key == elementKey && isSlice(c.parent.typ)
	isReferredTo := isPointee || isElement
	return isReferredTo && part.Own.Write != nil
}

func (r *reporter) comesFromOutside(end trail) string {
	return cmp.Or(end.at.source.why, "it may come with a value from elsewhere, at "+r.where(end.store))
}

func (r *reporter) doubtOf(end trail, f fate) string {
	switch o := end.at.source; {
	case o != nil && o.why != "":
		return o.why
	case end.doubt != "" || f.doubt != "":
		return "it is written at " + r.where(end.store) + ", " + cmp.Or(end.doubt, f.doubt)
	case end.isMixed && end.isWhole:
		return r.mixedAt(end.store)
	}
	return ""
}

func (r *reporter) mixedAt(at *step) string {
	return "the value at " + r.where(at) + " passes through code that several kinds share"
}

func (r *reporter) doubt(e *controller.Evidence, why string) { e.Doubt = cmp.Or(e.Doubt, why) }

func (r *reporter) note(e *controller.Evidence, at *step, doubt string, f fate) {
	if doubt != "" {
		r.doubt(e, doubt)
		return
	}
	if e.Write == nil {
		e.Write = &controller.Write{}
	}
	r.improve(e.Write, at, f)
}

// improve adds one more line that fills a part.
func (r *reporter) improve(w *controller.Write, at *step, f fate) {
	if r.isBestLine(w, at, f) {
		r.best[w] = at
		w.Pos = r.program.Position(at.written().pos)
		w.Version = r.version
		w.IsFallback = at.isFallback()
	}
	w.BySubresource = w.BySubresource || f.ways[bySubresource]
	w.ByObject = w.ByObject || f.ways[byObject]
}

// isBestLine reports whether a line is better than the one that a write has so far.
func (r *reporter) isBestLine(w *controller.Write, at *step, f fate) bool {
	switch {
	case r.best[w] == nil:
		return true
	case f.ways[bySubresource] != w.BySubresource:
		// A line whose value is saved with the status is better than any other.
		return f.ways[bySubresource]
	}
	return r.compareLines(r.kind, at, r.best[w]) < 0
}

// recordUnfollowed doubts a field whose value comes from nowhere, on all its ways or on one.
func (r *reporter) recordUnfollowed(t *tracer, part *controller.Part, f fate, isLabel bool) {
	why := func(end trail) string {
		return "the value that is written at " + r.where(end.store) + " was not followed"
	}
	for _, ends := range [][]trail{t.unexplained, t.deadEnds} {
		if len(ends) > 0 {
			r.doubt(&part.Own, why(ends[0]))
		}
	}
	for _, end := range t.copies {
		// It may come from a plug-in, whose interface other repositories implement too.
		if f.doubt == "" {
			r.doubt(&part.Own, "it is copied at "+r.where(end.store)+" from another object, which may be filled elsewhere")
		}
	}
	for _, end := range t.unexplained {
		if isLabel && end.doubt == "" {
			part.MayHave(controller.AnyText, why(end))
		}
	}
}
