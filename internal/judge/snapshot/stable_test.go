package snapshot

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/colvet/colvet/internal/model"
)

func TestOnlyElapsedTimesBecomePlaceholders(t *testing.T) {
	date, declared := model.Column{Name: "Age", Type: "date", JSONPath: ".a"}, model.Column{Name: "Interval", Type: "string", JSONPath: ".b"}
	for _, c := range []struct {
		column     model.Column
		cell, want string
	}{
		{date, "2y101d", "<age>"}, {date, "4m30s", "<age>"}, {date, "<invalid>", "<invalid>"}, {date, "", ""},
		{declared, "5m", "5m"}, {declared, "30d", "30d"},
		{model.Column{Name: "Age", Type: "string"}, "5m", "<age>"},
		{model.Column{Name: "CPU", Type: "string"}, "500m", "500m"},
		{model.Column{Name: "Restarts", Type: "string"}, "2 (3y12d ago)", "2 (<age> ago)"},
		{model.Column{Name: "Name", Type: "string"}, "7d", "7d"},
	} {
		assert.Equal(t, c.want, stableCell(c.column, c.cell), "%s in %s", c.cell, c.column.Name)
	}
}
