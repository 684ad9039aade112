package rules

import (
	"fmt"

	"github.com/colvet/colvet/internal/judge/filler"
	"github.com/colvet/colvet/internal/model"
)

const prunedFieldID = "pruned-field"

var prunedField = &Rule{
	ID:      prunedFieldID,
	Level:   model.Warning,
	Summary: "The column reads a field that the storage version lacks, and nothing converts between the versions.",
	Why: "With no conversion webhook, the server prunes each object by the storage version's schema before it stores it. " +
		"Nothing is reported if a patch, a bundle or the Go code shows a conversion, or if the CRD was generated in another repository.",
	Bad:   storedAs("{type: object}"),
	Good:  storedAs("{type: object, x-kubernetes-preserve-unknown-fields: true}"),
	needs: aCRD,
	checkColumn: func(p *pass, c column) {
		if c.whyBlank() != filler.Pruned {
			return
		}
		storage := c.subject.Version.Definition.Storage
		p.report(diagnostic{
			at:      c.atPath(),
			message: fmt.Sprintf("%s is not in the storage version, %s, and there is no conversion webhook", c.JSONPath, storage),
			effect:  alwaysBlank,
			advice:  fmt.Sprintf("add the field to %s, store %s, or add a conversion webhook", storage, c.subject.Version.Name),
		})
	},
}

func storedAs(schema string) Example {
	e := withAge(phaseColumn)
	e.StorageSchema = schema
	return e
}
