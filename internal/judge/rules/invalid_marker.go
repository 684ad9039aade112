package rules

import "github.com/colvet/colvet/internal/model"

var invalidMarker = &Rule{
	ID:      "invalid-marker",
	Level:   model.Error,
	Summary: "controller-gen cannot read a printcolumn marker, or a server would refuse the column that it gives.",
	Why: "The next generation fails, or writes a CRD that cannot be installed. The usual causes are `type=int`, `jsonPath=` for " +
		"`JSONPath=`, and a path with no leading dot.",
	Bad:   withAge(phaseColumn, goTypes(`// +kubebuilder:printcolumn:name=Phase,type=str,JSONPath=".status.phase"`, phaseField)...),
	Good:  withAge(phaseColumn, goTypes(`// +kubebuilder:printcolumn:name=Phase,type=string,JSONPath=".status.phase"`, phaseField)...),
	needs: aMarkedType,
	checkTable: func(p *pass, s *Subject) {
		for i, lost := range s.Go.Lost {
			if lost.IsInvalid {
				p.report(diagnostic{
					at:      s.at(lost.Column, lost.Pos).blaming(lost.Culprit),
					message: lost.Why,
					effect:  "no CRD, once it is regenerated",
					advice:  lost.Fix,
					fix:     restoreMarker(s, i),
				})
			}
		}
	},
}
