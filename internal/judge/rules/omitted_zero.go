package rules

import (
	"fmt"

	"github.com/colvet/colvet/internal/model"
)

var omittedZero = &Rule{
	ID:      "omitted-zero",
	Level:   model.Warning,
	Summary: "A status counter or flag is `omitempty` and no pointer, so 0 and false print blank.",
	Why: "Zero ready replicas is just when a user needs the number, and a blank reads as \"not known yet\". " +
		"A default in the schema puts the value back, and then nothing is reported. " +
		"Nor is a total, which is zero only until it is known, or a column that needs `-o wide`.",
	Bad:   readyReplicas("int32"),
	Good:  readyReplicas("*int32"),
	needs: aGoType,
	checkColumn: func(p *pass, c column) {
		if field := c.subject.Go.OmitsZero(c.Path); field.HidesBadNews() && c.Works() && !c.Wide() {
			p.report(diagnostic{
				at:      c.subject.at(c.Name, field.Pos),
				message: fmt.Sprintf("%s is left out of the object when it is %s", field.Name, field.Zero),
				effect:  "a blank cell in place of " + field.Zero,
				advice:  fmt.Sprintf("make it *%s, or drop omitempty, or add // +kubebuilder:default=%s", field.GoType, field.Zero),
			})
		}
	},
}

func readyReplicas(goType string) Example {
	return withAge("- {name: Ready, type: integer, jsonPath: .status.readyReplicas}", goTypes(
		`// +kubebuilder:printcolumn:name=Ready,type=integer,JSONPath=".status.readyReplicas"`,
		"ReadyReplicas "+goType+" `json:\"readyReplicas,omitempty\"`")...)
}
