package exception

import "slices"

// Index finds the entries about a resource: its own, and those of its whole group.
type Index struct {
	entries []*Entry
	// byResource holds indexes of entries.
	byResource map[string][]int
}

// NewIndex returns the index of some entries.
func NewIndex(entries []*Entry) Index {
	x := Index{entries: entries, byResource: map[string][]int{}}
	for i, e := range entries {
		x.byResource[e.Resource] = append(x.byResource[e.Resource], i)
	}
	return x
}

// about returns the entries about a resource, in their order.
func (x Index) about(resource string) []*Entry {
	indexes := slices.Concat(x.byResource[resource], x.byResource[GroupOf(resource)])
	slices.Sort(indexes)
	var entries []*Entry
	for _, i := range indexes {
		entries = append(entries, x.entries[i])
	}
	return entries
}

// Covers reports whether the entries, between them, except all that another does. Each of its versions may have its own.
func (x Index) Covers(other *Entry) bool {
	entries := x.about(other.Resource)
	isCovered := func(part Entry) bool {
		return slices.ContainsFunc(entries, func(e *Entry) bool { return e.covers(&part) })
	}
	if len(other.Versions) == 0 {
		return isCovered(*other)
	}
	for _, version := range other.Versions {
		part := *other
		part.Versions = []string{version}
		if !isCovered(part) {
			return false
		}
	}
	return true
}
