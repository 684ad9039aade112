package rules

import (
	"fmt"
	"regexp"

	"github.com/colvet/colvet/internal/model"
)

var junkCell = &Rule{
	ID:      "junk-cell",
	Level:   model.Warning,
	Summary: "A table that comes from code prints a Go pointer, map or format error.",
	Why: "A convertor that passes a pointer or a map to `%v` compiles and serves. " +
		"Users get an address such as 0xc000123456 in place of the value.",
	Bad:     served(row("blue", "0xc000123456", "5d")),
	Good:    served(row("blue", "Running", "5d")),
	sampled: true,
	needs:   aTableFromCode,
	checkTable: func(p *pass, s *Subject) {
		for i, c := range s.Table.Columns {
			// An event's message is whatever its sender wrote.
			if cell, found := s.firstCell(i, goValue.MatchString); found && c.Name != "Message" {
				p.report(diagnostic{
					at:      s.atHeader(c.Name),
					message: p.aCell(cell) + " is a Go pointer, map or format error",
					effect:  "Go syntax in place of the value",
					advice:  "have the table convertor print the value itself",
				})
			}
		}
	},
}

var goValue = regexp.MustCompile(`^(\[?(0x[0-9a-f]{9,12} ?)+\]?|&?map\[.*\]|&\{.*\}|<nil>)$|%!\w?\(`)

// firstCell returns the first cell of a column that matches.
func (s *Subject) firstCell(index int, matches func(string) bool) (string, bool) {
	for _, r := range s.Table.Rows {
		if index < len(r.Cells) && matches(r.Cells[index]) {
			return r.Cells[index], true
		}
	}
	return "", false
}

func (e *Evidence) aCell(text string) string {
	if e.HideValues {
		return "a cell"
	}
	return fmt.Sprintf("the cell %.60q", text)
}
