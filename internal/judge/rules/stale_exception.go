package rules

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/sys/spell"
	"github.com/colvet/colvet/internal/sys/yamlfile"
)

var staleException = &Rule{
	ID:      "stale-exception",
	Level:   model.Error,
	Summary: "An exception excepts nothing.",
	Why: "It would hide the fault if that came back. An entry is stale when its rule ran on the resource and found nothing, " +
		"or when a full run no longer has the resource. " +
		"Failing on it is what makes the list only ever shrink.",
	Bad:          withAge(phaseColumn, exceptionFile("")),
	Good:         withAge(phaseColumn),
	ofExceptions: true,
	checkRun: func(p *pass) {
		open := map[[2]string][]string{}
		for _, f := range p.earlier {
			if !f.Excepted {
				open[[2]string{f.Resource, f.Rule}] = append(open[[2]string{f.Resource, f.Rule}], f.Column)
			}
		}
		orPrune := ", or run colvet exceptions prune"
		if p.IsOfConvertors {
			orPrune = ""
		}
		for _, s := range p.review.Stale {
			f := fault{
				fmt.Sprintf("the exception for %s is not needed: the rule finds nothing", s.Rule), "nothing yet; the fault could return unnoticed",
				"delete the entry" + orPrune,
			}
			versions := s.Versions
			if len(s.Unused) > 0 {
				versions = s.Unused
				f.message += " in " + strings.Join(s.Unused, ", ")
				f.fix = "take " + strings.Join(s.Unused, ", ") + " out of versions" + orPrune
			} else if s.ResourceGone {
				f.message = fmt.Sprintf("the exception for %s is not needed: the resource is gone", s.Rule)
			}
			// The entry may be a slip for a column with an open finding, as kubectl's PORT is for Port.
			if column := cmp.Or(spell.Near(s.Column, open[[2]string{s.Resource, s.Rule}])...); column != "" {
				f.fix = "use column: " + yamlfile.Scalar(column)
			}
			p.report(s.Resource, onlyVersion(versions), s.Column, s.Position, f)
		}
	},
}

func onlyVersion(versions []string) string {
	if len(versions) == 1 {
		return versions[0]
	}
	return ""
}
