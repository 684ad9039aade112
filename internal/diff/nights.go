package diff

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"slices"

	"github.com/colvet/colvet/internal/judge/rules"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/pipeline"
	"github.com/colvet/colvet/internal/sys/repo"
)

// isFirstNight holds where the base is the file to save in, and there is no report in it yet.
func isFirstNight(base, save string) bool {
	info, err := os.Stat(base)
	return save != "" && repo.Absolute(base) == repo.Absolute(save) && (errors.Is(err, fs.ErrNotExist) || err == nil && info.Size() == 0)
}

// firstNight gives the verdict of a check, as a diff.
func firstNight(ctx context.Context, req *pipeline.Request) (*comparison, error) {
	head, err := pipeline.Run(ctx, req)
	if err != nil {
		return nil, err
	}
	c := &comparison{
		name: "the first night", result: head, head: sideOfReport(head.Report), saved: &model.Report{},
		notes:     []string{"there is no saved report yet, so every finding is new"},
		ranInBase: func(string) bool { return true }, isOutsideHead: func(string, string) bool { return false },
	}
	c.base = sideOfReport(&model.Report{Resources: head.Report.Resources})
	for i, t := range c.base.tables {
		t.columns = c.head.tables[i].columns
	}
	return c, nil
}

// lostItsObjects reports whether a finding is gone only because nothing is left to show it.
func (c *comparison) lostItsObjects(f model.Finding) bool {
	old, now := c.base.bySubject[f.Subject()], c.head.bySubject[f.Subject()]
	if len(old) == 0 || len(now) == 0 || c.result.Request.Plane != model.PlaneCluster || !rules.NeedsObjects(f.Rule) {
		return false
	}
	isUnchanged := len(old[0].columns) == 0 || len(now[0].columns) == 0 || len(compareColumns(old[0].columns, now[0].columns)) == 0
	return len(now[0].Rows)+now[0].Withheld == 0 && isUnchanged
}

// toSave returns the head's report as the base of the next night: with the day on which each finding was first seen, and with
// what the old base knew of all that could not be seen tonight.
func (c *comparison) toSave(today string) *model.Report {
	r := *c.result.Report
	r.Findings, r.Resources, r.Skipped = slices.Clone(r.Findings), slices.Clone(r.Resources), slices.Clone(r.Skipped)
	for i, f := range r.Findings {
		r.Findings[i].FirstSeen = cmp.Or(c.firstSeen[identityOf(f)], today)
	}
	if c.saved == nil {
		return &r
	}
	r.Findings = append(r.Findings, c.unseen...)
	for _, t := range c.base.tables {
		covers := func(s model.Skip) bool { return s.Covers(t.Resource) && s.Cause != model.NotServed }
		if c.head.bySubject[t.Subject()] == nil && slices.ContainsFunc(c.result.Report.Skipped, covers) {
			r.Resources, r.Findings, r.Skipped = append(r.Resources, t.Table), append(r.Findings, t.findings...), slices.DeleteFunc(r.Skipped, covers)
			r.Notes = append(slices.Clip(r.Notes), t.Subject()+": could not be read, and is kept from an earlier report")
			r.Rules = slices.Compact(slices.Sorted(slices.Values(slices.Concat(r.Rules, c.saved.Rules))))
		}
	}
	r.Notes = slices.Clone(r.Notes)
	r.Normalize()
	return &r
}

// identity tells a finding from the others of its run.
type identity struct{ rule, subject, column, message string }

func identityOf(f model.Finding) identity { return identity{f.Rule, f.Subject(), f.Column, f.Message} }
