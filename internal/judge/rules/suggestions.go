package rules

import (
	"slices"
	"strings"

	"github.com/colvet/colvet/internal/input/config"
	"github.com/colvet/colvet/internal/judge/suggest"
	"github.com/colvet/colvet/internal/schema/crd"
)

// NeedsColumns reports whether it is a CRD's version that default-columns finds.
func (s *Subject) NeedsColumns() bool {
	return s.Version != nil && s.ShowsOnlyDefaults() && !s.isSuperseded()
}

// Suggest returns the columns to propose: a whole table where there is none, or else the one for health.
func (s *Subject) Suggest(settings config.Settings) []suggest.Column {
	if s.Version == nil {
		return nil
	}
	in := s.suggestInput()
	in.Width = settings.Width
	if s.ShowsOnlyDefaults() {
		return suggest.For(in)
	}
	return suggest.MissingHealth(in)
}

func (s *Subject) suggestInput() suggest.Input {
	return suggest.Input{Objects: s.Objects(), Evidence: s.fillers(), Customary: s.Customary, SeemsForeign: s.SeemsForeign}
}

// sureOf returns the columns that a fix may add. Age alone is none.
func sureOf(columns []suggest.Column) []suggest.Column {
	sure := slices.DeleteFunc(slices.Clone(columns), func(c suggest.Column) bool { return !c.Sure })
	if len(sure) == 1 && sure[0].JSONPath == crd.Age.JSONPath {
		return nil
	}
	return sure
}

// doubtsOf has a line for each column that is not sure.
func doubtsOf(columns []suggest.Column) string {
	text := ""
	for _, c := range columns {
		if !c.Sure {
			text += "not sure of " + c.Name + ": " + c.Doubt + "\n"
		}
	}
	return text
}

// SuggestedFix returns the change that adds all the suggested columns, or false if there are none.
func (s *Subject) SuggestedFix(settings config.Settings) (Fix, bool) {
	columns := s.Suggest(settings)
	return *addColumns(s, columns), len(columns) > 0
}

// Adding returns the change that puts columns after those which plain output shows, and so before Age.
func (s *Subject) Adding(columns []suggest.Column) crd.Change {
	at := 0
	for i, c := range s.declared() {
		if c.IsOfSubstance() && !c.Injected {
			at = i + 1
		}
	}
	return s.unchanged().Inserting(at, suggest.Specs(columns)...)
}

func namesOf(columns []suggest.Column) string {
	var names []string
	for _, c := range columns {
		names = append(names, c.Name)
	}
	return strings.Join(names, ", ")
}
