package diff

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/colvet/colvet/internal/judge/rules"
	"github.com/colvet/colvet/internal/judge/snapshot"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/output/diffs"
	"github.com/colvet/colvet/internal/pipeline"
	"github.com/colvet/colvet/internal/schema/crd"
)

// table is one version of a resource in one of its differing copies, with its findings.
type table struct {
	model.Table
	// files holds its CRD and the equal copies.
	files    []string
	columns  []column
	findings []model.Finding

	// subject is what was judged. It is nil in a saved report.
	subject *rules.Subject
	// pairings are set in the head.
	pairings []pairing
	// remembered holds Seen and SeenIn for the saved report, by cell, where tonight's objects show no value.
	remembered map[int]model.FilledBy
	// mayBeMissedInBase is set in place of pairings, if the base may lack it only because colvet now reads more.
	mayBeMissedInBase bool
}

// side is one of the two runs.
type side struct {
	tables    []*table
	bySubject map[string][]*table
	resources map[string]bool
	// loose are the findings about no table.
	loose []model.Finding
}

// findings returns those of all tables, and the loose ones.
func (s side) findings() []model.Finding {
	all := slices.Clone(s.loose)
	for _, t := range s.tables {
		all = append(all, t.findings...)
	}
	return all
}

func newSide(tables []*table, findings []model.Finding) side {
	s := side{tables: tables, bySubject: map[string][]*table{}, resources: map[string]bool{}}
	for _, t := range tables {
		s.bySubject[t.Subject()] = append(s.bySubject[t.Subject()], t)
		s.resources[t.Resource] = true
	}
	for _, f := range findings {
		copies := s.bySubject[f.Subject()]
		if len(copies) == 0 {
			s.loose = append(s.loose, f)
			continue
		}
		// A finding in another file, such as at a marker, is the original's.
		owner := copies[max(0, slices.IndexFunc(copies, func(t *table) bool { return t.File == f.File }))]
		owner.findings = append(owner.findings, f)
	}
	return s
}

func sideOfRun(r *pipeline.Result) side {
	var tables []*table
	for _, s := range r.Subjects {
		t := &table{Table: s.Shown(), files: []string{s.Table.File}, columns: columnsOf(s)}
		t.judgedAs(s)
		if s.Version != nil {
			for _, d := range s.Version.Definition.Copies {
				t.files = append(t.files, d.Pos.File)
			}
		}
		tables = append(tables, t)
	}
	return newSide(tables, r.Report.Findings)
}

func sideOfReport(r *model.Report) side {
	var tables []*table
	for _, t := range r.Resources {
		tables = append(tables, &table{Table: t, files: []string{t.File}})
	}
	s := newSide(tables, r.Findings)
	for _, t := range tables {
		t.columns = servedColumns(t.Table, t.findings)
	}
	return s
}

// sideAsReport returns a run's tables in the form that a saved report gives, to compare with one.
func sideAsReport(r *pipeline.Result) side {
	s := sideOfReport(r.Report)
	for _, subject := range r.Subjects {
		for _, t := range s.bySubject[subject.Table.Subject()] {
			if t.subject == nil && t.File == subject.Table.File && t.Line == subject.Table.Line {
				t.judgedAs(subject)
			}
		}
	}
	return s
}

func (t *table) judgedAs(s *rules.Subject) {
	t.subject = s
	for i, c := range t.columns {
		t.columns[i].judged = s.FillerAt(c.cell)
	}
}

// definition returns the copy of the CRD that a judged table is from, or nil.
func (t *table) definition() *crd.Definition {
	if t.subject.Version == nil {
		return nil
	}
	return t.subject.Version.Definition
}

// column returns the first of that name.
func (t *table) column(name string) column {
	if i := slices.IndexFunc(t.columns, func(c column) bool { return c.name == name }); i >= 0 {
		return t.columns[i]
	}
	return column{}
}

// finding returns one about a column, of a rule that matches. It may be nil.
func (t *table) finding(column string, matches func(rule string) bool) *model.Finding {
	if i := slices.IndexFunc(t.findings, func(f model.Finding) bool { return f.Column == column && matches(f.Rule) }); i >= 0 {
		return &t.findings[i]
	}
	return nil
}

// copyIn returns the copy whose path ends most like the file's, or else the original.
func copyIn(copies []*table, file string) *table {
	best, most := copies[0], 0
	for _, t := range copies {
		for _, other := range t.files {
			if shared := sharedEnding(file, other); shared > most {
				best = t
				most = shared
			}
		}
	}
	return best
}

// sharedEnding counts the names that two paths have in common at their ends.
func sharedEnding(a, b string) int {
	x, y := strings.Split(filepath.ToSlash(a), "/"), strings.Split(filepath.ToSlash(b), "/")
	n := 0
	for n < min(len(x), len(y)) && x[len(x)-1-n] == y[len(y)-1-n] {
		n++
	}
	return n
}

// changesSince is empty where either table is not known.
func (t *table) changesSince(was *table) []diffs.ColumnChange {
	if t.Unread || was.Unread {
		return nil
	}
	return compareColumns(was.columns, t.columns)
}

// stable returns the table to print, less what may differ between two runs over the same CRD.
func (t *table) stable() *model.Table {
	stable := snapshot.Stable(t.Table)
	stable.File = ""
	stable.Line = 0
	stable.Withheld = 0
	stable.Columns = model.NonNil(stable.Columns)
	return &stable
}
