package rules

import (
	"slices"

	"github.com/colvet/colvet/internal/input/config"
)

// need says which subjects a rule can judge. An exception can be stale only where its rule's need is met.
type need func(*Evidence, *Subject) bool

func anything(*Evidence, *Subject) bool { return true }

func aTable(_ *Evidence, s *Subject) bool { return s.hasTable() }

// aTableInUse leaves out the default table of a superseded version, so that an exception for it does not go stale.
func aTableInUse(_ *Evidence, s *Subject) bool {
	isLetOff := s.isSuperseded() && s.ShowsOnlyDefaults()
	return s.hasTable() && !isLetOff
}

func aCRD(_ *Evidence, s *Subject) bool { return s.Version != nil }

func aGoType(_ *Evidence, s *Subject) bool { return s.Version != nil && s.Go != nil }

func aSeededTable(_ *Evidence, s *Subject) bool { return s.Seeded && s.hasTable() }

func anExtensionTable(_ *Evidence, s *Subject) bool { return s.hasTable() && !s.Resource.BuiltIn }

// itsCopies holds for a later copy, and for any CRD if the run would have had all its copies.
func itsCopies(e *Evidence, s *Subject) bool {
	if s.Original != nil {
		return true
	}
	return s.Version != nil && e.HasAllCopies
}

func fixtures(e *Evidence, s *Subject) bool {
	// Those of built-in resources come with colvet.
	hasFixtures := e.HasFixtures || s.Resource.BuiltIn
	return s.Seeded && hasFixtures
}

func goldenTables(e *Evidence, s *Subject) bool { return e.HasSnapshots && s.hasTable() }

func aHouseStyle(e *Evidence, s *Subject) bool {
	return s.hasTable() && slices.ContainsFunc(e.Styles, func(style config.Style) bool { return styleCovers(style, s.Resource) })
}

func aMarkedType(_ *Evidence, s *Subject) bool { return s.Marked }

func aController(_ *Evidence, s *Subject) bool { return s.Version != nil && s.Controller != nil }

func aSeededCRD(e *Evidence, s *Subject) bool { return s.Version != nil && aSeededTable(e, s) }

func aTableFromCode(_ *Evidence, s *Subject) bool {
	return s.hasTable() && s.Version == nil && !s.SchemaHidden
}
