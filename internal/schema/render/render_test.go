package render

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/colvet/colvet/internal/model"
)

func ovens(rows ...[]string) model.Table {
	t := model.Table{Columns: []model.Column{{Name: "Name"}, {Name: "Phase"}, {Name: "Node", Wide: true}}}
	for _, cells := range rows {
		t.Rows = append(t.Rows, model.Row{Cells: cells})
	}
	return t
}

func TestTable(t *testing.T) {
	hot := ovens([]string{"hot", "Baking", "node-1"})
	assert.Equal(t, "NAME   PHASE\nhot    Baking\n", Table(hot, false))
	assert.Equal(t, "NAME   PHASE    NODE\nhot    Baking   node-1\n", Table(hot, true))
	assert.Equal(t, "NAME   PHASE\n", Table(ovens(), false))
	assert.Equal(t, "NAME   PHASE\nhot    a\\ab\n", Table(ovens([]string{"hot", "a\ab", ""}), false))
}

func TestWidth(t *testing.T) {
	for phase, longestLine := range map[string]string{
		"":                    "NAME   PHASE",
		"Baking":              "hot    Baking",
		"Glühend":             "hot    Gluhend",
		"Baking\nsince early": "hot    Baking...",
	} {
		table := ovens([]string{"hot", phase, "a wide cell does not count"})
		want := len(longestLine)
		assert.Equal(t, want, Width(table), phase)
		assert.Equal(t, phase, table.Rows[0].Cells[1], "the caller's table must not change")
	}
}

func TestSafe(t *testing.T) {
	for text, want := range map[string]string{
		"it's größer": "it's größer",
		"\x1b[2J":     `\x1b[2J`,
		"a\nb":        `a\nb`,
		"a\u202eb":    `a\u202eb`,
		"a\u2028b":    `a\u2028b`,
		"a\xffb":      "a\ufffdb",
	} {
		assert.Equal(t, want, Safe(text))
	}
	assert.Equal(t, "a\\r\nb\n", SafeLines("a\r\nb\n"))
}
