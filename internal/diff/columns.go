package diff

import (
	"fmt"
	"slices"
	"strings"

	"github.com/colvet/colvet/internal/judge/filler"
	"github.com/colvet/colvet/internal/judge/rules"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/output/diffs"
	"github.com/colvet/colvet/internal/schema/colpath"
	"github.com/colvet/colvet/internal/schema/crd"
)

// column is a column in the form that both CRDs and other resources can give.
type column struct {
	name, kind, path string
	wide             bool
	// broken says why the column shows nothing.
	broken   string
	filledBy model.FilledBy
	// cell is its index in a row, where Name is 0.
	cell int
	// judged has more on who fills it than a report holds. It is the zero value in a saved one.
	judged filler.Answer
}

func columnsOf(s *rules.Subject) []column {
	if s.Version == nil {
		return servedColumns(s.Shown(), nil)
	}
	var columns []column
	declared := s.Version.Columns
	if len(declared) == 0 {
		declared = s.Version.Declare([]crd.Spec{crd.Age})
	}
	unparsable := ""
	for i, c := range declared {
		col := column{name: c.Name, kind: c.Type, path: c.Path.Canonical(), wide: c.Wide(), cell: i + 1}
		col.filledBy = model.FilledBy{Who: model.ByServer}
		if len(s.Version.Columns) > 0 {
			col.filledBy = s.FilledBy(i).FilledBy
		}
		switch {
		case unparsable != "":
			col.broken = fmt.Sprintf("the path of %s before it does not parse", unparsable)
		case c.Path.Invalid != nil:
			col.broken = "its path does not parse"
			unparsable = c.Name
		case c.Path.Dead != "":
			col.broken = c.Path.Dead
		case !c.Works():
			col.broken = fmt.Sprintf("%s is %s, which type %s cannot show", c.JSONPath, c.Path.Kind(), c.Type)
		}
		columns = append(columns, col)
	}
	return columns
}

// pair returns, for each new column, the index of the old one that it continues, or -1.
func pair(old, now []column) []int {
	partners := slices.Repeat([]int{-1}, len(now))
	// The surest likeness comes first, so that a weaker one takes no column that has a better partner.
	for _, same := range []func(a, b column) bool{
		func(a, b column) bool { return a.name == b.name && a.path == b.path },
		func(a, b column) bool { return a.name == b.name },
		func(a, b column) bool { return a.path == b.path && a.path != "" },
		func(a, b column) bool { return strings.EqualFold(a.name, b.name) },
	} {
		for i := range now {
			for j := range old {
				if partners[i] < 0 && !slices.Contains(partners, j) && same(old[j], now[i]) {
					partners[i] = j
				}
			}
		}
	}
	return partners
}

func compareColumns(old, now []column) []diffs.ColumnChange {
	partners := pair(old, now)
	var all []diffs.ColumnChange
	var order []int
	var names []string
	for i, c := range now {
		if partners[i] < 0 {
			all = append(all, diffs.ColumnChange{Kind: diffs.Added, Column: c.name, Detail: c.describe(), FilledBy: c.filledBy})
			continue
		}
		order = append(order, partners[i])
		names = append(names, c.name)
		all = append(all, c.changesFrom(old[partners[i]])...)
	}
	for j, c := range old {
		if !slices.Contains(partners, j) {
			all = append(all, diffs.ColumnChange{Kind: diffs.Removed, Column: c.name, Detail: c.describe()})
		}
	}
	if !slices.IsSorted(order) {
		all = append(all, diffs.ColumnChange{Kind: diffs.Reordered, Detail: "now " + strings.Join(names, ", ")})
	}
	return all
}

func (c column) describe() string {
	text := strings.TrimSpace(c.kind + " " + c.path)
	if c.wide {
		text += ", with -o wide"
	}
	return text
}

func (c column) changesFrom(old column) []diffs.ColumnChange {
	var all []diffs.ColumnChange
	for _, possible := range []struct {
		happened bool
		diffs.ColumnChange
	}{
		{c.name != old.name, diffs.ColumnChange{Kind: diffs.Renamed, From: old.name, Detail: "was " + old.name}},
		{c.kind != old.kind, diffs.ColumnChange{Kind: diffs.Retyped, Detail: old.kind + " to " + c.kind}},
		{c.path != old.path, diffs.ColumnChange{Kind: diffs.Repointed, Detail: old.path + " to " + c.path, FilledBy: c.filledBy}},
		{c.wide && !old.wide, diffs.ColumnChange{Kind: diffs.ToWide, Detail: "now needs -o wide"}},
		{!c.wide && old.wide, diffs.ColumnChange{Kind: diffs.ToPlain, Detail: "no longer needs -o wide"}},
		{c.broken != "" && old.broken == "", diffs.ColumnChange{Kind: diffs.Killed, Detail: c.broken}},
		{old.broken != "" && !c.isUnfilled(), diffs.ColumnChange{Kind: diffs.Revived, Detail: "its path works again"}},
	} {
		if possible.happened {
			possible.Column = c.name
			all = append(all, possible.ColumnChange)
		}
	}
	if change, hasChanged := c.fillerChangeFrom(old); hasChanged {
		all = append(all, change)
	}
	return all
}

func (c column) isUnfilled() bool { return c.broken != "" || c.filledBy.Who == model.ByNobody }

// servedColumns returns the columns as a report has them. Its findings tell which are broken.
func servedColumns(t model.Table, findings []model.Finding) []column {
	var columns []column
	for i, c := range t.Columns {
		if c.JSONPath == "" && c.Name == crd.Age.Name && c.Type == crd.Age.Type {
			// A server adds this one to a CRD that declares none.
			c.JSONPath = crd.Age.JSONPath
		}
		path := colpath.Follow(c.JSONPath, colpath.Node{}).Canonical()
		served := column{name: c.Name, kind: c.Type, path: path, wide: c.Wide, filledBy: c.FilledBy, cell: i}
		for _, f := range findings {
			if f.Column == c.Name && rules.FindsBrokenPath(f.Rule) {
				served.broken = f.Message
			}
		}
		columns = append(columns, served)
	}
	return columns
}
