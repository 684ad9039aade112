package rules

import (
	"fmt"
	"strings"

	"github.com/colvet/colvet/internal/model"
)

var duplicateColumn = &Rule{
	ID:      "duplicate-column",
	Level:   model.Error,
	Summary: "Two columns print the same header.",
	Why: "kubectl prints headers in upper case and always adds NAME. With two alike, " +
		"neither a reader nor a script can tell which is which.",
	Bad:   withAge(phaseColumn + "- {name: PHASE, type: string, jsonPath: .status.message}"),
	Good:  withAge(phaseColumn + "- {name: Message, type: string, jsonPath: .status.message}"),
	needs: aTable,
	checkTable: func(p *pass, s *Subject) {
		reportDuplicateMarkers(p, s)
		first := map[string]int{}
		for i, c := range s.Table.Columns {
			header := headerOf(c.Name)
			earlier, repeated := first[header]
			if !repeated {
				first[header] = i
				continue
			}
			f := fault{
				fmt.Sprintf("prints the same header as column %d, %q", earlier+1, s.Table.Columns[earlier].Name),
				header + " appears twice",
				"rename or remove one of the two",
			}
			if i > len(s.declared()) || s.declared()[i-1].Name != c.Name {
				p.report(s.Table.Resource, s.Table.Version, c.Name, s.Source(), f)
				continue
			}
			later := column{s.declared()[i-1], s, i - 1}
			if later.Injected && earlier > 0 {
				later = column{s.declared()[earlier-1], s, earlier - 1}
				f.message, f.fix = "prints the same header as a column that is added to every such resource", "remove it"
			}
			if later.Exempt {
				continue
			}
			name := later.freeHeader(later.Path)
			isRepeat := later.Path.Is("metadata", "name") ||
				earlier > 0 && s.declared()[earlier-1].Path.Canonical() == s.declared()[i-1].Path.Canonical()
			if isRepeat {
				f.fix = "remove it, since it prints the same cells too"
			} else if name != "" && later.index == i-1 {
				f.fix = "use name: " + name + ", or remove one of the two"
			}
			p.reportColumn(later, atName, f)
			if isRepeat {
				p.fixByRemoving(later)
			} else if name != "" {
				p.fixName(later, name)
			}
		}
	},
}

func headerOf(name string) string { return strings.ToUpper(strings.TrimSpace(name)) }

// repeatsHeader reports whether a marker would print an earlier header once more than the CRD does now.
func (s *Subject) repeatsHeader(index int) bool {
	header, surplus := headerOf(s.Go.Markers[index].Name), 0
	isRepeat := header == "NAME"
	for i, m := range s.Go.Markers[:index+1] {
		if headerOf(m.Name) == header {
			isRepeat = isRepeat || i < index
			surplus++
		}
	}
	for _, c := range s.declared() {
		if headerOf(c.Name) == header {
			surplus--
		}
	}
	return isRepeat && surplus > 0
}

// reportDuplicateMarkers judges the markers before any regeneration.
func reportDuplicateMarkers(p *pass, s *Subject) {
	if !s.Marked {
		return
	}
	for i, m := range s.Go.Markers {
		if s.repeatsHeader(i) {
			p.report(s.Table.Resource, s.Table.Version, m.Name, m.Pos, fault{
				"prints the same header as an earlier column", headerOf(m.Name) + " appears twice, once the CRD is regenerated",
				"rename or remove one of the two",
			})
			p.last().Culprit = "name="
		}
	}
}
