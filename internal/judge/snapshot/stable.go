package snapshot

import (
	"regexp"
	"slices"
	"time"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/sys/spell"
)

// Placeholders for what changes from run to run.
const (
	age      = "<age>"
	instant  = "<time>"
	revision = "<revision>"
)

const duration = `\d+[ydhms](\d+[dhms])?`

var (
	wholeDuration = regexp.MustCompile(`^` + duration + `$`)
	wholeDays     = regexp.MustCompile(`^\d+[yd](\d+[dh])?$`)
	inSentence    = regexp.MustCompile(`\b` + duration + `( ago)\b|\b(in |over )` + duration + `\b`)
)

// Stable returns the table without what depends on the clock or on the server's own doings: elapsed times
// become a placeholder, and rows that were not seeded are dropped. A blank cell and <invalid> stay.
func Stable(t model.Table) model.Table {
	rows := t.Rows
	t.Rows = []model.Row{}
	for _, row := range rows {
		if row.Origin == model.OriginServer && !t.Unstored {
			continue
		}
		row.Cells = slices.Clone(row.Cells)
		for i := range min(len(row.Cells), len(t.Columns)) {
			row.Cells[i] = stableCell(t.Columns[i], row.Cells[i])
		}
		t.Rows = append(t.Rows, row)
	}
	return t
}

func stableCell(c model.Column, cell string) string {
	_, notTime := time.Parse(time.RFC3339, cell)
	switch {
	case c.Type == "date" && wholeDuration.MatchString(cell):
		return age
	case c.Type == "date" && notTime == nil:
		return instant
	case c.JSONPath == ".metadata.resourceVersion":
		return revision
	case c.JSONPath != "" || c.Name == "Name":
		return cell
	// Built-in resources print times into string columns, where 500m may be a quantity.
	case wholeDays.MatchString(cell), wholeDuration.MatchString(cell) && spell.WordsOf(c.Name).Has("age seen last duration completed"):
		return age
	}
	return inSentence.ReplaceAllString(cell, "${3}"+age+"${2}")
}
