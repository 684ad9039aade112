package rules

import (
	"fmt"

	"github.com/colvet/colvet/internal/model"
)

var expiredException = &Rule{
	ID:           "expired-exception",
	Level:        model.Warning,
	Summary:      "An exception is past its `expires` date.",
	Why:          "Somebody meant to come back to it. It still applies, so that a build does not break merely because a day has passed.",
	Bad:          Example{Files: []File{exceptionFile("    expires: 2024-06-30\n")}},
	Good:         Example{Files: []File{exceptionFile("")}},
	ofExceptions: true,
	checkRun: func(p *pass) {
		for _, e := range p.review.Expired {
			p.report(diagnostic{
				at:      atException(e, e.Versions),
				message: fmt.Sprintf("the exception for %s expired on %s", e.Rule, e.Expires),
				effect:  "the problem that the exception accepts",
				advice:  "fix the finding and delete the entry, or move the date",
			})
		}
	},
}
