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
			if earlier, isRepeated := first[headerOf(c.Name)]; isRepeated {
				reportDuplicate(p, s, earlier, i)
			} else {
				first[headerOf(c.Name)] = i
			}
		}
	},
}

// reportDuplicate reports one of two columns with the same header. They are given by their indexes in a row.
func reportDuplicate(p *pass, s *Subject, earlierCell, laterCell int) {
	name := s.Table.Columns[laterCell].Name
	d := diagnostic{
		at:      s.atHeader(name),
		message: fmt.Sprintf("prints the same header as column %d, %q", earlierCell+1, s.Table.Columns[earlierCell].Name),
		effect:  headerOf(name) + " appears twice",
		advice:  "rename or remove one of the two",
	}
	later, isDeclared := s.columnAt(laterCell)
	if !isDeclared || later.Name != name {
		p.report(d)
		return
	}
	earlier, areBothDeclared := s.columnAt(earlierCell)
	blamed := later
	if later.Injected && areBothDeclared {
		blamed = earlier
		d.message = "prints the same header as a column that is added to every such resource"
		d.advice = "remove it"
	}
	if blamed.Exempt {
		return
	}
	d.at = blamed.atName()
	haveSamePath := areBothDeclared && earlier.Path.Canonical() == later.Path.Canonical()
	if haveSamePath || blamed.Path.Is("metadata", "name") {
		d.advice = "remove it, since it prints the same cells too"
		d.fix = removeColumn(blamed, p.Settings)
	} else if free := blamed.freeHeader(blamed.Path); free != "" {
		d.fix = setName(blamed, free)
		if blamed.index == later.index {
			d.advice = "use name: " + free + ", or remove one of the two"
		}
	}
	p.report(d)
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
			p.report(diagnostic{
				at:      s.at(m.Name, m.Pos).blaming("name="),
				message: "prints the same header as an earlier column",
				effect:  headerOf(m.Name) + " appears twice, once the CRD is regenerated",
				advice:  "rename or remove one of the two",
			})
		}
	}
}
