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
	changed.Version = s.Version.With(fix.Columns)
	changed.Change = fix.Columns
	if s.Change != nil {
		changed.Change = s.Change.Then(fix.Columns)
	}
	if s.FromGo() {
		goType := *s.Go
		goType.Markers = s.markersAfter(fix.Columns)
		if fix.markers != nil {
			goType.Markers = fix.markers.markers
			goType.Lost = fix.markers.lost
		}
		changed.Go = &goType
		changed.Marked = s.Marked || len(goType.Markers) > 0
	}
	made := tables.Make(changed.Version, s.Objects(), generate.Stored(changed.Version, s.Objects(), s.Controller, now))
	changed.Table = made.Table
	changed.Real = made.Real
	return &changed
}

// markersAfter makes to the markers the changes that a change makes to the columns.
func (s *Subject) markersAfter(change crd.Change) []gotypes.Marker {
	replacements := map[int][]gotypes.Marker{}
	for declared := range s.declared() {
		replacements[s.markerOf(declared)] = nil
	}
	// added holds the new markers that wait to be put before the next old one.
	var added []gotypes.Marker
	for _, c := range change {
		if c.From == crd.NewColumn {
			added = append(added, gotypes.Marker{Spec: c.Spec})
		} else if i := s.markerOf(c.From); i >= 0 {
			m := s.Go.Markers[i]
			m.Name = c.Name
			m.Type = c.Type
			m.JSONPath = c.JSONPath
			m.Priority = c.Priority
			replacements[i] = append(added, m)
			added = nil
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
