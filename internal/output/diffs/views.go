package diffs

import (
	"slices"
	"strings"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/render"
)

// view is a table to show, before and after.
type view struct{ title, before, after string }

// views returns the plain table, and the wide one where it tells something more.
func (c Change) views() []view {
	if c.Status == Changed && !slices.ContainsFunc(c.Columns, ColumnChange.showsInTable) {
		return nil
	}
	show := func(t *model.Table, wide bool) string {
		if t == nil {
			return ""
		}
		return render.Table(*t, wide)
	}
	plain := view{"kubectl get", show(c.Before, false), show(c.After, false)}
	wide := view{"kubectl get -o wide", show(c.Before, true), show(c.After, true)}
	hasWideColumns := wide.before != plain.before || wide.after != plain.after
	switch {
	case wide.before == wide.after:
		return []view{plain}
	case plain.before == plain.after:
		return []view{wide}
	case !hasWideColumns, c.After == nil:
		return []view{plain}
	case c.Status == Changed && !c.touchesWide():
		return []view{plain}
	}
	return []view{plain, wide}
}

// showsInTable is false for a change in what fills a column. The rows that colvet makes would have a value all the same.
func (c ColumnChange) showsInTable() bool { return !c.IsOfFiller() && c.Kind != Emptied }

func (c Change) touchesWide() bool {
	for _, change := range c.Columns {
		for _, column := range slices.Concat(c.Before.Columns, c.After.Columns) {
			isTouched := column.Name == change.Column || change.Kind == Reordered
			if column.Wide && isTouched {
				return true
			}
		}
	}
	return false
}

// lines returns the table in the form of a unified diff.
func (v view) lines() []string {
	var lines []string
	add := func(mark, table string) {
		for line := range strings.Lines(table) {
			lines = append(lines, strings.TrimRight(mark+" "+line, " \n"))
		}
	}
	if v.before == v.after {
		add(" ", v.after)
	} else {
		add("-", v.before)
		add("+", v.after)
	}
	return lines
}
