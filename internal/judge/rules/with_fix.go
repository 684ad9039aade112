package rules

import (
	"time"

	"github.com/colvet/colvet/internal/golang/gotypes"
	"github.com/colvet/colvet/internal/schema/crd"
	"github.com/colvet/colvet/internal/schema/generate"
	"github.com/colvet/colvet/internal/schema/tables"
)

// With returns the subject as it would be once the fix is taken: its columns, its markers and its table.
// The fix may be that of another copy with the same columns.
func (s *Subject) With(fix Fix, now time.Time) *Subject {
	changed := *s
	changed.Version, changed.Change = s.Version.With(fix.Columns), fix.Columns
	if s.Change != nil {
		changed.Change = s.Change.Then(fix.Columns)
	}
	if s.FromGo() {
		goType := *s.Go
		goType.Markers = s.markersAfter(fix.Columns)
		if fix.markers != nil {
			goType.Markers, goType.Lost = fix.markers.markers, fix.markers.lost
		}
		changed.Go, changed.Marked = &goType, s.Marked || len(goType.Markers) > 0
	}
	made := tables.Make(changed.Version, s.Objects(), generate.Stored(changed.Version, s.Objects(), s.Controller, now))
	changed.Table, changed.Real = made.Table, made.Real
	return &changed
}

// markersAfter makes to the markers the changes that a change makes to the columns.
func (s *Subject) markersAfter(change crd.Change) []gotypes.Marker {
	replacements := map[int][]gotypes.Marker{}
	for declared := range s.declared() {
		replacements[s.markerOf(declared)] = nil
	}
	var added []gotypes.Marker
	for _, c := range change {
		if c.From == crd.NewColumn {
			added = append(added, gotypes.Marker{Spec: c.Spec})
		} else if i := s.markerOf(c.From); i >= 0 {
			m := s.Go.Markers[i]
			m.Name, m.Type, m.JSONPath, m.Priority = c.Name, c.Type, c.JSONPath, c.Priority
			replacements[i], added = append(added, m), nil
		}
	}
	var markers []gotypes.Marker
	for i, m := range s.Go.Markers {
		if replacement, hasColumn := replacements[i]; hasColumn {
			markers = append(markers, replacement...)
		} else {
			markers = append(markers, m)
		}
	}
	return append(markers, added...)
}
