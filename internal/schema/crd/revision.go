package crd

import "slices"

// Revision is a version's columns as they are to be, in order.
type Revision []RevisedColumn

// RevisedColumn is a column and the index of the declared one that it continues, or NewColumn.
type RevisedColumn struct {
	Spec
	From int
}

// NewColumn is the origin of a column that is added.
const NewColumn = -1

// Unchanged returns the revision that keeps the columns as they are.
func Unchanged(columns []Spec) Revision {
	r := Revision{}
	for i, c := range columns {
		r = append(r, RevisedColumn{c, i})
	}
	return r
}

// Inserting returns the revision with new columns before the one at the index.
func (r Revision) Inserting(index int, columns ...Spec) Revision {
	var added Revision
	for _, c := range columns {
		added = append(added, RevisedColumn{c, NewColumn})
	}
	return slices.Concat(r[:index], added, r[index:])
}

// Specs returns the columns.
func (r Revision) Specs() []Spec {
	var specs []Spec
	for _, c := range r {
		specs = append(specs, c.Spec)
	}
	return specs
}

// Keeps reports whether the declared column at the index is continued.
func (r Revision) Keeps(index int) bool {
	return slices.ContainsFunc(r, func(c RevisedColumn) bool { return c.From == index })
}
