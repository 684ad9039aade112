package diff

import (
	"cmp"
	"os"
	"slices"
	"time"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/pipeline"
)

// readReplaced returns the report in the file to save in, or nil if there is nothing there to lose.
func readReplaced(file string) (*model.Report, error) {
	if info, err := os.Stat(file); err != nil || info.Size() == 0 {
		return nil, nil //nolint:nilerr // writing the file will say what is wrong with it
	}
	r, err := readReport(file)
	if err != nil {
		return nil, model.Inputf("--save would replace a file that it cannot read, so name another or delete it: %w", err)
	}
	if r == nil {
		return nil, model.Inputf("--save %s: that is not a report of colvet check, and is left as it is; name another file", file)
	}
	return r, nil
}

// joined returns a report with what another knows of further resources. Either may be nil.
func joined(first, second *model.Report) *model.Report {
	if first == nil || second == nil {
		return cmp.Or(first, second)
	}
	has := map[string]bool{}
	for _, t := range first.Resources {
		has[t.Resource] = true
	}
	r := *first
	r.Resources = slices.Concat(r.Resources, slices.DeleteFunc(slices.Clone(second.Resources), func(t model.Table) bool { return has[t.Resource] }))
	r.Findings = slices.Concat(r.Findings, slices.DeleteFunc(slices.Clone(second.Findings), func(f model.Finding) bool { return has[f.Resource] }))
	r.Normalize()
	return &r
}

// toSave returns the head's report as the base of a later diff: with the day on which each finding was first seen, and with
// all that was known before and that this run could not see. known may be nil.
func toSave(head *pipeline.Result, known *model.Report) *model.Report {
	if known == nil {
		known = &model.Report{Resources: head.Report.Resources}
	}
	// The diff may have had another base, such as a commit, which knows no days.
	c := againstReport(head, known)
	r := *c.diff(false).Head
	today := time.Now().UTC().Format(time.DateOnly)
	for i, f := range r.Findings {
		r.Findings[i].FirstSeen = cmp.Or(c.firstSeen[identityOf(f)], today)
	}
	r.Findings = slices.Concat(r.Findings, c.unseen, c.unjudgedFindings())
	r.Rules = slices.Compact(slices.Sorted(slices.Values(slices.Concat(r.Rules, known.Rules))))
	r.Resources = nil
	for _, t := range c.head.tables {
		r.Resources = append(r.Resources, c.asSaved(t))
	}
	c.keepUnread(&r)
	r.Normalize()
	return &r
}

// unjudgedFindings are those of the base whose rule did not run, or that are about something outside the run.
func (c *comparison) unjudgedFindings() []model.Finding {
	var kept []model.Finding
	for i, f := range c.base.loose {
		isUnjudged := c.isOutsideHead(f.Resource, f.File) || !c.ranInHead(f.Rule)
		if isUnjudged && !c.continued[&c.base.loose[i]] {
			kept = append(kept, f)
		}
	}
	for _, was := range c.base.tables {
		for i, f := range was.findings {
			if c.head.bySubject[was.Subject()] != nil && !c.ranInHead(f.Rule) && !c.continued[&was.findings[i]] {
				kept = append(kept, f)
			}
		}
	}
	return kept
}

// asSaved returns a table of the head with what earlier objects showed. If it keeps any of that from other namespaces, it keeps
// the old Namespace too, so that a later run in this one does not take it for its own.
func (c *comparison) asSaved(t *table) model.Table {
	saved := t.Table
	saved.Columns = slices.Clone(saved.Columns)
	for cell, seen := range t.remembered {
		saved.Columns[cell].FilledBy.Seen = seen.Seen
		saved.Columns[cell].FilledBy.SeenIn = seen.SeenIn
	}
	keepsFindings := slices.ContainsFunc(c.unseen, func(f model.Finding) bool { return f.Subject() == t.Subject() })
	keepsAny := keepsFindings || len(t.remembered) > 0
	for _, p := range t.pairings {
		if keepsAny && t.readsLessThan(p.was) {
			saved.Namespace = p.was.Namespace
		}
	}
	return saved
}

// keepUnread adds the tables of the base that the head did not read, each with its findings.
func (c *comparison) keepUnread(r *model.Report) {
	var kept []string
	r.Skipped = slices.Clone(r.Skipped)
	r.Inventory = slices.Clone(r.Inventory)
	for _, was := range c.base.tables {
		if t, _ := c.continuationOf(was); t != nil || !c.isUnread(was) {
			continue
		}
		kept = append(kept, was.Resource)
		// The original stays before its copies, since a finding at a marker is the first table's.
		at := len(r.Resources)
		if c.base.bySubject[was.Subject()][0] == was {
			at = 0
		}
		r.Resources = slices.Insert(r.Resources, at, was.Table)
		r.Findings = append(r.Findings, was.findings...)
		// With the skip, the next diff would take the resource for unknown.
		r.Skipped = slices.DeleteFunc(r.Skipped, func(s model.Skip) bool { return s.Covers(was.Resource) })
	}
	for _, in := range c.saved.Inventory {
		isListed := slices.ContainsFunc(r.Inventory, func(now model.Input) bool { return now.Position == in.Position })
		if slices.Contains(kept, in.Resource) && !isListed {
			r.Inventory = append(r.Inventory, in)
		}
	}
	r.Notes = slices.Clone(r.Notes)
	if len(kept) > 0 {
		r.Notes = append(r.Notes, model.Some(slices.Compact(kept), 3)+": not read in this run, and kept from an earlier report")
	}
}

// identity tells a finding from the others of its run.
type identity struct{ rule, subject, column, message string }

func identityOf(f model.Finding) identity {
	return identity{rule: f.Rule, subject: f.Subject(), column: f.Column, message: f.Message}
}
