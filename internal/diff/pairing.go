package diff

import (
	"slices"

	"github.com/colvet/colvet/internal/output/diffs"
)

// pairing is a table of the base, and how some copies of one in the head differ from it.
type pairing struct {
	was     *table
	files   []string
	changes []diffs.ColumnChange
}

// pairTables gives each table of the head its pairings. Where a column was left blank, it adds the finding that says so.
func (c *comparison) pairTables() {
	for _, t := range c.head.tables {
		pairings := c.pairingsOf(t)
		if c.scope != nil && c.scope.mayHaveMissed(t, pairings, c.head) {
			t.mayBeMissedInBase = true
			continue
		}
		t.pairings = pairings
		for i := range t.pairings {
			c.followFillers(t, &t.pairings[i])
			c.followObjects(t, &t.pairings[i])
		}
		if len(t.pairings) == 0 && !c.isUnreadInBase(t.Resource) {
			for _, column := range t.columns {
				failIfUnfilled(t, column.name)
			}
		}
	}
}

// pairingsOf compares a new version with the one that kubectl preferred. A new resource has no pairing.
func (c *comparison) pairingsOf(t *table) []pairing {
	copies := c.base.bySubject[t.Subject()]
	if len(copies) == 0 {
		if was := c.predecessorOf(t); was != nil && !c.isUnreadInBase(t.Resource) {
			return []pairing{{was: was, files: t.files, changes: t.changesSince(was)}}
		}
		return nil
	}
	var all []pairing
	for _, file := range t.files {
		was := copyIn(copies, file)
		if i := slices.IndexFunc(all, func(p pairing) bool { return p.was == was }); i >= 0 {
			all[i].files = append(all[i].files, file)
		} else {
			all = append(all, pairing{was: was, files: []string{file}, changes: t.changesSince(was)})
		}
	}
	return all
}

// happened reports whether a column, or any if none is named, had that kind of change.
func (p pairing) happened(kind diffs.Kind, column string) bool {
	return slices.ContainsFunc(p.changes, func(c diffs.ColumnChange) bool {
		isAskedFor := column == "" || c.Column == column
		return isAskedFor && c.Kind == kind
	})
}

// nameNow returns the name that a column of the base has in the head.
func (p pairing) nameNow(old string) string {
	for _, change := range p.changes {
		if change.Kind == diffs.Renamed && change.From == old {
			return change.Column
		}
	}
	return old
}
