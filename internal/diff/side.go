package diff

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/colvet/colvet/internal/judge/snapshot"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/output/diffs"
	"github.com/colvet/colvet/internal/pipeline"
)

// table is one version of a resource in one of its differing copies, with its findings.
type table struct {
	model.Table
	// files holds its CRD and the equal copies.
	files    []string
	columns  []column
	findings []model.Finding
}

// side is one of the two runs.
type side struct {
	tables    []*table
	bySubject map[string][]*table
	resources map[string]bool
	// loose are the findings about no table.
	loose []model.Finding
}

func newSide(tables []*table, findings []model.Finding) side {
	s := side{tables: tables, bySubject: map[string][]*table{}, resources: map[string]bool{}}
	for _, t := range tables {
		s.bySubject[t.Subject()], s.resources[t.Resource] = append(s.bySubject[t.Subject()], t), true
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

// copyIn returns the copy whose path ends most like the file's, or else the original.
func copyIn(copies []*table, file string) *table {
	best, most := copies[0], 0
	for _, t := range copies {
		for _, other := range t.files {
			if shared := sharedEnding(file, other); shared > most {
				best, most = t, shared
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

func (t *table) stable() *model.Table {
	stable := snapshot.Stable(t.Table)
	stable.File, stable.Line, stable.Withheld, stable.Columns = "", 0, 0, model.NonNil(stable.Columns)
	return &stable
}
