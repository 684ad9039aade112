package flow

import (
	"cmp"
	"maps"
	"slices"

	"github.com/colvet/colvet/internal/golang/controller"
)

// borrowing is a part of a status that is copied from another status, or from another part of the same one. It shows
// only if that part does, which is known once all kinds have been walked.
type borrowing struct {
	to, from *controller.Part
	end      trail
	fate     fate
	kind     *kind
	version  string
	// isSamePath is set where a conversion only hands the field on to another version.
	isSamePath bool
}

// lineFor returns the step to name for a write that is lent.
func (r *reporter) lineFor(b borrowing, lent *controller.Write) *step {
	if b.isSamePath {
		return r.best[lent]
	}
	return b.end.store
}

// partAt returns the facts about a cell of an object.
func (r *reporter) partAt(c *cell) *controller.Part {
	above := c.above()
	switch {
	case c.like != nil:
		return r.partAt(c.like)
	case above == nil || above.object == nil || r.versionOf(c.typ) != nil:
		return c.object.kind.facts.Root
	case c.field != nil:
		return partFor(r.partAt(above), c.field)
	case c.key == elementKey && isMap(above.typ):
		return r.partAt(above).Field(controller.AnyKey)
	case c.key == mapKey:
		return r.partAt(above).Field(controller.MapKeys)
	case c.parent == nil || c.key == elementKey:
		return r.partAt(above)
	}
	return r.partAt(above).Field(c.key)
}

// borrowingKey is what borrowings that tell the same have in common.
type borrowingKey struct {
	to, from *controller.Part
	fate     fate
	isSure   bool
}

func (r *reporter) addBorrowing(b borrowing) {
	key := borrowingKey{to: b.to, from: b.from, fate: b.fate, isSure: b.isSure()}
	if b.to != b.from && !r.borrowed[key] {
		put(&r.borrowed, key, true)
		r.borrowings = append(r.borrowings, b)
	}
}

// reportBorrowings repeats until nothing changes, since a part may be a copy of a copy.
func (r *reporter) reportBorrowings() {
	for hasNews := true; hasNews; {
		hasNews = false
		for _, b := range r.borrowings {
			r.kind = b.kind
			r.version = b.version
			if r.borrow(b, b.to, b.from, 0) {
				hasNews = true
			}
		}
	}
	for _, b := range r.borrowings {
		lender := b.end.at.object.kind.facts
		why := "it is copied at " + r.where(b.end.store) + " from a part of the status of " + lender.Name + " that colvet does not see written"
		if !b.end.isWhole {
			r.doubt(&b.to.Own, why)
		}
		if !lender.IsHere() || lender.Doubt != "" {
			r.doubt(&b.to.Rest, why)
			b.to.MayHave(controller.AnyText, why)
		}
	}
}

// isSure holds if the copy shows whenever the part that it is taken from does.
func (b borrowing) isSure() bool {
	// Code that several kinds share seems to copy each one's status to all the others.
	mayCrossKinds := b.end.isMixed || b.end.at.object.kind != b.kind
	mayBeMixed := b.end.isWhole && mayCrossKinds
	isLost := b.end.at.source != nil && b.end.at.source.why != ""
	isDoubted := b.end.doubt != "" || b.fate.doubt != ""
	return !mayBeMixed && !isLost && !isDoubted
}

// doubtOfCopy says why a copy proves nothing, even of a part that is written.
func (r *reporter) doubtOfCopy(b borrowing) string {
	if b.isSure() {
		return ""
	}
	return cmp.Or(r.doubtOf(b.end, b.fate), r.mixedAt(b.end.store))
}

// borrow passes on what is known of a part, and reports whether any of it was news.
func (r *reporter) borrow(b borrowing, to, from *controller.Part, depth int) (hasNews bool) {
	const mostDepth = 6
	r.spend(1 + len(from.Texts) + len(from.Patterns))
	for _, pair := range [][2]*controller.Evidence{{&to.Own, &from.Own}, {&to.Rest, &from.Rest}, {&to.Foreign, &from.Foreign}} {
		own, lent := pair[0], pair[1]
		before := *own
		if lent.Write != nil {
			r.note(own, r.lineFor(b, lent.Write), r.doubtOfCopy(b), b.fate)
		}
		r.doubt(own, lent.Doubt)
		hasNews = hasNews || *own != before
	}
	// A list is seldom copied whole, so its items' texts are only possible.
	for _, text := range slices.Concat(slices.Collect(maps.Keys(from.Texts)), slices.Collect(maps.Keys(from.Patterns))) {
		if to.Patterns[text] == "" {
			hasNews = to.MayHave(text, cmp.Or(from.Patterns[text], "it may be copied from another status at "+r.where(b.end.store))) || hasNews
		}
	}
	for _, key := range slices.Sorted(maps.Keys(from.Fields)) {
		if depth < mostDepth && !isWithin(b.to, from.Fields[key], mostDepth) {
			hasNews = r.borrow(b, to.Field(key), from.Fields[key], depth+1) || hasNews
		}
	}
	return hasNews
}

// isWithin keeps a part that is a copy of the struct around it from growing for ever.
func isWithin(part, whole *controller.Part, depth int) bool {
	if part == whole {
		return true
	}
	for _, inner := range whole.Fields {
		if depth > 0 && isWithin(part, inner, depth-1) {
			return true
		}
	}
	return false
}
