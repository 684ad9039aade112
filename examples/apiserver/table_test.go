package lamps

import (
	"testing"

	"github.com/colvet/colvet/colvettest"
)

func TestTable(t *testing.T) {
	colvettest.CheckTable(t, colvettest.Table{
		Resource:  "lamps.devices.example.com",
		Convertor: Table{},
		Object:    &Lamp{},
		FailOn:    "warning",
	})
}
