package rules

import (
	"strings"

	"github.com/colvet/colvet/internal/judge/exception"
	"github.com/colvet/colvet/internal/judge/suggest"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/crd"
)

// pass is one rule's view of the evidence, and where its findings go.
type pass struct {
	*Evidence
	rule     *Rule
	findings []model.Finding
	fixes    Fixes
	// foldsCopies is set for a report. A fix is proved on each copy's own findings.
	foldsCopies bool
	// review and earlier are set for the rules about exceptions: what is wrong with the entries, and the other rules' findings.
	review  exception.Review
	earlier []model.Finding
}

// run applies the rule to all that meets its need.
func (p pass) run() []model.Finding {
	if p.rule.checkRun != nil {
		p.rule.checkRun(&p)
	}
	faults := map[faultKey]int{}
	for _, s := range p.Subjects {
		if p.rule.checkTable == nil && p.rule.checkColumn == nil || !p.rule.judges(p.Evidence, s) {
			continue
		}
		first := len(p.findings)
		p.check(s)
		for i := first; i < len(p.findings); i++ {
			p.findings[i].Copies = s.copies()
		}
		if p.foldsCopies {
			p.foldCopies(s, first, faults)
		}
	}
	return p.findings
}

func (p *pass) check(s *Subject) {
	if p.rule.checkTable != nil {
		p.rule.checkTable(p, s)
	}
	for i, c := range s.declared() {
		if p.rule.checkColumn != nil && !c.Exempt {
			p.rule.checkColumn(p, column{c, s, i})
		}
	}
	if p.rule.ofMarkers {
		p.checkMarkers(s)
	}
}

// column is a declared column of a subject.
type column struct {
	crd.Column
	subject *Subject
	index   int
}

// fault is the wording of a finding.
type fault struct{ message, effect, fix string }

func (p *pass) report(resource, version, column string, at model.Position, f fault) {
	p.findings = append(p.findings, model.Finding{
		Rule: p.rule.ID, Severity: p.level(p.rule), Resource: resource, Version: version, Column: column,
		Message: f.message, Effect: f.effect, Fix: strings.TrimSpace(f.fix), Position: at,
		Fixes: []model.Fix{}, Copies: []model.Position{},
	})
}

// last returns the finding that was just reported.
func (p *pass) last() *model.Finding { return &p.findings[len(p.findings)-1] }

func (p *pass) reportTable(s *Subject, f fault) {
	p.report(s.Table.Resource, s.Table.Version, "", s.Source(), f)
}

// reportColumn points at the column's marker if it has one, since an edit to generated YAML would not last.
func (p *pass) reportColumn(c column, key columnKey, f fault) {
	at, culprit := c.PathAt, c.JSONPath
	switch key {
	case atName:
		at, culprit = c.NameAt, "name="
	case atType:
		at, culprit = c.TypeAt, "type="+c.Type
	}
	if i := c.subject.markerOf(c.index); i >= 0 {
		at = c.subject.Go.Markers[i].Pos
	}
	p.report(c.subject.Table.Resource, c.subject.Table.Version, c.Name, at, f)
	p.last().Culprit = culprit
}

// pasteable spells columns for the place that Source names.
func (s *Subject) pasteable(columns ...crd.Spec) string {
	d := s.Version.Definition
	switch {
	case d.Generator == crd.KubeRS:
		return "to the Rust struct, then regenerate:\n" + suggest.RustAttributes(columns...)
	case d.Generator == crd.Fabric8:
		return "to the Java class, then regenerate:\n" + suggest.JavaAnnotations(columns...)
	case s.Generated():
		return "above the Go type, then regenerate:\n" + suggest.Markers(columns...)
	case len(s.Version.Columns) > 0:
		return "to " + crd.ColumnsKey + ":\n" + suggest.YAML(d.PathKey(), columns...)
	case d.Legacy:
		return "to spec:\n" + crd.ColumnsKey + ":\n" + suggest.YAML(d.PathKey(), columns...)
	}
	return "to the version:\n" + crd.ColumnsKey + ":\n" + suggest.YAML(d.PathKey(), columns...)
}

// columnKey is the part of a column that is at fault.
type columnKey int

const (
	atPath columnKey = iota
	atName
	atType
)
