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

// Changing returns the revision with another column in the place of the one at the index.
func (r Revision) Changing(index int, column Spec) Revision {
	changed := slices.Clone(r)
	changed[index].Spec = column
	return changed
}

// Removing returns the revision less the column at the index.
func (r Revision) Removing(index int) Revision { return slices.Delete(slices.Clone(r), index, index+1) }

// Then returns the one revision that does this and then the next, which starts from this one's columns.
func (r Revision) Then(next Revision) Revision {
	both := slices.Clone(next)
	for i, c := range next {
		if c.From != NewColumn {
			both[i].From = r[c.From].From
		}
	}
	return both
}

// Towards returns a revision from the old columns to the wanted ones, which keeps as many as their order allows.
func Towards(old, wanted []Spec) Revision {
	r, next := Revision{}, 0
	for _, c := range wanted {
		i := slices.IndexFunc(old[next:], func(o Spec) bool { return o.Name == c.Name || o.JSONPath == c.JSONPath && !hasHeader(wanted, o.Name) })
		if i < 0 {
			r = append(r, RevisedColumn{c, NewColumn})
			continue
		}
		r, next = append(r, RevisedColumn{c, next + i}), next+i+1
	}
	return r
}

func hasHeader(columns []Spec, name string) bool {
	return slices.ContainsFunc(columns, func(c Spec) bool { return c.Name == name })
}

// Revised returns the version with the revision's columns, each in the place of the one that it continues.
func (v *Version) Revised(r Revision) *Version {
	revised := v.WithColumns(r.Specs())
	for i, c := range r {
		column := &revised.Columns[i]
		column.Place = PlaceAt(v.Pos)
		if c.From != NewColumn {
			old := v.Columns[c.From]
			column.Place, column.Injected, column.Exempt = old.Place, old.Injected, old.Exempt
		}
	}
	return revised
}
