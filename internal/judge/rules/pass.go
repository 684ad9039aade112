package rules

import (
	"iter"
	"strings"

	"github.com/colvet/colvet/internal/judge/exception"
	"github.com/colvet/colvet/internal/judge/suggest"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/crd"
)

// pass is a rule's view of the observation. It notes what each rule looked at, for the review of exceptions.
type pass struct {
	*Observation
	review   exception.Review
	rule     *Rule
	findings []model.Finding
	ran      map[judged]bool
}

type judged struct{ rule, resource, version string }

func (p *pass) run(ofExceptions bool) {
	for _, p.rule = range All {
		if p.rule.ofExceptions == ofExceptions && p.level(p.rule) != model.Off {
			p.rule.check(p)
		}
	}
}

// subjects returns those that the rule can judge.
func (p *pass) subjects(canJudge func(*Subject) bool) []*Subject {
	var subjects []*Subject
	for _, s := range p.Subjects {
		if canJudge(s) {
			p.ran[judged{p.rule.ID, s.Table.Resource, s.Table.Version}] = true
			subjects = append(subjects, s)
		}
	}
	return subjects
}

func isCRD(s *Subject) bool { return s.Version != nil }

func hasGoType(s *Subject) bool { return s.Version != nil && s.Go != nil }

// column is a declared column of a subject.
type column struct {
	crd.Column
	subject *Subject
	index   int
}

// columns yields the declared columns of the subjects that the rule can judge.
func (p *pass) columns(canJudge func(*Subject) bool) iter.Seq[column] {
	return func(yield func(column) bool) {
		for _, s := range p.subjects(canJudge) {
			for i, c := range s.declared() {
				if !yield(column{c, s, i}) {
					return
				}
			}
		}
	}
}

// fault is the wording of a finding.
type fault struct{ message, effect, fix string }

func (p *pass) report(resource, version, column string, at model.Position, f fault) {
	p.findings = append(p.findings, model.Finding{
		Rule: p.rule.ID, Severity: p.level(p.rule), Resource: resource, Version: version, Column: column,
		Message: f.message, Effect: f.effect, Fix: strings.TrimSpace(f.fix), Position: at,
	})
}

func (p *pass) reportTable(s *Subject, f fault) {
	p.report(s.Table.Resource, s.Table.Version, "", s.Home(), f)
}

// reportColumn points at the column's marker if it has one, since an edit to generated YAML would not last.
func (p *pass) reportColumn(c column, at model.Position, f fault) {
	if marker, ok := c.subject.markerOf(c.index); ok {
		at = marker.Pos
	}
	p.report(c.subject.Table.Resource, c.subject.Table.Version, c.Name, at, f)
}

// pasteable spells columns for the place that Home names.
func (s *Subject) pasteable(columns ...crd.Spec) string {
	switch {
	case s.Version.Definition.Generated:
		return "above the Go type, then regenerate:\n" + suggest.Markers(columns...)
	case len(s.Version.Columns) == 0:
		return "to the version:\n" + crd.ColumnsKey + ":\n" + suggest.YAML(columns...)
	}
	return "to " + crd.ColumnsKey + ":\n" + suggest.YAML(columns...)
}
