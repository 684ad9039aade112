package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/crd"
	"github.com/colvet/colvet/internal/schema/render"
	"github.com/colvet/colvet/internal/sys/spell"
)

var tooWide = &Rule{
	ID:      "too-wide",
	Level:   model.Warning,
	Summary: "Without `-o wide`, the table is wider than the limit, which is 120 characters unless `width` sets another.",
	Why: "Lines wrap, and the table stops being one. The width is that of the headers and real objects, never of generated ones. " +
		"Built-in resources are left out, since their users cannot change them.",
	Bad:     withAge(phaseColumn+"- {name: Message, type: string, jsonPath: .status.message}", longMessage...),
	Good:    withAge(phaseColumn+"- {name: Message, type: string, jsonPath: .status.message, priority: 1}", longMessage...),
	sampled: true,
	needs:   anExtensionTable,
	checkTable: func(p *pass, s *Subject) {
		t := s.Table
		t.Rows = slices.DeleteFunc(slices.Clone(t.Rows), func(r model.Row) bool { return r.Origin == model.OriginGenerated })
		if width := render.Width(t); width > p.Width {
			p.report(diagnostic{
				at:      s.atTable(),
				message: fmt.Sprintf("the table is %d characters wide, over the limit of %d", width, p.Width),
				effect:  "lines wrap",
				advice:  fmt.Sprintf("give priority: 1 to a column, so that it shows only with -o wide; the widest is %q", widest(t)),
				data:    model.FindingData{Width: width},
				fix:     moveTextToWide(s, t, p.Width),
			})
		}
	},
}

var longMessage = sample("status:\n  phase: Failed\n  message: >-\n" +
	strings.Repeat("    the backend did not answer within the time allowed;\n", 2) + "    giving up")

func widest(t model.Table) string {
	name, most := t.Columns[0].Name, 0
	for i, c := range t.Columns {
		width := len(c.Name)
		for _, r := range t.Rows {
			if i < len(r.Cells) {
				shown, _, _ := strings.Cut(r.Cells[i], "\n")
				width = max(width, len(shown))
			}
		}
		if i > 0 && !c.Wide && width > most {
			name = c.Name
			most = width
		}
	}
	return name
}

// moveTextToWide moves free text to -o wide. It is nil unless the rest then fit: which other column can wait is for the author to say.
func moveTextToWide(s *Subject, t model.Table, limit int) *Fix {
	if s.Version == nil {
		return nil
	}
	t.Columns = slices.Clone(t.Columns)
	columns := s.unchanged()
	var moved []string
	for render.Width(t) > limit {
		name := widest(t)
		i := slices.IndexFunc(columns, func(c crd.ChangedColumn) bool { return c.Name == name && c.Priority == 0 })
		// Name comes before the declared columns.
		cell := i + 1
		if i < 0 || cell >= len(t.Columns) || !spell.WordsOf(columns[i].JSONPath).Ends("message description") {
			return nil
		}
		columns[i].Priority = 1
		t.Columns[cell].Wide = true
		moved = append(moved, name)
	}
	return setColumns(s, unsafe, "Show "+strings.Join(moved, ", ")+" only with -o wide", columns)
}
