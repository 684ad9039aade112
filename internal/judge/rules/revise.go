package rules

import (
	"slices"
	"time"

	"github.com/colvet/colvet/internal/input/gotypes"
	"github.com/colvet/colvet/internal/judge/suggest"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/crd"
	"github.com/colvet/colvet/internal/schema/generate"
)

// Revised returns the subject as it would be once the offer is taken: its columns, its markers and its table.
// The offer may be that of another copy with the same columns.
func (s *Subject) Revised(offer Offer, now time.Time) *Subject {
	revised := *s
	revised.Version, revised.Revision = s.Version.Revised(offer.Columns), offer.Columns
	if s.Revision != nil {
		revised.Revision = s.Revision.Then(offer.Columns)
	}
	if s.FromGo() {
		goType := *s.Go
		goType.Markers = s.markersAfter(offer.Columns)
		if offer.markers != nil {
			goType.Markers, goType.Lost = offer.markers.markers, offer.markers.lost
		}
		revised.Go, revised.Marked = &goType, s.Marked || len(goType.Markers) > 0
	}
	revised.preview(now)
	return &revised
}

// markersAfter makes to the markers the changes that a revision makes to the columns.
func (s *Subject) markersAfter(revision crd.Revision) []gotypes.Marker {
	replacements := map[int][]gotypes.Marker{}
	for declared := range s.declared() {
		replacements[s.markerOf(declared)] = nil
	}
	var added []gotypes.Marker
	for _, c := range revision {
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

// preview gives the subject the table that the server's own convertor makes of its objects.
func (s *Subject) preview(now time.Time) {
	served := s.Version.Specs()
	if i := slices.IndexFunc(s.declared(), func(c crd.Column) bool { return c.Path.Invalid != nil }); i >= 0 {
		served = served[:i]
	}
	objects := s.Objects()
	for _, object := range generate.Stored(s.Version, objects, s.Controller, now) {
		objects = append(objects, object.Object)
	}
	s.Table, s.Real = suggest.Preview(s.Version, served, objects), slices.Clone(s.Real)
	for i := range s.Table.Rows {
		s.Table.Rows[i].Origin = model.OriginGenerated
		if i < len(s.Real) {
			s.Table.Rows[i].Origin, s.Real[i].Cells = model.OriginFixture, s.Table.Rows[i].Cells
		}
	}
}
