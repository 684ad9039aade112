package rules

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/colvet/colvet/internal/model"
)

var mistypedCell = &Rule{
	ID:      "mistyped-cell",
	Level:   model.Warning,
	Summary: "A table that comes from code has a cell that is not of its column's type.",
	Why: "Dashboards and other clients sort and parse a cell by the type that its column declares. " +
		"A cell counts as the JSON that a client gets. A placeholder such as `<none>` is fine in any column.",
	Bad:     counted("three"),
	Good:    counted("3"),
	sampled: true,
	needs:   aTableFromCode,
	checkTable: func(p *pass, s *Subject) {
		for i, c := range s.Table.Columns {
			isWrong := func(cell string) bool {
				return !isPlaceholder(cell) && !goValue.MatchString(cell) && !isOfType(cell, c.Type)
			}
			if cell, found := s.firstCell(i, isWrong); found {
				p.report(diagnostic{
					at:      s.atHeader(c.Name),
					message: fmt.Sprintf("%s is not of the column's type, %s", p.aCell(cell), c.Type),
					effect:  "a value that clients cannot sort or parse",
					advice:  "declare the column as a string, or have the table convertor give a value of that type",
				})
			}
		}
	},
}

func counted(cell string) Example {
	e := served(row("blue", cell, "5d"))
	e.Served.Columns[1] = model.Column{Name: "Replicas", Type: "integer"}
	return e
}

// isPlaceholder holds for a blank, and for a word such as <none>.
func isPlaceholder(cell string) bool {
	isBracketed := strings.HasPrefix(cell, "<") && strings.HasSuffix(cell, ">")
	return cell == "" || isBracketed
}

var elapsed = regexp.MustCompile(`^(\d+[ydhms])+$`)

func isOfType(cell, columnType string) bool {
	number, notNumber := strconv.ParseFloat(cell, 64)
	switch columnType {
	case "integer":
		return notNumber == nil && number == math.Trunc(number)
	case "number":
		return notNumber == nil
	case "boolean":
		return strings.EqualFold(cell, "true") || strings.EqualFold(cell, "false")
	case "date":
		_, notTime := time.Parse(time.RFC3339, cell)
		return notTime == nil || elapsed.MatchString(cell)
	}
	return true
}
