package colvet_test

import (
	"context"
	"fmt"

	"github.com/colvet/colvet"
)

func ExampleRun() {
	report, err := colvet.Run(context.Background(), colvet.Options{Inputs: []string{"testdata/cases/moved-field.yaml"}})
	if err != nil {
		fmt.Println(err)
		return
	}
	for _, finding := range report.Findings {
		fmt.Println(finding.Rule, "at line", finding.Line, "-", finding.Fix)
	}
	fmt.Println("failed:", report.Failed())
	// Output:
	// dead-path at line 20 - you may have meant .spec.server.port
	// failed: true
}
