// Package diff tells what a change does to the tables.
package diff

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/colvet/colvet/internal/judge/exception"
	"github.com/colvet/colvet/internal/judge/rules"
	"github.com/colvet/colvet/internal/judge/snapshot"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/pipeline"
)

// Diff is the difference between two runs.
type Diff struct {
	SchemaVersion int `json:"schemaVersion"`
	// Base names what the inputs were compared with.
	Base    string   `json:"base"`
	Changes []Change `json:"changes"`
	// Findings are those that the change brings in, and Fixed those that it ends.
	Findings []model.Finding `json:"findings"`
	Fixed    []model.Finding `json:"fixed"`
	// Inherited counts the findings that the base has too.
	Inherited int `json:"inherited"`
	// Exceptions are the entries that were added or widened.
	Exceptions []*exception.Entry `json:"exceptions"`
	Skipped    []model.Skip       `json:"skipped"`
	Notes      []string           `json:"notes"`
	Failed     bool               `json:"failed"`

	forbidsExceptions bool
}

// Status is what happened to a version.
type Status string

// The statuses.
const (
	NewResource     Status = "new-resource"
	NewVersion      Status = "new-version"
	RemovedResource Status = "removed-resource"
	RemovedVersion  Status = "removed-version"
	Changed         Status = "changed"
)

// Change is one version's table before and after. Elapsed times in them are placeholders.
type Change struct {
	Resource string         `json:"resource"`
	Version  string         `json:"version"`
	Status   Status         `json:"status"`
	Columns  []ColumnChange `json:"columns"`
	Before   *model.Table   `json:"before,omitempty"`
	After    *model.Table   `json:"after,omitempty"`
}

// Run checks the request's inputs and the base, a folder or a git ref, and compares the two.
func Run(ctx context.Context, req *pipeline.Request, base string, forbidExceptions bool) (*Diff, error) {
	if req.Plane == model.PlaneCluster || req.Etcd != "" {
		return nil, model.Inputf("diff compares files, so it needs a plane that colvet starts")
	}
	// One limit covers git and both runs.
	ctx, cancel := req.WithTimeout(ctx)
	defer cancel()
	origin, err := findBase(ctx, req, base)
	if err != nil {
		return nil, cmp.Or(model.Interrupted(ctx), err)
	}
	defer origin.close()
	head, err := pipeline.Run(ctx, req)
	if err != nil {
		return nil, err
	}
	baseReq, err := origin.request(ctx, req, req.GoTypes)
	if err != nil {
		return nil, cmp.Or(model.Interrupted(ctx), err)
	}
	before, err := pipeline.RunLeniently(ctx, baseReq)
	if err != nil {
		return nil, err
	}
	d := compare(before, head)
	d.Base, d.forbidsExceptions = origin.name, forbidExceptions
	for _, skip := range before.Report.Skipped {
		d.Notes = append(d.Notes, origin.tidy("skipped in the base: "+skip.Sentence()))
	}
	for _, problem := range before.Project.Problems {
		d.Notes = append(d.Notes, origin.tidy("skipped in the base: "+problem.Error()))
	}
	for i, f := range d.Fixed {
		d.Fixed[i].File, d.Fixed[i].Message = origin.tidy(f.File), origin.tidy(f.Message)
	}
	d.Failed = forbidExceptions && len(d.Exceptions) > 0 || (&model.Report{Findings: d.Findings, Skipped: d.Skipped}).Failed()
	return d, nil
}

func compare(base, head *pipeline.Result) *Diff {
	d := &Diff{SchemaVersion: model.SchemaVersion, Skipped: head.Report.Skipped, Notes: []string{}}
	d.Changes = model.NonNil(slices.DeleteFunc(changes(base.Subjects, head.Subjects), func(c Change) bool {
		return c.After == nil && head.MayBeUnread(c.Resource)
	}))
	d.compareFindings(base.Report.Findings, head.Report.Findings)
	d.Fixed = slices.DeleteFunc(d.Fixed, func(f model.Finding) bool { return head.MayBeUnread(f.Resource) })
	d.Exceptions = model.NonNil(slices.DeleteFunc(slices.Clone(head.Expected.Exceptions), func(e *exception.Entry) bool { return wasExcepted(e, base.Expected.Exceptions) }))
	return d
}

// wasExcepted reports whether the old entries between them cover all that the entry does.
func wasExcepted(e *exception.Entry, old []*exception.Entry) bool {
	covered := func(versions ...string) bool {
		part := *e
		part.Versions = versions
		return slices.ContainsFunc(old, func(o *exception.Entry) bool { return o.Covers(&part) })
	}
	return covered() || len(e.Versions) > 0 && !slices.ContainsFunc(e.Versions, func(v string) bool { return !covered(v) })
}

func changes(base, head []*rules.Subject) []Change {
	type side struct {
		copies    map[string][]*rules.Subject
		resources map[string]bool
	}
	index := func(subjects []*rules.Subject) side {
		s := side{map[string][]*rules.Subject{}, map[string]bool{}}
		for _, subject := range subjects {
			s.copies[subject.Table.Subject()] = append(s.copies[subject.Table.Subject()], subject)
			s.resources[subject.Table.Resource] = true
		}
		return s
	}
	old, current := index(base), index(head)
	var all []Change
	for _, s := range head {
		c := Change{Resource: s.Table.Resource, Version: s.Table.Version, Status: NewResource, After: stable(s), Columns: []ColumnChange{}}
		if copies := old.copies[s.Table.Subject()]; len(copies) > 0 {
			was := copies[min(slices.Index(current.copies[s.Table.Subject()], s), len(copies)-1)]
			if c.Status, c.Before, c.Columns = Changed, stable(was), compareColumns(was, s); len(c.Columns) == 0 {
				continue
			}
		} else if old.resources[c.Resource] {
			c.Status = NewVersion
		}
		all = append(all, c)
	}
	for _, s := range base {
		if current.copies[s.Table.Subject()] == nil && old.copies[s.Table.Subject()][0] == s {
			c := Change{Resource: s.Table.Resource, Version: s.Table.Version, Status: RemovedResource, Before: stable(s), Columns: []ColumnChange{}}
			if current.resources[c.Resource] {
				c.Status = RemovedVersion
			}
			all = append(all, c)
		}
	}
	slices.SortStableFunc(all, func(a, b Change) int {
		return cmp.Or(strings.Compare(a.Resource, b.Resource), strings.Compare(a.Version, b.Version))
	})
	return all
}

func stable(s *rules.Subject) *model.Table {
	t := snapshot.Stable(s.Table)
	t.File, t.Line, t.Columns = "", 0, model.NonNil(t.Columns)
	return &t
}

// compareFindings matches findings by what they are about, so that moved lines and renamed columns keep
// an old debt old. One whose exception was taken away counts as new.
func (d *Diff) compareFindings(base, head []model.Finding) {
	type identity struct{ rule, subject, column, fixture string }
	renamed := map[identity]string{}
	for _, c := range d.Changes {
		for _, column := range c.Columns {
			if column.Kind == Renamed {
				renamed[identity{subject: model.Subject(c.Resource, c.Version), column: column.From}] = column.Column
			}
		}
	}
	identify := func(f model.Finding) identity {
		id := identity{rule: f.Rule, subject: f.Subject(), column: f.Column}
		if f.Rule == rules.InvalidFixtureID {
			id.fixture = f.Message
		}
		return id
	}
	open := map[identity][]model.Finding{}
	var order []identity
	for _, f := range base {
		if id := identify(f); !f.Excepted {
			id.column = cmp.Or(renamed[identity{subject: id.subject, column: id.column}], id.column)
			open[id], order = append(open[id], f), append(order, id)
		}
	}
	d.Findings, d.Fixed = []model.Finding{}, []model.Finding{}
	for _, f := range head {
		switch id := identify(f); {
		case len(open[id]) > 0:
			if open[id] = open[id][1:]; !f.Excepted {
				d.Inherited++
			}
		case !f.Excepted:
			d.Findings = append(d.Findings, f)
		}
	}
	for _, id := range order {
		d.Fixed = append(d.Fixed, open[id]...)
		delete(open, id)
	}
}
