package crd

import "slices"

// Change is a version's columns as they are to be, in order.
type Change []ChangedColumn

// ChangedColumn is a column and the index of the declared one that it continues, or NewColumn.
type ChangedColumn struct {
	Spec
	From int
}

// NewColumn is the origin of a column that is added.
const NewColumn = -1

// Unchanged returns the change that keeps the columns as they are.
func Unchanged(columns []Spec) Change {
	r := Change{}
	for i, c := range columns {
		r = append(r, ChangedColumn{c, i})
	}
	return r
}

// Inserting returns the change with new columns before the one at the index.
func (r Change) Inserting(index int, columns ...Spec) Change {
	var added Change
	for _, c := range columns {
		added = append(added, ChangedColumn{c, NewColumn})
	}
	return slices.Concat(r[:index], added, r[index:])
}

// Specs returns the columns.
func (r Change) Specs() []Spec {
	var specs []Spec
	for _, c := range r {
		specs = append(specs, c.Spec)
	}
	return specs
}

// Keeps reports whether the declared column at the index is continued.
func (r Change) Keeps(index int) bool {
	return slices.ContainsFunc(r, func(c ChangedColumn) bool { return c.From == index })
}

// Changing returns the change with another column in the place of the one at the index.
func (r Change) Changing(index int, column Spec) Change {
	changed := slices.Clone(r)
	changed[index].Spec = column
	return changed
}

// Removing returns the change less the column at the index.
func (r Change) Removing(index int) Change { return slices.Delete(slices.Clone(r), index, index+1) }

// Then returns the one change that does this and then the next, which starts from this one's columns.
func (r Change) Then(next Change) Change {
	both := slices.Clone(next)
	for i, c := range next {
		if c.From != NewColumn {
			both[i].From = r[c.From].From
		}
	}
	return both
}

// Towards returns a change from the old columns to the wanted ones, which keeps as many as their order allows.
func Towards(old, wanted []Spec) Change {
	r := Change{}
	// next is the first old column that may still be continued.
	next := 0
	for _, c := range wanted {
		i := slices.IndexFunc(old[next:], func(o Spec) bool {
			isRenamed := o.JSONPath == c.JSONPath && !hasHeader(wanted, o.Name)
			return o.Name == c.Name || isRenamed
		})
		if i < 0 {
			r = append(r, ChangedColumn{c, NewColumn})
			continue
		}
		r = append(r, ChangedColumn{c, next + i})
		next += i + 1
	}
	return r
}

func hasHeader(columns []Spec, name string) bool {
	return slices.ContainsFunc(columns, func(c Spec) bool { return c.Name == name })
}

// With returns the version with the change's columns, each in the place of the one that it continues.
func (v *Version) With(r Change) *Version {
	changed := v.WithColumns(r.Specs())
	for i, c := range r {
		column := &changed.Columns[i]
		column.Place = PlaceAt(v.Pos)
		if c.From != NewColumn {
			old := v.Columns[c.From]
			column.Place = old.Place
			column.Injected = old.Injected
			column.Exempt = old.Exempt
		}
	}
	return changed
}
