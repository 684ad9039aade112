package tables

import (
	"slices"
	"strings"

	"github.com/colvet/colvet/internal/model"
)

// Completed returns the table as a reviewer should see it. A sample that has no status gets the status cells of a
// generated row, and a generated row that then shows nothing more is left out.
func (r Reading) Completed() model.Table {
	t := r.Table
	isGenerated := func(row model.Row) bool { return row.Origin == model.OriginGenerated }
	source := slices.IndexFunc(t.Rows, isGenerated)
	if source < 0 || len(r.Real) == 0 {
		return t
	}
	var others []model.Row
	t.Rows = slices.Clone(t.Rows)
	for i, row := range t.Rows {
		if isGenerated(row) {
			continue
		}
		if row.Origin == model.OriginFixture && lacksStatus(r.Real[len(others)].Content) {
			t.Rows[i] = withStatusCells(t.Columns, row, t.Rows[source])
		}
		others = append(others, t.Rows[i])
	}
	t.Rows = slices.DeleteFunc(t.Rows, func(row model.Row) bool { return isGenerated(row) && !fillsMore(row, others) })
	return t
}

func lacksStatus(object map[string]any) bool {
	status, _ := object["status"].(map[string]any)
	return len(status) == 0
}

func withStatusCells(columns []model.Column, row, generated model.Row) model.Row {
	row.Cells = slices.Clone(row.Cells)
	for i := range min(len(columns), len(row.Cells), len(generated.Cells)) {
		if strings.HasPrefix(columns[i].JSONPath, ".status") && row.Cells[i] == "" && generated.Cells[i] != "" {
			row.Cells[i] = generated.Cells[i]
			row.Completed = append(row.Completed, i)
		}
	}
	return row
}

func fillsMore(row model.Row, others []model.Row) bool {
	for i, cell := range row.Cells {
		if cell != "" && !slices.ContainsFunc(others, func(other model.Row) bool { return i < len(other.Cells) && other.Cells[i] != "" }) {
			return true
		}
	}
	return false
}
