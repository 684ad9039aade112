package rules

import (
	"strings"

	"github.com/colvet/colvet/internal/judge/filler"
	"github.com/colvet/colvet/internal/model"
)

const statusNotSavedID = "status-not-saved"

var statusNotSaved = &Rule{
	ID:      statusNotSavedID,
	Level:   model.Warning,
	Summary: "The controller sets the column's field, and the server never stores it.",
	Why: "With a status subresource, a plain `Create`, `Update`, `Patch` or `CreateOrUpdate` drops the status without a word. " +
		"Without one, `Status().Update` gets \"not found\". It is reported only if no code in the repository saves the kind's status " +
		"in the right way. It is also reported if the controller's own role lacks `RESOURCE/status`, and no file there grants that.",
	Bad:   savedWith("c.Update"),
	Good:  savedWith("c.Status().Update"),
	needs: aController,
	checkColumn: func(p *pass, c column) {
		if answer := c.subject.FilledBy(c.index); answer.Cause == filler.NotSaved {
			p.report(diagnostic{at: c.atPath(), message: answer.Reason, effect: alwaysBlank, advice: answer.Remedy})
		}
	},
}

func savedWith(call string) Example {
	e := withController(phaseColumn, `w.Status.Phase = "Running"`)
	code := &e.Files[len(e.Files)-1]
	code.Text = strings.Replace(code.Text, "c.Status().Update", call, 1)
	return e
}
