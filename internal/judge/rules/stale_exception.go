package rules

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/colvet/colvet/internal/judge/exception"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/sys/spell"
	"github.com/colvet/colvet/internal/sys/yamlfile"
)

var staleException = &Rule{
	ID:      "stale-exception",
	Level:   model.Error,
	Summary: "An exception excepts nothing.",
	Why: "It would hide the fault if that came back. An entry is stale when its rule ran on the resource and found nothing, or when a full run no longer has the resource. " +
		"Failing on it is what makes the list only ever shrink.",
	Bad:          withAge(phaseColumn, exceptionFile("")),
	Good:         withAge(phaseColumn),
	ofExceptions: true,
	checkRun: func(p *pass) {
		for _, s := range p.review.Stale {
			f := fault{fmt.Sprintf("the exception for %s is not needed: the rule finds nothing", s.Rule), "nothing yet; the fault could return unnoticed", "delete the entry, or run colvet exceptions prune"}
			versions := s.Versions
			if len(s.Unused) > 0 {
				versions = s.Unused
				f.message += " in " + strings.Join(s.Unused, ", ")
				f.fix = "take " + strings.Join(s.Unused, ", ") + " out of versions, or run colvet exceptions prune"
			} else if s.ResourceGone {
				f.message = fmt.Sprintf("the exception for %s is not needed: the resource is gone", s.Rule)
			}
			if column := p.columnMeant(s.Entry); column != "" {
				f.fix = "use column: " + yamlfile.Scalar(column)
			}
			p.report(s.Resource, onlyVersion(versions), s.Column, s.Position, f)
		}
	},
}

// columnMeant returns the column with an open finding that the entry's is a slip for, as kubectl's PORT is for Port.
func (p *pass) columnMeant(e *exception.Entry) string {
	var open []string
	for _, f := range p.earlier {
		if f.Resource == e.Resource && f.Rule == e.Rule && !f.Excepted {
			open = append(open, f.Column)
		}
	}
	return cmp.Or(spell.Near(e.Column, open)...)
}

func onlyVersion(versions []string) string {
	if len(versions) == 1 {
		return versions[0]
	}
	return ""
}
