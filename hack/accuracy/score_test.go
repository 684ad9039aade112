package main

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/colvet/colvet/internal/judge/suggest"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/output/report"
	"github.com/colvet/colvet/internal/schema/crd"
)

func withTables(tables ...model.Table) check { return check{Report: model.Report{Resources: tables}} }

func withFindings(findings ...model.Finding) check {
	return check{Report: model.Report{Findings: findings}}
}

func table(resource string, columns ...model.Column) model.Table {
	return model.Table{Resource: resource, Version: "v1", From: model.FromCRD, Columns: columns}
}

func column(name, path string, who model.Who) model.Column {
	return model.Column{Name: name, JSONPath: path, FilledBy: model.FilledBy{Who: who, File: "oven.go", Line: 7}}
}

func finding(rule string, severity model.Severity, resource, column string) model.Finding {
	return model.Finding{Rule: rule, Severity: severity, Resource: resource, Version: "v1", Column: column}
}

func results(figures []figure) (all []string) {
	for _, f := range figures {
		all = append(all, f.result)
	}
	return all
}

func TestRepositories(t *testing.T) {
	ovens := table("ovens", column("A", ".status.a", model.ByUnknown), column("B", ".status.b", model.ByController), column("C", ".spec.c", model.ByUnknown))
	var s repoScore
	add := func(exit int, cpu time.Duration, hasGoMod bool, tables ...model.Table) []string {
		c := withTables(tables...)
		c.ending = ending{exit, cpu * time.Second, "refused"}
		return s.add(project{resources: []string{"ovens"}}, c, hasGoMod)
	}
	assert.Equal(t, []string{"unknown who fills ovens/v1/A"}, add(1, 9, true, ovens, ovens, model.Table{Resource: "metrics", From: model.FromCode}))
	assert.Equal(t, []string{"also judged pans"}, add(0, 1, false, ovens, table("pans"), table("pans")))
	assert.Equal(t, []string{"exit 2: refused"}, add(2, 3, false, ovens))
	assert.Equal(t, []string{"no verdict on ovens"}, add(0, 2, false, model.Table{Resource: "ovens", Unread: true}))
	assert.Equal(t, []string{"2 of 4", "1 of 2", "2.5 s; 9.0 s", "1 of 2"}, results(s.figures()))
}

func TestClaims(t *testing.T) {
	about := func(column, text string) claim { return claim{"o/n", columnID{"ovens", "v1", column}, text} }
	s := claimScore{labels: map[claim]bool{
		about("A", "dead-path"): true, about("A", "unwritten-field"): false, about("", "too-wide"): true, about("A", "filled at oven.go:7"): true,
	}}
	c := withFindings(
		finding("dead-path", model.Error, "ovens", "A"), finding("dead-path", model.Error, "ovens", "A"),
		finding("unwritten-field", model.Warning, "ovens", "A"), finding("too-wide", model.Warning, "ovens", ""),
		finding("default-columns", model.Error, "pans", ""), finding("missing-age", model.Warning, "ovens", ""),
		finding("too-wide", model.Warning, "pans", ""))
	c.Resources = []model.Table{table("ovens", column("A", ".status.a", model.ByController), column("B", ".spec.b", model.ByUser))}

	assert.Equal(t, []string{"wrong: o/n\tovens\tv1\tA\tunwritten-field", "no label: o/n\tpans\tv1\t-\ttoo-wide"}, s.add("o/n", c))
	assert.Equal(t, []string{"1 of 1", "1 of 2", "0 of 1", "1 of 1", "1"}, results(s.figures()))
}

func TestLinesAreDrawnByHash(t *testing.T) {
	ovens := table("ovens")
	for _, name := range []string{"A", "B", "C", "D", "E"} {
		ovens.Columns = append(ovens.Columns, column(name, ".status.x", model.ByController))
	}
	var drawn []string
	for _, said := range drawLines("o/n", withTables(ovens, ovens)) {
		drawn = append(drawn, said.column)
	}
	// As given by: printf ovens/v1/A | sha256sum
	assert.Equal(t, []string{"A", "C"}, drawn)
}

func TestFaults(t *testing.T) {
	dead, blank := finding("dead-path", model.Error, "ovens", "FUEL"), finding("omitted-zero", model.Warning, "ovens", "Fuel")
	for name, c := range map[string]struct {
		before, after check
		caught        int
	}{
		"ended":            {withFindings(dead, blank), withFindings(blank), 1},
		"staying":          {withFindings(blank), withFindings(blank), 0},
		"another column":   {withFindings(finding("dead-path", model.Error, "ovens", "Heat")), check{}, 0},
		"another resource": {withFindings(finding("dead-path", model.Error, "pans", "Fuel")), check{}, 0},
	} {
		var s faultScore
		c.after.Resources = []model.Table{table("ovens")}
		misses := s.add(fault{resource: "ovens", column: "Fuel"}, c.before, c.after)
		assert.Equal(t, tally{c.caught, 1}, s.caught, name)
		assert.Len(t, misses, 1-c.caught, name)
		assert.Equal(t, name == "staying", s.stillReported.hits == 1, name)
	}
}

func TestServed(t *testing.T) {
	listed := server{hasDefaultTable: map[string]bool{"ovens": true, "pans": false, "trays": false}}
	flag := func(resource string) model.Finding { return finding("default-columns", model.Error, resource, "") }
	c := withFindings(flag("ovens"), flag("pans"), flag("ghosts"), flag("crds"), finding("too-wide", model.Warning, "trays", ""))
	c.Resources = []model.Table{{Resource: "ovens", From: model.FromCode}, {Resource: "ghosts", From: model.FromCode}, table("crds")}

	var s servedScore
	assert.Equal(t, []string{"own table blamed: pans", "invented: ghosts"}, s.add(listed, c))
	assert.Equal(t, []string{"default table not found: ovens", "passed in silence"}, s.add(listed, check{}))
	s.add(listed, check{ending: ending{exit: 1}})
	s.add(listed, check{Report: model.Report{Skipped: []model.Skip{{}}}})
	assert.Equal(t, []string{"1 of 4", "1 of 8", "1", "1 of 4"}, results(s.figures()))
}

func TestSuggestions(t *testing.T) {
	const age = ".metadata.creationTimestamp"
	showing := func(resource string, jsonPaths ...string) model.Table {
		shown := table(resource, model.Column{Name: "Name"})
		for _, path := range jsonPaths {
			shown.Columns = append(shown.Columns, model.Column{JSONPath: path})
		}
		return shown
	}
	offer := func(jsonPaths ...string) []report.Suggestion {
		s := report.Suggestion{Resource: "ovens", Version: "v1"}
		for _, path := range jsonPaths {
			s.Columns = append(s.Columns, suggest.Column{Spec: crd.Spec{JSONPath: path}})
		}
		return []report.Suggestion{s}
	}
	p := project{resources: []string{"ovens", "pans", "trays", "racks", "lids"}}
	ovens, older := showing("ovens", `.status.c[?(@.type=='Ready')].status`, age), showing("ovens", ".spec.old")
	ovens.Columns = append(ovens.Columns, model.Column{JSONPath: ".spec.wide", Wide: true}, column("Dead", ".spec.dead", model.ByNobody))
	older.Version = "v1beta1"
	racks := showing("racks", ".spec.stays")
	stripped := withTables(showing("ovens", age), showing("pans"), showing("trays"), racks)

	var s suggestionScore
	s.add(p, withTables(older, ovens, showing("pans", ".spec.a"), showing("trays", age), racks, showing("lids", ".spec.a")), stripped,
		offer(`.status.c[?(@.type == "Ready")].status`, ".spec.wide", ".spec.dead", ".spec.other", age))
	assert.Equal(t, []string{"50%; 50%; 50%"}, results(s.figures()))
	assert.Equal(t, 2, s.leftOut)

	// One resource weighs as much as the two above, and four of its five columns are all that can be found.
	s.add(p, withTables(showing("ovens", ".a", ".b", ".c", ".d", ".e")), stripped, offer(".a", ".b", ".c", ".d"))
	assert.Equal(t, []string{"75%; 75%; 75%"}, results(s.figures()))
}
