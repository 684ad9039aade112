package rules

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/colvet/colvet/internal/model"
)

func TestShowingOfATableFromCode(t *testing.T) {
	for _, c := range []struct {
		phase, age string
		want       Showing
	}{{"Running", "5s", Filled}, {"", "5d", Blank}, {"", "3h5m", Blank}, {"", "9m59s", Undecided}, {"", "<unknown>", Undecided}, {"<none>", "5d", Idle}} {
		s := &Subject{}
		s.Table.Columns = []model.Column{{Name: "Name"}, {Name: "Phase"}, {Name: "Age"}}
		s.Table.Rows = []model.Row{{Origin: model.OriginServer, Cells: []string{"blue", c.phase, c.age}}}
		assert.Equal(t, c.want, s.Showing(1, "", time.Now()), c)
		assert.Equal(t, "empty-column", s.WentBlank(1).Rule)
	}
}
