package fix

import (
	"cmp"
	"context"
	"runtime"
	"slices"

	"github.com/colvet/colvet/internal/judge/rules"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/sys/parallel"
)

// Describe returns the findings with their proved fixes, and with the lines that they point at. It reads those files.
func (p *Planner) Describe(ctx context.Context, findings []model.Finding) []model.Finding {
	findings = slices.Clone(findings)
	bySubject, files := map[string][]*model.Finding{}, &texts{}
	for i, f := range findings {
		bySubject[f.Subject()] = append(bySubject[f.Subject()], &findings[i])
	}
	_, _ = parallel.Map(ctx, runtime.GOMAXPROCS(0), p.groups, func(g group) (struct{}, error) {
		if own := bySubject[g[0].Table.Subject()]; len(own) > 0 {
			p.describe(ctx, p.check(g), own, files)
		}
		return struct{}{}, nil
	})
	p.countSuperseded(bySubject)
	return findings
}

func (p *Planner) describe(ctx context.Context, now state, findings []*model.Finding, files *texts) {
	for _, f := range findings {
		if f.Column != "" {
			f.Excerpt = files.excerpt(f.Position)
			f.Col = files.col(*f)
		}
		if fix, next, ok := p.take(now, *f); ok {
			edits := p.newEdits()
			edits.addGroup(now.group, next.group)
			f.Fixes = []model.Fix{{Title: fix.Title, Safe: fix.Safe, Edits: edits.asData(files)}}
		}
	}
	if !slices.ContainsFunc(findings, func(f *model.Finding) bool { return len(f.Fixes) > 0 }) {
		return
	}
	if now.group[0].Before != nil {
		// fix has no base, and so knows of no rename.
		now = p.check(now.withoutBase())
	}
	afterSafe, afterUnsafe := p.afterFix(ctx, now, false), p.afterFix(ctx, now, true)
	for _, f := range findings {
		switch {
		case f.Excepted || !now.has(*f):
		case !afterSafe.has(*f):
			f.EndedBy = model.SafeRun
		case !afterUnsafe.has(*f):
			f.EndedBy = model.UnsafeRun
		}
	}
}

func (g group) withoutBase() group {
	var alone group
	for _, s := range g {
		s = new(*s)
		s.Before = nil
		alone = append(alone, s)
	}
	return alone
}

// countSuperseded marks the default table of each deprecated version, if the preferred version's is to get columns.
func (p *Planner) countSuperseded(bySubject map[string][]*model.Finding) {
	defaultTable := func(resource, version string) *model.Finding {
		own := bySubject[model.Subject(resource, version)]
		if i := slices.IndexFunc(own, func(f *model.Finding) bool { return f.Rule == rules.DefaultColumnsID && !f.Excepted }); i >= 0 {
			return own[i]
		}
		return &model.Finding{}
	}
	for _, g := range p.groups {
		if v, resource := g[0].Version, g[0].Table.Resource; v.Deprecated {
			old, preferred := defaultTable(resource, v.Name), defaultTable(resource, v.Definition.NewestFirst()[0].Name)
			old.EndedBy = cmp.Or(old.EndedBy, preferred.EndedBy)
		}
	}
}

// afterFix returns what a run of colvet fix would leave. A copy that it cannot edit keeps all its findings.
func (p *Planner) afterFix(ctx context.Context, now state, withUnsafe bool) state {
	after := p.takeAll(ctx, now, withUnsafe).state
	edits := p.newEdits()
	for i := range now.group {
		if after.group[i].Change != nil {
			edits.add(now.group[i], after.group[i])
		}
	}
	if len(edits.Left) > 0 {
		return now
	}
	return after
}

// has goes by rule and column, since a fix may move a finding or reword it.
func (s state) has(f model.Finding) bool {
	return slices.ContainsFunc(s.findings, func(other model.Finding) bool { return other.Rule == f.Rule && other.Column == f.Column })
}
