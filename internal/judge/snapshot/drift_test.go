package snapshot

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestDriftNamesTheColumn(t *testing.T) {
	const table = "NAME   PHASE   LAST RUN\nblue   Hot     <age>\n"
	file := func(tables ...string) []line {
		var text strings.Builder
		for _, table := range tables {
			text.WriteString("\n## v1\n" + table + "\n## v1 -o wide\n" + table)
		}
		return parse(header + "\n" + text.String())
	}
	const deeper = "NAME   DEPTH   PHASE   LAST RUN\nblue   3       Hot     <age>\n"
	for want, c := range map[string]struct{ golden, now []line }{
		`Depth: the column is new: the table has "NAME DEPTH`:                    {file(table), file(deeper)},
		`Depth: the column is gone: `:                                            {file(deeper), file(table)},
		`STATE: the column replaces PHASE: `:                                     {file(table), file(strings.Replace(table, "PHASE", "STATE", 1))},
		`LAST RUN: the column has moved: `:                                       {file(table), file("NAME   LAST RUN   PHASE\nblue   <age>      Hot\n")},
		`PHASE: the cell differs: the table has "blue <age>"`:                    {file(table), file(strings.Replace(table, "Hot", "   ", 1))},
		`: the table has a new line "red Hot <age>"`:                             {file(table), file(table + "red    Hot     <age>\n")},
		`: the table has lost the line "red Hot <age>"`:                          {file(table + "red    Hot     <age>\n"), file(table)},
		`Depth: a copy of the CRD now has a table of its own; the column is new`: {file(table), file(table, deeper)},
		`Depth: no copy of the CRD has this table of the snapshot any more`:      {file(table, deeper), file(table)},
		`: the snapshot lacks the table with -o wide`:                            {file(table)[:3], file(table)},
	} {
		drifts := (&Golden{files: map[string][]line{"kilns": c.golden}}).driftsOf("kilns", c.now, map[string]string{"DEPTH": "Depth"})
		require.Len(t, drifts, 1, want)
		assert.Regexp(t, "^"+want, drifts[0].Column+": "+drifts[0].Message)
	}
}
