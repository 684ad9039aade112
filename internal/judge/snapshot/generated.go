package snapshot

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/colvet/colvet/internal/model"
)

// Table is one table as a reviewer sees it, and as the server gave it. A golden file may hold either.
type Table struct {
	Shown, Served model.Table
	// IsRepeat is set for a copy with the columns of the first. It is compared only if the golden file has a table for every copy.
	IsRepeat bool
	// BuiltIn is set where the rows come from the bundled fixtures, which gain fields from release to release.
	BuiltIn bool
}

// closestTo returns the table's text. What colvet made up is not the user's to review, so each such cell keeps the
// golden copy's value as long as both are filled, blank or invalid.
func (t Table) closestTo(golden []line) string {
	t.Served.Unstored = false
	served := section(t.withGoldenCells(Stable(t.Served), golden))
	if slices.EqualFunc(parse(served), golden, func(a, b line) bool { return a.text == b.text }) {
		return served
	}
	return section(t.withGoldenCells(Stable(t.Shown), golden))
}

func (t Table) withGoldenCells(now model.Table, golden []line) model.Table {
	wide := slices.IndexFunc(golden, func(l line) bool { return strings.HasSuffix(l.text, " -o wide") && strings.HasPrefix(l.text, heading) })
	if wide < 0 || wide+1 >= len(golden) {
		return now
	}
	headers, rows := golden[wide+1].text, golden[wide+2:]
	for i, row := range now.Rows[:min(len(now.Rows), len(rows))] {
		cells := cellsByHeader(headers, rows[i].text)
		for j := 1; j < min(len(row.Cells), len(now.Columns)); j++ {
			old, ok := cells[strings.ToUpper(now.Columns[j].Name)]
			isMadeUp := row.Origin != model.OriginFixture || slices.Contains(row.Completed, j)
			isNewlyFilled := t.BuiltIn && slices.Contains([]string{"", "<none>", "<unset>"}, old) && classOf(row.Cells[j]) == filled
			isMadeUpAlike := isMadeUp && classOf(old) == classOf(row.Cells[j])
			keepsGolden := isMadeUpAlike || isNewlyFilled
			if ok && keepsGolden {
				row.Cells[j] = old
			}
		}
	}
	return now
}

const filled = "filled"

// headerText is a header. kubectl puts three spaces between columns.
var headerText = regexp.MustCompile(`\S+(?: {1,2}\S+)*`)

// cellsByHeader cuts a row where the headers start, counting characters.
func cellsByHeader(headers, row string) map[string]string {
	cells, runes := map[string]string{}, []rune(row)
	end := len(runes)
	for _, at := range slices.Backward(headerText.FindAllStringIndex(headers, -1)) {
		start := min(utf8.RuneCountInString(headers[:at[0]]), end)
		cells[headers[at[0]:at[1]]] = strings.TrimRight(string(runes[start:end]), " ")
		end = start
	}
	return cells
}

// classOf keeps a placeholder such as <age> or <invalid> apart from a value.
func classOf(cell string) string {
	if cell == "" || strings.HasPrefix(cell, "<") {
		return cell
	}
	return filled
}
