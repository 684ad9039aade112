package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/colvet/colvet/internal/input/config"
	"github.com/colvet/colvet/internal/model"
)

const houseStyleID = "house-style"

var houseStyle = &Rule{
	ID:      houseStyleID,
	Level:   model.Off,
	Summary: "A table lacks a column that the config requires, or has its columns in another order.",
	Why: "Tables of one project are easier to read when they are alike. Projects disagree on what that means, " +
		"so the rule is off until `houseStyle` is set, and then a warning.",
	Bad:   Example{Columns: ageColumn + readyColumn, Files: []File{styleConfig}},
	Good:  withAge(readyColumn, styleConfig),
	needs: aHouseStyle,
	checkTable: func(p *pass, s *Subject) {
		for _, style := range p.Styles {
			if styleCovers(style, s.Resource) {
				checkStyle(p, s, style)
			}
		}
	},
}

var styleConfig = File{".colvet.yaml", "houseStyle:\n  - group: example.com\n    required: [Ready, Age]\n    order: [Ready, Age]\n"}

func styleCovers(st config.Style, r model.Resource) bool {
	if st.Group == "" || st.Group == "*" {
		return !r.BuiltIn
	}
	return st.Group == r.Group
}

func checkStyle(p *pass, s *Subject, st config.Style) {
	const effect = "a table unlike the others in its group"
	position := func(name string) int {
		return slices.IndexFunc(s.Table.Columns, func(c model.Column) bool { return strings.EqualFold(c.Name, name) })
	}
	for _, name := range st.Required {
		if i := position(name); i < 0 {
			p.report(diagnostic{
				at:      s.atHeader(name),
				message: "the house style requires this column",
				effect:  effect,
				advice:  "add a column named " + name,
			})
		} else if s.Table.Columns[i].Wide {
			p.report(diagnostic{
				at:      s.atHeader(name),
				message: "the house style requires this column without -o wide",
				effect:  effect,
				advice:  "remove its priority",
			})
		}
	}
	present := slices.DeleteFunc(slices.Clone(st.Order), func(name string) bool { return position(name) < 0 })
	for i := 1; i < len(present); i++ {
		if position(present[i]) < position(present[i-1]) {
			p.report(diagnostic{
				at:      s.atTable(),
				message: fmt.Sprintf("column %q comes before %q, against the house style", present[i], present[i-1]),
				effect:  effect,
				advice:  "order them " + strings.Join(present, ", "),
			})
			return
		}
	}
}
