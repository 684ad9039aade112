// Package judge is the third stage of a run. The project that was read, the tables that a server showed and the user's
// exceptions and golden tables go into Judge, and a report comes out. The rules themselves are in package rules.
package judge

import (
	"path/filepath"
	"slices"
	"time"

	"github.com/colvet/colvet/internal/input"
	"github.com/colvet/colvet/internal/input/config"
	"github.com/colvet/colvet/internal/judge/exception"
	"github.com/colvet/colvet/internal/judge/fix"
	"github.com/colvet/colvet/internal/judge/rules"
	"github.com/colvet/colvet/internal/judge/snapshot"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/server"
)

// Policy is how to judge.
type Policy struct {
	config.Settings
	Scope
	Selection  input.Selection
	FailOn     model.Severity
	FailOnSkip bool
	// WithholdRows keeps cell values out of the report.
	WithholdRows bool
	// ReadsRealObjects is set on a server that colvet did not start.
	ReadsRealObjects bool
	// GoTypes are the folders that the user named as the source of the CRDs.
	GoTypes []string
	// OnlyRules lists the rules to run, if not all.
	OnlyRules []string
	// Before holds the subjects in the base of a diff.
	Before []*rules.Subject
	Now    time.Time
}

// Verdict is a report, and what the commands that go on from a run need beside it.
type Verdict struct {
	Report   *model.Report
	Subjects []*rules.Subject
	// Exceptions has the user's entries and the bundled ones.
	Exceptions *exception.Matcher
	// Stale are the user's exceptions that except nothing.
	Stale []exception.Stale
	// Golden says how the golden tables differ from the tables. It is nil if the run has none.
	Golden *snapshot.Comparison

	// Fixes proves and plans the fixes.
	Fixes   *fix.Planner
	covered coverage
}

// MayBeUnread reports whether something that was skipped or refused could hold the resource, which was in that file before.
func (v *Verdict) MayBeUnread(resource, file string) bool {
	mayStillBeServed := filepath.Ext(file) == ".go" && v.covered.mayBeServedByCode(resource)
	return v.covered.anyUnread || v.covered.wasMissed(resource) || mayStillBeServed
}

// Judge runs the rules. It reads no file and changes none of its arguments.
func Judge(project *input.Project, observed *server.Observation, expected Expected, policy Policy) (*Verdict, error) {
	bundled, err := bundledExceptions()
	if err != nil {
		return nil, err
	}
	v := &Verdict{
		Subjects:   subjects(project, observed, policy.Before),
		Exceptions: exception.NewMatcher(slices.Concat(expected.Exceptions, bundled), observed.Kubernetes),
		covered:    newCoverage(policy.Scope, project, observed),
	}
	evidence := &rules.Evidence{
		Settings:       policy.Settings,
		Now:            policy.Now,
		Subjects:       v.Subjects,
		Rejected:       observed.Rejected,
		WithoutCRD:     project.WithoutCRD,
		OnlyRules:      policy.OnlyRules,
		HideValues:     policy.WithholdRows,
		IsOfConvertors: observed.Plane == model.PlaneConvertor,
		HasFixtures:    policy.HasFixtures,
		HasSnapshots:   expected.Golden != nil,
		HasAllCopies:   v.covered.hasAllCopies(),
		HasWholeGroups: len(policy.Selection.Resources)+len(policy.Selection.Ignore) == 0,
	}
	if expected.Golden != nil {
		v.Golden = expected.Golden.Compare(v.covered.wholeTables(v.Subjects), v.covered.isGoldenOrphaned)
		evidence.Drifts = v.Golden.Drifts
	}
	findings, review := rules.Judge(evidence, v.Exceptions, v.covered.forExceptions())
	v.Stale = review.Stale
	v.Fixes = fix.NewPlanner(evidence, v.Exceptions, project.WhyNotOurs)
	v.Report = &model.Report{
		SchemaVersion: model.SchemaVersion,
		RulesVersion:  model.RulesVersion,
		Plane:         observed.Plane,
		Kubernetes:    observed.Kubernetes,
		Findings:      findings,
		Rules:         evidence.Ran(),
		Skipped:       slices.Concat(project.Skipped(policy.Selection), observed.Skipped),
		Inventory:     project.Inputs(),
	}
	v.Report.AddNotes(slices.Concat(project.AllNotes(), observed.Notes, notesOnGoTypes(v.Subjects, policy.GoTypes))...)
	policy.markFailing(v.Report)
	policy.addTables(v.Report, v.Subjects)
	v.Report.Normalize()
	return v, nil
}

// markFailing marks the findings and the skips that fail the run.
func (p Policy) markFailing(report *model.Report) {
	for i, f := range report.Findings {
		report.Findings[i].Failing = !f.Excepted && f.Severity.Reaches(p.FailOn)
	}
	for i, skip := range report.Skipped {
		report.Skipped[i].Failing = skip.Failing || p.FailOnSkip || skip.EndsRun()
	}
}

// addTables gives the report each table that differs, and a note on those of a real server that had no object.
func (p Policy) addTables(report *model.Report, subjects []*rules.Subject) {
	var withoutObjects []string
	for _, s := range subjects {
		if s.RepeatsTable() {
			continue
		}
		t := s.Shown()
		hasRealObject := slices.ContainsFunc(t.Rows, func(r model.Row) bool { return r.Origin == model.OriginServer })
		if p.ReadsRealObjects && s.Failure == "" && !hasRealObject {
			withoutObjects = append(withoutObjects, t.Resource)
		}
		if p.WithholdRows {
			t.Withheld = len(t.Rows)
			t.Rows = nil
		}
		report.Resources = append(report.Resources, t)
	}
	if len(withoutObjects) > 0 {
		report.AddNotes(model.Detail(model.Some(slices.Compact(withoutObjects), 3) + ": there was no real object to look at, so no column was seen filled"))
	}
}
