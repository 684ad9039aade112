package rules

import (
	"fmt"
	"slices"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/crd"
	"github.com/colvet/colvet/internal/sys/spell"
)

var lostColumn = &Rule{
	ID:      "lost-column",
	Level:   model.Warning,
	Summary: "The version that kubectl prefers lacks a column that an older one has, and still has its field.",
	Why: "Plain `kubectl get` switches to a new version as soon as it is served, and markers are easily left behind when types " +
		"are copied. A column that was only renamed, or moved to `-o wide`, is not lost.",
	Bad:   Example{Columns: phaseColumn + ageColumn, OlderColumns: readyColumn + phaseColumn + ageColumn},
	Good:  Example{Columns: readyColumn + phaseColumn + ageColumn, OlderColumns: readyColumn + phaseColumn + ageColumn},
	needs: aCRD,
	checkTable: func(p *pass, s *Subject) {
		versions := s.Version.Definition.NewestFirst()
		// default-columns speaks for a version that lost all.
		if len(versions) < 2 || versions[0].Name != s.Version.Name || s.ShowsOnlyDefaults() {
			return
		}
		reported := map[string]bool{}
		for _, older := range versions[1:] {
			for _, old := range older.Columns {
				if !old.IsOfSubstance() || reported[old.Name] || !s.hasLost(old) {
					continue
				}
				reported[old.Name] = true
				p.report(diagnostic{
					at:      s.atHeader(old.Name),
					message: fmt.Sprintf("%s has the column, and this version still has %s", older.Name, old.JSONPath),
					effect:  "a column that is gone from kubectl get",
					advice:  "add this column " + s.pasteable(old.Spec),
				})
			}
		}
	},
}

func (s *Subject) hasLost(old crd.Column) bool {
	here := s.Version.Declare([]crd.Spec{old.Spec})[0]
	isKept := slices.ContainsFunc(s.declared(), func(c crd.Column) bool {
		return spell.Letters(c.Name) == spell.Letters(old.Name) || c.Path.Canonical() == here.Path.Canonical()
	})
	isFieldDeclared := len(here.Path.Targets) > 0 && !here.Path.PassesOpenObject()
	if isKept || !isFieldDeclared {
		return false
	}
	return s.showsWell(old.Spec) && !deprecationNotice.MatchString(here.Path.Targets[0].Schema().Description)
}
