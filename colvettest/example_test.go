package colvettest_test

import (
	"fmt"

	"github.com/colvet/colvet/colvettest"
)

// printer stands in for the *testing.T or GinkgoT() that a test has.
type printer struct{}

func (printer) Helper()                           {}
func (printer) Logf(string, ...any)               {}
func (printer) Errorf(format string, args ...any) { fmt.Printf(format+"\n", args...) }
func (printer) Fatalf(format string, args ...any) { fmt.Printf(format+"\n", args...) }

func ExampleCheck() {
	t := printer{}

	// The path is found from the package's folder or one above it.
	colvettest.Check(t, colvettest.Options{CRDs: []string{"testdata/cases/moved-field.yaml"}})
	// Output:
	// ../testdata/cases/moved-field.yaml:20: error: exporters.cases.example.com/v1: column "Port": .spec.port is not in the schema (dead-path)
	//     users see: the cell is always blank
	//     fix: you may have meant .spec.server.port
}
