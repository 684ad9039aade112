// Package model holds the plain values that the stages of a run pass on: the Report, with its tables, findings, skips
// and notes, and the two kinds of error. Their JSON form is the report format. It imports nothing else of colvet.
package model

import (
	"cmp"
	"slices"
)

// SchemaVersion is the version of the JSON report. Fields are only ever added within a version.
const SchemaVersion = 1

// RulesVersion is raised in each release that may judge an unchanged project in another way. A diff then knows that
// a saved report's silence, or its word on who fills a column, is no evidence of a change.
const RulesVersion = 1

// The planes on which tables can be read.
const (
	PlaneEmbedded = "embedded"
	PlaneEnvtest  = "envtest"
	PlaneCluster  = "cluster"
	// PlaneConvertor is no server: a test has called a table convertor.
	PlaneConvertor = "convertor"
)

// Report is the result of one run.
type Report struct {
	SchemaVersion int    `json:"schemaVersion"`
	RulesVersion  int    `json:"rulesVersion"`
	Plane         string `json:"plane"`
	// Kubernetes is the version of the server that gave the tables.
	Kubernetes string    `json:"kubernetes"`
	Resources  []Table   `json:"resources"`
	Findings   []Finding `json:"findings"`
	Skipped    []Skip    `json:"skipped"`
	// Notes say what the run left out or could not exercise.
	Notes []string `json:"notes"`
	// VerboseNotes are those of the notes that ask nothing of the reader, and so are printed only with -v.
	VerboseNotes []string `json:"verboseNotes,omitempty"`
	// Rules lists those that had something to judge.
	Rules []string `json:"rules"`
	// Inventory says what became of each file or document that may declare a resource.
	Inventory []Input `json:"inventory"`
}

// Subject joins a resource and a version the way that every report does.
func Subject(resource, version string) string {
	if version == "" {
		return resource
	}
	return resource + "/" + version
}

// Failed reports whether a finding or a skip fails the run.
func (r *Report) Failed() bool {
	return slices.ContainsFunc(r.Findings, func(f Finding) bool { return f.Failing }) ||
		slices.ContainsFunc(r.Skipped, func(s Skip) bool { return s.Failing })
}

// Normalize sorts the lists, drops repeats and makes empty lists non-nil, so that equal runs give equal bytes.
func (r *Report) Normalize() {
	slices.SortStableFunc(r.Resources, func(a, b Table) int {
		return cmp.Or(cmp.Compare(a.Resource, b.Resource), cmp.Compare(a.Version, b.Version))
	})
	slices.SortFunc(r.Findings, compareFindings)
	slices.SortFunc(r.Skipped, func(a, b Skip) int {
		return cmp.Or(cmp.Compare(a.Resource, b.Resource), cmp.Compare(a.Version, b.Version), cmp.Compare(a.Reason, b.Reason))
	})
	slices.Sort(r.Notes)
	slices.Sort(r.VerboseNotes)
	r.Findings = NonNil(slices.CompactFunc(r.Findings, func(a, b Finding) bool { return compareFindings(a, b) == 0 }))
	for i, f := range r.Findings {
		r.Findings[i].Fixes = NonNil(f.Fixes)
		r.Findings[i].Copies = NonNil(f.Copies)
	}
	r.Skipped = NonNil(slices.Compact(r.Skipped))
	r.Notes = NonNil(slices.Compact(r.Notes))
	r.VerboseNotes = slices.Compact(r.VerboseNotes)
	r.Resources = NonNil(r.Resources)
	r.Inventory = NonNil(r.Inventory)
	r.Rules = NonNil(r.Rules)
	for i := range r.Resources {
		t := &r.Resources[i]
		t.Columns = NonNil(t.Columns)
		t.Rows = NonNil(t.Rows)
	}
}

// NonNil returns a list that encodes as [] when it is empty.
func NonNil[T any](list []T) []T {
	if list == nil {
		return []T{}
	}
	return list
}
