package rules

import (
	"slices"

	"github.com/colvet/colvet/internal/judge/filler"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/colpath"
	"github.com/colvet/colvet/internal/schema/tables"
)

func (s *Subject) fillers() filler.Evidence {
	return filler.Evidence{Version: s.Version, Go: s.Go, Controller: s.Controller, RoleWithoutStatus: s.RoleWithoutStatus}
}

// FilledBy says who fills a declared column. A real object with a value overrules the source.
func (s *Subject) FilledBy(declared int) filler.Answer {
	c := s.column(declared)
	answer := s.fillers().Of(c.Column)
	if listed, isUnlisted := listedFieldsOf(c); isUnlisted && s.Go != nil {
		answer = filler.Answer{FilledBy: model.FilledBy{Who: model.ByNobody, Reason: colpath.Follow(c.JSONPath, listed.root).WhyDeadIn(listed.name)}}
	}
	if answer.Who == model.ByNobody && c.isSeenNonZero() {
		return filler.Answer{FilledBy: model.FilledBy{Who: model.ByUnknown, Reason: "something outside this repository writes it"}}
	}
	return answer
}

// FillerAt is FilledBy for an index of a row. It is the zero value for a column that no CRD declares.
func (s *Subject) FillerAt(cell int) filler.Answer {
	if c, isDeclared := s.columnAt(cell); isDeclared {
		return s.FilledBy(c.index)
	}
	return filler.Answer{}
}

func (c column) whyBlank() filler.Cause { return c.subject.FilledBy(c.index).Cause }

// Shown returns the table as a reviewer should see it, with who fills each column.
func (s *Subject) Shown() model.Table {
	t := s.Completed()
	t.Columns = slices.Clone(t.Columns)
	t.From = s.from()
	isReal := func(r model.Row) bool { return r.Origin == model.OriginServer }
	for i := range t.Columns {
		filled := model.FilledBy{Who: model.ByServer}
		switch {
		case i > 0 && i <= len(s.declared()):
			filled = s.FilledBy(i - 1).FilledBy
		case i > 0 && s.SchemaHidden:
			filled = model.FilledBy{Who: model.ByUnknown, Reason: "the CRD could not be read"}
		}
		if slices.ContainsFunc(t.Rows, isReal) {
			filled.Seen = new(slices.ContainsFunc(t.Rows, func(r model.Row) bool { return isReal(r) && hasValue(r.Cells, i) }))
		}
		if filled.WasSeen() {
			filled.SeenIn = s.uidWithValue(i)
		}
		t.Columns[i].FilledBy = filled
	}
	return t
}

// uidWithValue returns the UID of the first custom resource with a value in a cell, or "".
func (s *Subject) uidWithValue(cell int) string {
	if i := slices.IndexFunc(s.Real, func(o tables.Object) bool { return hasValue(o.Cells, cell) }); i >= 0 {
		return string(metadataOf(s.Real[i]).GetUID())
	}
	return ""
}

func hasValue(cells []string, i int) bool { return i < len(cells) && !isPlaceholder(cells[i]) }

// isSeenNonZero holds if a cluster shows that something writes the field after all. A fixture is only somebody's idea.
func (c column) isSeenNonZero() bool {
	i, isServed := c.subject.cellIndex(c.index)
	return isServed && slices.ContainsFunc(c.subject.Table.Rows, func(r model.Row) bool {
		return r.Origin == model.OriginServer && i < len(r.Cells) && !slices.Contains([]string{"", "0", "false"}, r.Cells[i])
	})
}

func (s *Subject) from() model.From {
	switch {
	case s.Version != nil && s.Version.Definition.FromMarkers:
		return model.FromMarkers
	case s.Version != nil || s.SchemaHidden:
		return model.FromCRD
	}
	return model.FromCode
}
