package rules

import (
	"github.com/colvet/colvet/internal/judge/exception"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/crd"
)

// pass is what a rule's check is given: the evidence, and report.
type pass struct {
	*run
	reported []diagnostic
}

func (p *pass) report(d diagnostic) { p.reported = append(p.reported, d) }

// column is a declared column of a subject.
type column struct {
	crd.Column
	subject *Subject
	index   int
}

// run is one application of the rules to some evidence. Only one goroutine uses it.
type run struct {
	*Evidence
	// fixes collects the fixes of all rules.
	fixes Fixes
	// foldsCopies is set for a report. A fix is proved on each copy's own findings.
	foldsCopies bool
	// review and earlier are set for the rules about exceptions: what is wrong with the entries, and the other rules' findings.
	review  exception.Review
	earlier []model.Finding
	// regenerations holds what regenerated has made. It is not in Subject, whose copies get other columns.
	regenerations map[*Subject]*Subject
}

func newRun(e *Evidence) *run {
	return &run{Evidence: e, fixes: Fixes{}, regenerations: map[*Subject]*Subject{}}
}

// applyAll applies the rules that are on: either those about exceptions, or all the others.
func (r *run) applyAll(ofExceptions bool) []model.Finding {
	var findings []model.Finding
	for _, rule := range All {
		if rule.ofExceptions == ofExceptions && r.level(rule) != model.Off {
			findings = append(findings, r.apply(rule)...)
		}
	}
	return findings
}

// apply applies a rule to all that meets its need.
func (r *run) apply(rule *Rule) []model.Finding {
	var findings []model.Finding
	if rule.checkRun != nil {
		p := &pass{run: r}
		rule.checkRun(p)
		findings = r.record(rule, p.reported)
	}
	if rule.checkTable == nil && rule.checkColumn == nil {
		return findings
	}
	firstOfFault := map[faultKey]int{}
	for _, s := range r.Subjects {
		if !rule.judges(r.Evidence, s) {
			continue
		}
		own := r.record(rule, r.check(rule, s))
		for i := range own {
			own[i].Copies = s.copies()
		}
		if r.foldsCopies {
			findings = s.foldCopies(findings, own, firstOfFault)
		} else {
			findings = append(findings, own...)
		}
	}
	return findings
}

// check returns what a rule reports of one subject.
func (r *run) check(rule *Rule, s *Subject) []diagnostic {
	p := &pass{run: r}
	if rule.checkTable != nil {
		rule.checkTable(p, s)
	}
	for i, c := range s.declared() {
		if rule.checkColumn != nil && !c.Exempt {
			rule.checkColumn(p, s.column(i))
		}
	}
	if rule.ofMarkers {
		p.checkMarkers(rule, s)
	}
	return p.reported
}

// record returns a finding for each diagnostic, and files its fix under that finding.
func (r *run) record(rule *Rule, reported []diagnostic) []model.Finding {
	var findings []model.Finding
	for _, d := range reported {
		f := d.finding(rule.ID, r.level(rule))
		if d.fix != nil {
			r.fixes[keyOf(f)] = *d.fix
		}
		findings = append(findings, f)
	}
	return findings
}
