package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/colvet/colvet/internal/model"
)

// Style is the house style of one API group.
type Style struct {
	// Group is "" or "*" for every group that is not built in.
	Group string
	// Required columns must show without -o wide. Those in Order that exist must stand in that order.
	Required, Order []string
}

const houseStyleID = "house-style"

var houseStyle = &Rule{
	ID:      houseStyleID,
	Level:   model.Off,
	Summary: "A table lacks a column that the config requires, or has its columns in another order.",
	Why:     "Tables of one project are easier to read when they are alike. Projects disagree on what that means, so the rule is off until `houseStyle` is set, and then a warning.",
	Bad:     Example{Columns: ageColumn + readyColumn, Files: []File{styleConfig}},
	Good:    withAge(readyColumn, styleConfig),
	check: func(p *pass) {
		for _, style := range p.Styles {
			for _, s := range p.subjects(func(s *Subject) bool { return s.hasTable() && style.covers(s.Resource) }) {
				style.check(p, s)
			}
		}
	},
}

var styleConfig = File{".colvet.yaml", "houseStyle:\n  - group: example.com\n    required: [Ready, Age]\n    order: [Ready, Age]\n"}

func (st Style) covers(r model.Resource) bool {
	if st.Group == "" || st.Group == "*" {
		return !r.BuiltIn
	}
	return st.Group == r.Group
}

func (st Style) check(p *pass, s *Subject) {
	const effect = "a table unlike the others in its group"
	position := func(name string) int {
		return slices.IndexFunc(s.Table.Columns, func(c model.Column) bool { return strings.EqualFold(c.Name, name) })
	}
	for _, name := range st.Required {
		if i := position(name); i < 0 {
			p.report(s.Table.Resource, s.Table.Version, name, s.Home(), fault{"the house style requires this column", effect, "add a column named " + name})
		} else if s.Table.Columns[i].Wide {
			p.report(s.Table.Resource, s.Table.Version, name, s.Home(), fault{"the house style requires this column without -o wide", effect, "remove its priority"})
		}
	}
	present := slices.DeleteFunc(slices.Clone(st.Order), func(name string) bool { return position(name) < 0 })
	for i := 1; i < len(present); i++ {
		if position(present[i]) < position(present[i-1]) {
			p.reportTable(s, fault{fmt.Sprintf("column %q stands before %q, against the house style", present[i], present[i-1]), effect,
				"order them " + strings.Join(present, ", ")})
			return
		}
	}
}
