package rules

import (
	"fmt"

	"github.com/colvet/colvet/internal/model"
)

// InvalidFixtureID is the one rule that can fire several times on a version, with no column to tell them apart.
const InvalidFixtureID = "invalid-fixture"

var invalidFixture = &Rule{
	ID:      InvalidFixtureID,
	Level:   model.Error,
	Summary: "A fixture has an unknown field, breaks its schema, or uses a version that is not served.",
	Why: "Stored as it is, it would be pruned without a word or would break the whole list. " +
		"It is also a sample that users cannot apply. The run goes on without it.",
	Bad:   withAge(phaseColumn, sample("spec: {port: 8080}")...),
	Good:  withAge(phaseColumn, sample("spec: {server: {port: 8080}}")...),
	needs: fixtures,
	checkRun: func(p *pass) {
		for _, r := range p.Rejected {
			p.report(diagnostic{
				at:      location{resource: r.Resource, version: r.Version, fixture: r.Name, pos: r.Pos},
				message: fmt.Sprintf("fixture %q: %s", r.Name, r.Why),
				effect:  "a server refuses the object, so it has no row",
				advice:  r.Fix,
				data:    model.FindingData{Problem: r.Why},
			})
		}
	},
}
