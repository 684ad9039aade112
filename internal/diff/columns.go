package diff

import (
	"fmt"
	"slices"
	"strings"

	"github.com/colvet/colvet/internal/judge/rules"
	"github.com/colvet/colvet/internal/judge/suggest"
	"github.com/colvet/colvet/internal/schema/crd"
)

// Kind is a way in which a column can change.
type Kind string

// The kinds of change.
const (
	Added     Kind = "added"
	Removed   Kind = "removed"
	Renamed   Kind = "renamed"
	Reordered Kind = "reordered"
	Retyped   Kind = "retyped"
	Repointed Kind = "repointed"
	ToWide    Kind = "moved-to-wide"
	ToPlain   Kind = "moved-from-wide"
	Killed    Kind = "killed"
	Revived   Kind = "revived"
)

// ColumnChange is one change to a table's columns.
type ColumnChange struct {
	Kind Kind `json:"kind"`
	// Column is the name after the change, and empty for a new order.
	Column string `json:"column"`
	// From is the old name of a renamed column.
	From   string `json:"from,omitempty"`
	Detail string `json:"detail"`
}

// column is a column in the form that both CRDs and other resources can give.
type column struct {
	name, kind, path string
	wide             bool
	// broken says why the column shows nothing.
	broken string
}

func columnsOf(s *rules.Subject) []column {
	var columns []column
	if s.Version == nil {
		for _, c := range s.Table.Columns {
			columns = append(columns, column{name: c.Name, kind: c.Type, wide: c.Wide})
		}
		return columns
	}
	declared := s.Version.Columns
	if len(declared) == 0 {
		declared = s.Version.Declare([]crd.Spec{suggest.Age})
	}
	unparsable := ""
	for _, c := range declared {
		col := column{name: c.Name, kind: c.Type, path: c.Path.Canonical(), wide: c.Wide()}
		switch {
		case unparsable != "":
			col.broken = fmt.Sprintf("the path of %s before it does not parse", unparsable)
		case c.Path.Invalid != nil:
			col.broken, unparsable = "its path does not parse", c.Name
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

func compareColumns(base, head *rules.Subject) []ColumnChange {
	old, now := columnsOf(base), columnsOf(head)
	partners := pair(old, now)
	var all []ColumnChange
	var order []int
	var names []string
	for i, c := range now {
		if partners[i] < 0 {
			all = append(all, ColumnChange{Kind: Added, Column: c.name, Detail: c.describe()})
			continue
		}
		order, names = append(order, partners[i]), append(names, c.name)
		all = append(all, c.changesFrom(old[partners[i]])...)
	}
	for j, c := range old {
		if !slices.Contains(partners, j) {
			all = append(all, ColumnChange{Kind: Removed, Column: c.name, Detail: c.describe()})
		}
	}
	if !slices.IsSorted(order) {
		all = append(all, ColumnChange{Kind: Reordered, Detail: "now " + strings.Join(names, ", ")})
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

func (c column) changesFrom(old column) []ColumnChange {
	var all []ColumnChange
	for _, possible := range []struct {
		happened bool
		ColumnChange
	}{
		{c.name != old.name, ColumnChange{Kind: Renamed, From: old.name, Detail: "was " + old.name}},
		{c.kind != old.kind, ColumnChange{Kind: Retyped, Detail: old.kind + " to " + c.kind}},
		{c.path != old.path, ColumnChange{Kind: Repointed, Detail: old.path + " to " + c.path}},
		{c.wide && !old.wide, ColumnChange{Kind: ToWide, Detail: "now needs -o wide"}},
		{!c.wide && old.wide, ColumnChange{Kind: ToPlain, Detail: "no longer needs -o wide"}},
		{c.broken != "" && old.broken == "", ColumnChange{Kind: Killed, Detail: c.broken}},
		{c.broken == "" && old.broken != "", ColumnChange{Kind: Revived, Detail: "shows a value again"}},
	} {
		if possible.Column = c.name; possible.happened {
			all = append(all, possible.ColumnChange)
		}
	}
	return all
}
