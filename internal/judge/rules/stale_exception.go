package rules

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/sys/spell"
	"github.com/colvet/colvet/internal/sys/yamlfile"
)

// StaleExceptionID is the rule that finds an exception that is no longer needed.
const StaleExceptionID = "stale-exception"

var staleException = &Rule{
	ID:      StaleExceptionID,
	Level:   model.Error,
	Summary: "An exception is no longer needed.",
	Why: "It would hide the fault if that came back. An entry is stale when its rule ran on the resource and found nothing, " +
		"or when a full run no longer has the resource. " +
		"Failing on it keeps the list from growing stale.",
	Bad:          withAge(phaseColumn, exceptionFile("")),
	Good:         withAge(phaseColumn),
	ofExceptions: true,
	checkRun: func(p *pass) {
		type ruleOn struct{ rule, resource string }
		openColumns := map[ruleOn][]string{}
		for _, f := range p.earlier {
			if !f.Excepted {
				key := ruleOn{rule: f.Rule, resource: f.Resource}
				openColumns[key] = append(openColumns[key], f.Column)
			}
		}
		orPrune := ", or run colvet exceptions prune"
		if p.IsOfConvertors {
			orPrune = ""
		}
		for _, s := range p.review.Stale {
			d := diagnostic{
				at:      atException(s.Entry, s.Versions),
				message: fmt.Sprintf("the exception for %s is not needed: the rule finds nothing", s.Rule),
				effect:  "nothing yet; the problem could return unnoticed",
				advice:  "delete the entry" + orPrune,
			}
			if len(s.Unused) > 0 {
				d.at = atException(s.Entry, s.Unused)
				d.message += " in " + strings.Join(s.Unused, ", ")
				d.advice = "take " + strings.Join(s.Unused, ", ") + " out of versions" + orPrune
			} else if s.ResourceGone {
				d.message = fmt.Sprintf("the exception for %s is not needed: the resource is gone", s.Rule)
			}
			// The entry may be a slip for a column with an open finding, as kubectl's PORT is for Port.
			open := openColumns[ruleOn{rule: s.Rule, resource: s.Resource}]
			if column := cmp.Or(spell.Near(s.Column, open)...); column != "" {
				d.advice = "use column: " + yamlfile.Scalar(column)
			}
			p.report(d)
		}
	},
}
