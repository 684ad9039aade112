// Package judge is the third stage of a run: it turns what was read and observed into a report.
package judge

import (
	"slices"
	"strings"
	"time"

	"github.com/colvet/colvet/internal/input"
	"github.com/colvet/colvet/internal/input/config"
	"github.com/colvet/colvet/internal/judge/exception"
	"github.com/colvet/colvet/internal/judge/rules"
	"github.com/colvet/colvet/internal/judge/snapshot"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/crd"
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
	// GoTypesNamed is set when the user named the Go types as the source of the CRDs.
	GoTypesNamed bool
	Now          time.Time
}

// Verdict is a report, and what the commands that go on from a run need beside it.
type Verdict struct {
	Report   *model.Report
	Subjects []*rules.Subject
	// Stale are the user's exceptions that except nothing.
	Stale []exception.Stale
	// Golden says how the golden tables differ from the tables. It is nil if the run has none.
	Golden *snapshot.Comparison

	covered coverage
}

// MayBeUnread reports whether something that was skipped or refused could hold the resource.
func (v *Verdict) MayBeUnread(resource string) bool {
	return v.covered.anyUnread || v.covered.wasMissed(resource)
}

// Judge runs the rules. It reads no file and changes none of its arguments.
func Judge(project *input.Project, observed *server.Observation, expected Expected, policy Policy) (*Verdict, error) {
	bundled, err := bundledExceptions()
	if err != nil {
		return nil, err
	}
	report := &model.Report{
		SchemaVersion: model.SchemaVersion, Plane: observed.Plane, Kubernetes: observed.Kubernetes,
		Skipped: slices.Concat(project.Skipped(policy.Selection), observed.Skipped),
		Notes:   slices.Concat(project.AllNotes(), observed.Notes), Inventory: project.Inputs(),
	}
	v := &Verdict{Report: report, Subjects: subjects(project, observed, policy)}
	if policy.GoTypesNamed && !slices.ContainsFunc(v.Subjects, func(s *rules.Subject) bool { return s.Go != nil }) {
		report.Notes = append(report.Notes, "no Go type in "+strings.Join(project.GoTypes, ", ")+" matches a resource of this run")
	}
	covered := newCoverage(policy.Scope, project, observed)
	v.covered = covered
	evidence := &rules.Evidence{
		Settings: policy.Settings, Now: policy.Now, Subjects: v.Subjects, Rejected: observed.Rejected,
		HasFixtures: policy.HasFixtures, HasSnapshots: expected.Golden != nil, HasAllCopies: covered.hasAllCopies(),
	}
	if expected.Golden != nil {
		v.Golden = expected.Golden.Compare(covered.wholeTables(), covered.isGoldenOrphaned)
		evidence.Drifts = v.Golden.Drifts
	}
	findings, review := rules.Judge(evidence, slices.Concat(expected.Exceptions, bundled), covered.forExceptions())
	report.Findings, v.Stale = findings, review.Stale
	for i, f := range findings {
		findings[i].Failing = !f.Excepted && f.Severity.Reaches(policy.FailOn)
	}
	for i, skip := range report.Skipped {
		report.Skipped[i].Failing = policy.FailOnSkip || skip.Cause == model.Refused
	}
	for _, s := range v.Subjects {
		t := s.Table
		if policy.WithholdRows {
			t.Rows, t.Withheld = nil, len(t.Rows)
		}
		report.Resources = append(report.Resources, t)
	}
	report.Normalize()
	return v, nil
}

func subjects(project *input.Project, observed *server.Observation, policy Policy) []*rules.Subject {
	var all []*rules.Subject
	for _, r := range observed.Readings {
		s := &rules.Subject{Reading: r}
		// A later copy that differs is not what the markers generate, and copy-drift says so.
		if r.Version != nil && r.Original == nil && (policy.GoTypesNamed || isFromGo(project, r.Version.Definition)) {
			s.Go = project.Go.Lookup(r.Version.Kind())
		}
		all = append(all, s)
	}
	return all
}

// isFromGo is false where a project writes both its types and its CRDs by hand.
func isFromGo(project *input.Project, d *crd.Definition) bool {
	return d.Generated || slices.ContainsFunc(d.Versions, func(v *crd.Version) bool {
		t := project.Go.Lookup(v.Kind())
		return t != nil && (t.Marked || len(t.Lost) > 0)
	})
}
