package lamps

import (
	"testing"

	"github.com/colvet/colvet/colvettest"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

func TestTable(t *testing.T) {
	colvettest.CheckTable(t, colvettest.Table{
		Resource:  "lamps.devices.example.com",
		Convertor: Table{},
		Object:    &Lamp{},
		List:      &LampList{},
		Options:   &metav1.TableOptions{},
		FailOn:    "warning",
	})
}
