package rules

import (
	"strings"

	"github.com/colvet/colvet/internal/judge/filler"
	"github.com/colvet/colvet/internal/model"
)

var statusNotSaved = &Rule{
	ID:      "status-not-saved",
	Level:   model.Warning,
	Summary: "The controller sets the column's field, and the server never stores it.",
	Why: "With a status subresource, a plain `Update` drops the status without a word, and `Status().Update` is refused " +
		"unless a role grants `RESOURCE/status`. It is reported only if no code in the repository saves the kind's status properly, " +
		"or if no file there names that subresource.",
	Bad:   savedWith("c.Update"),
	Good:  savedWith("c.Status().Update"),
	needs: aController,
	checkColumn: func(p *pass, c column) {
		if answer := c.subject.FilledBy(c.index); answer.Cause == filler.NotSaved {
			remedy := "save it with Status().Update or Status().Patch"
			if _, isPlain := c.subject.Controller.PlainUpdate(); !isPlain {
				remedy = "grant update and patch on " + c.subject.Resource.Resource + "/status"
			}
			p.reportColumn(c, atPath, fault{answer.Reason, alwaysBlank, remedy})
		}
	},
}

func savedWith(call string) Example {
	e := withController(phaseColumn, `w.Status.Phase = "Running"`)
	e.Subresources = "status: {}\n"
	code := &e.Files[len(e.Files)-1]
	code.Text = strings.Replace(code.Text, "c.Status().Update", call, 1)
	return e
}
