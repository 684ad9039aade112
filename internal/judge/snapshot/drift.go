package snapshot

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/sys/spell"
)

// difference is where a golden file stops matching. header is that of the column at fault, if one is.
type difference struct {
	line            int
	header, message string
}

// driftsOf returns the first difference in each version of a resource. names gives the column of each header.
func (g *Golden) driftsOf(resource string, now []line, names map[string]string) []Drift {
	golden := g.files[resource]
	var drifts []Drift
	done := map[string]bool{}
	for _, l := range slices.Concat(now, golden) {
		if done[l.version] {
			continue
		}
		done[l.version] = true
		if d := versionDifference(sections(golden, l.version), sections(now, l.version)); d.message != "" {
			drifts = append(drifts, Drift{
				Resource: resource, Version: l.version, Column: cmp.Or(names[d.header], d.header),
				Pos: model.Position{File: g.path(resource), Line: d.line}, Message: d.message, IsMissing: d.line == 0,
			})
		}
	}
	return drifts
}

// namesByHeader undoes the capitals that kubectl prints, for the columns of each resource.
func namesByHeader(tables []Table) map[string]map[string]string {
	names := map[string]map[string]string{}
	for _, t := range tables {
		if names[t.Shown.Resource] == nil {
			names[t.Shown.Resource] = map[string]string{}
		}
		for _, c := range t.Shown.Columns {
			names[t.Shown.Resource][strings.ToUpper(c.Name)] = c.Name
		}
	}
	return names
}

// versionDifference compares the tables of a version, one for each copy of its CRD that differs.
func versionDifference(golden, now [][]line) difference {
	switch {
	case len(golden) == 0 && len(now) == 0:
		return difference{line: 1, message: "the snapshot has lines under no version's heading"}
	case len(golden) == 0:
		return difference{message: "the snapshot is missing"}
	case len(now) == 0:
		return difference{line: golden[0][0].number, message: "the snapshot has a version that is gone"}
	}
	for i := range min(len(golden), len(now)) {
		if d := firstDifference(golden[i], now[i]); d.message != "" {
			return d
		}
	}
	switch {
	case len(now) > len(golden):
		return aboutCopy("a copy of the CRD now has a table of its own", golden[0], now[len(golden)])
	case len(golden) > len(now):
		return aboutCopy("no copy of the CRD has this table of the snapshot any more", golden[len(now)], now[0])
	}
	return difference{}
}

func aboutCopy(news string, golden, now []line) difference {
	d := firstDifference(golden, now)
	if d.message == "" {
		return difference{line: golden[0].number, message: news}
	}
	d.message = news + "; " + d.message
	return d
}

func firstDifference(golden, now []line) difference {
	words := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	// A changed cell moves the columns of every line, so a change in words is named before one in spacing.
	for _, tidy := range []func(string) string{words, strings.Clone} {
		for i := range max(len(golden), len(now)) {
			switch {
			case !isInTable(golden, i) && isInTable(now, i):
				return difference{line: golden[i-1].number, message: fmt.Sprintf("the table has a new line %q", tidy(now[i].text))}
			case i >= len(golden):
				return difference{line: golden[i-1].number, message: "the snapshot lacks the table with -o wide"}
			case i >= len(now), isInTable(golden, i) && !isInTable(now, i):
				return difference{line: golden[i].number, message: fmt.Sprintf("the table has lost the line %q", tidy(golden[i].text))}
			case tidy(golden[i].text) != tidy(now[i].text):
				header, how := columnAtFault(golden[:i+1], now[:i+1])
				lines := fmt.Sprintf("the table has %q where its snapshot has %q", tidy(now[i].text), tidy(golden[i].text))
				return difference{line: golden[i].number, header: header, message: how + lines}
			}
		}
	}
	return difference{}
}

func isInTable(lines []line, i int) bool {
	return i < len(lines) && !strings.HasPrefix(lines[i].text, heading)
}

// columnAtFault returns the first column in which the last lines of two tables differ, and the start of a sentence on how.
func columnAtFault(golden, now []line) (header, how string) {
	last := len(now) - 1
	top := last
	for top > 0 && isInTable(now, top-1) {
		top--
	}
	oldHeaders, headers := headerText.FindAllString(golden[top].text, -1), headerText.FindAllString(now[top].text, -1)
	added := spell.Words(headers).Less(oldHeaders)
	gone := spell.Words(oldHeaders).Less(headers)
	switch {
	case len(added) > 0 && len(gone) > 0:
		return added[0], "the column replaces " + gone[0] + ": "
	case len(added) > 0:
		return added[0], "the column is new: "
	case len(gone) > 0:
		return gone[0], "the column is gone: "
	}
	oldCells, cells := cellsByHeader(golden[top].text, golden[last].text), cellsByHeader(now[top].text, now[last].text)
	for i, header := range headers {
		if i >= len(oldHeaders) || header != oldHeaders[i] {
			return header, "the column has moved: "
		}
		if cells[header] != oldCells[header] {
			return header, "the cell differs: "
		}
	}
	return "", ""
}
