// Package render lays tables out with kubectl's printer, and keeps users' text from acting on a terminal.
// Table takes a model.Table and returns what kubectl get prints. Safe takes any text and spells its control characters out.
package render

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/cli-runtime/pkg/printers"

	"github.com/colvet/colvet/internal/model"
)

// Table returns what kubectl get prints for the table. A table with no rows still gets its headers.
func Table(t model.Table, wide bool) string {
	table := &metav1.Table{}
	for _, c := range t.Columns {
		definition := metav1.TableColumnDefinition{Name: Safe(c.Name)}
		if c.Wide {
			definition.Priority = 1
		}
		table.ColumnDefinitions = append(table.ColumnDefinitions, definition)
	}
	for _, row := range t.Rows {
		cells := make([]any, len(row.Cells))
		for i, cell := range row.Cells {
			cells[i] = cell
		}
		table.Rows = append(table.Rows, metav1.TableRow{Cells: cells})
	}
	if len(t.Rows) == 0 {
		// The printer writes nothing without a row. The empty line that this one gives is cut off below.
		table.Rows = []metav1.TableRow{{}}
	}
	var out strings.Builder
	if err := printers.NewTablePrinter(printers.PrintOptions{Wide: wide}).PrintObj(table, &out); err != nil {
		return err.Error() + "\n"
	}
	if len(t.Rows) == 0 {
		return SafeLines(strings.TrimSuffix(out.String(), "\n"))
	}
	return SafeLines(out.String())
}

// Width returns the length of the longest line of plain output, in characters.
func Width(t model.Table) int {
	t.Rows = slices.Clone(t.Rows)
	for i, row := range t.Rows {
		t.Rows[i].Cells = slices.Clone(row.Cells)
		for j, cell := range row.Cells {
			// kubectl shows only a cell's first line.
			if end := strings.IndexAny(cell, "\f\n\r"); end >= 0 {
				t.Rows[i].Cells[j] = cell[:end] + "..."
			}
		}
	}
	width := 0
	for line := range strings.Lines(Table(t, false)) {
		width = max(width, utf8.RuneCountInString(strings.TrimRight(line, " \n")))
	}
	return width
}

// Safe spells out the characters that would move a cursor, start a line or reorder text.
func Safe(text string) string {
	if !strings.ContainsFunc(text, acts) && utf8.ValidString(text) {
		return text
	}
	var b strings.Builder
	for _, r := range text {
		if acts(r) {
			b.WriteString(strings.Trim(fmt.Sprintf("%+q", r), "'"))
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}

// SafeLines is Safe for text whose line breaks are meant.
func SafeLines(text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = Safe(line)
	}
	return strings.Join(lines, "\n")
}

func acts(r rune) bool {
	return unicode.IsControl(r) || unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}
