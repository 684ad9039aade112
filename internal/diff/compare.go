package diff

import (
	"cmp"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/colvet/colvet/internal/judge/exception"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/output/diffs"
	"github.com/colvet/colvet/internal/pipeline"
)

// comparison is the two sides, and what is known of each beside its tables.
type comparison struct {
	name       string
	base, head side
	result     *pipeline.Result
	notes      []string
	config     []diffs.ConfigChange
	// exceptions are the head's entries that the base lacks.
	exceptions []*exception.Entry
	// isUnreadInBase reports whether the base may define a resource in something that could not be read.
	isUnreadInBase func(resource string) bool
	// ranInBase and ranInHead report whether a rule had anything to judge on that side.
	ranInBase, ranInHead func(rule string) bool
	// isOutsideHead holds for what the head did not look at, and so has not removed.
	isOutsideHead func(resource, file string) bool
	// tidy spells a path or a message of the base's for the reader.
	tidy func(string) string

	// saved is the base, if that is a report.
	saved *model.Report

	// firstSeen holds the days of the findings that the base has too, and unseen those that have no object left to show them.
	firstSeen map[identity]string
	unseen    []model.Finding
	// hidden lists the resources with a failing finding that an unreadable base leaves undecided.
	hidden []string
}

func (c *comparison) diff(forbidExceptions bool) *diffs.Diff {
	report := c.result.Report
	d := &diffs.Diff{
		SchemaVersion: model.SchemaVersion, Base: c.name, Skipped: report.Skipped, Notes: model.NonNil(slices.Concat(report.Notes, c.notes)),
		Changes: []diffs.Change{}, Findings: []model.Finding{}, Fixed: []model.Finding{}, Undecided: []model.Finding{},
		Exceptions: model.NonNil(c.exceptions), Config: model.NonNil(c.config), ForbidsExceptions: forbidExceptions, Head: report,
		Older: []model.Finding{},
	}
	c.firstSeen = map[identity]string{}
	continued := map[*model.Finding]bool{}
	for _, t := range c.head.tables {
		c.compareTable(d, t, continued)
	}
	c.sortOut(d, c.head.loose, []pairing{{was: &table{findings: c.base.loose}}}, continued)
	c.addWhatEnded(d, continued)
	slices.SortStableFunc(d.Changes, func(a, b diffs.Change) int {
		return cmp.Or(strings.Compare(a.Resource, b.Resource), strings.Compare(a.Version, b.Version))
	})
	d.Changes = merged(d.Changes)
	sorted := model.Report{Findings: d.Findings, Skipped: d.Skipped}
	sorted.Normalize()
	isWeaker := len(d.Exceptions) > 0 || slices.ContainsFunc(d.Config, func(change diffs.ConfigChange) bool { return change.Weakens })
	d.Findings, d.Failed = sorted.Findings, sorted.Failed() || d.Killed > 0 || forbidExceptions && isWeaker
	d.ToSave = c.toSave(time.Now().UTC().Format(time.DateOnly))
	return d
}

// pairing is a table of the base that some copies of one in the head continue.
type pairing struct {
	was     *table
	files   []string
	changes []diffs.ColumnChange
}

func (c *comparison) pairings(t *table) []pairing {
	var all []pairing
	for _, file := range t.files {
		was := copyIn(c.base.bySubject[t.Subject()], file)
		if i := slices.IndexFunc(all, func(p pairing) bool { return p.was == was }); i >= 0 {
			all[i].files = append(all[i].files, file)
		} else {
			all = append(all, pairing{was, []string{file}, t.changesSince(was)})
		}
	}
	return all
}

func (c *comparison) compareTable(d *diffs.Diff, t *table, continued map[*model.Finding]bool) {
	change := diffs.Change{Resource: t.Resource, Version: t.Version, After: t.stable(), Columns: []diffs.ColumnChange{}}
	if len(c.base.bySubject[t.Subject()]) == 0 {
		if c.isUnreadInBase(t.Resource) {
			c.leaveUndecided(d, t)
			return
		}
		change.Status, change.Files = diffs.NewResource, c.filesToName(t, t.files)
		var pairings []pairing
		if was := c.predecessorOf(t); was != nil {
			change.Status, change.From, change.Before = diffs.NewVersion, was.Version, was.stable()
			change.Columns = model.NonNil(t.changesSince(was))
			if c.successorOf(was) == t {
				change.Status, pairings = diffs.RenamedVersion, []pairing{{was, t.files, change.Columns}}
			}
		}
		d.Changes = append(d.Changes, change)
		c.sortOut(d, t.findings, pairings, continued)
		return
	}
	pairings := c.pairings(t)
	for _, p := range pairings {
		if len(p.changes) == 0 {
			continue
		}
		change.Status, change.Before, change.Columns, change.Files = diffs.Changed, p.was.stable(), p.changes, c.filesToName(t, p.files)
		d.Changes = append(d.Changes, change)
		for _, column := range p.changes {
			if column.Kind == diffs.Killed && !c.isKilledOnPurpose(t, column.Column) {
				d.Killed++
			}
		}
	}
	c.sortOut(d, t.findings, pairings, continued)
}

func (c *comparison) filesToName(t *table, files []string) []string {
	if len(t.files) > 1 || len(c.head.bySubject[t.Subject()]) > 1 {
		return files
	}
	return nil
}

func (c *comparison) leaveUndecided(d *diffs.Diff, t *table) {
	d.Notes = append(d.Notes, t.Subject()+": not compared, since the base may define it in what could not be read")
	for _, f := range t.findings {
		if !f.Excepted {
			d.Undecided = append(d.Undecided, f)
		}
		if f.Failing {
			c.hidden = append(c.hidden, f.Resource)
		}
	}
}

// isKilledOnPurpose holds if an exception names the column, or came with the change. An old one for the whole
// resource was written about some other column.
func (c *comparison) isKilledOnPurpose(t *table, column string) bool {
	return slices.ContainsFunc(c.result.Expected.Exceptions, func(e *exception.Entry) bool {
		isNew := slices.Contains(c.exceptions, e)
		return slices.Contains(breakingRules, e.Rule) && slices.ContainsFunc(t.findings, func(f model.Finding) bool {
			return f.Excepted && e.Excepts(f) && (e.Column == column || isNew && (f.Column == column || f.Rule == "invalid-path"))
		})
	})
}

func (c *comparison) addWhatEnded(d *diffs.Diff, continued map[*model.Finding]bool) {
	c.addFixed(d, c.base.loose, continued)
	for _, t := range c.base.tables {
		if c.isOutsideHead(t.Resource, t.File) {
			continue
		}
		c.addFixed(d, t.findings, continued)
		if c.head.bySubject[t.Subject()] == nil && c.base.bySubject[t.Subject()][0] == t && c.successorOf(t) == nil {
			change := diffs.Change{
				Resource: t.Resource, Version: t.Version, Status: diffs.RemovedResource, Before: t.stable(), Columns: []diffs.ColumnChange{},
			}
			if c.head.resources[t.Resource] {
				change.Status = diffs.RemovedVersion
			}
			d.Changes = append(d.Changes, change)
		}
	}
}

func (c *comparison) addFixed(d *diffs.Diff, old []model.Finding, continued map[*model.Finding]bool) {
	for i, f := range old {
		switch {
		case continued[&old[i]]:
		case c.lostItsObjects(f):
			c.unseen = append(c.unseen, f)
			if !f.Excepted {
				d.Older, d.Inherited = append(d.Older, f), d.Inherited+1
			}
		case !f.Excepted && c.ranInHead(f.Rule) && !c.isOutsideHead(f.Resource, f.File):
			f.File, f.Message, f.Fix = c.tidy(f.File), c.tidy(f.Message), c.tidy(f.Fix)
			f.Copies, f.Fixes = []model.Position{}, []model.Fix{}
			d.Fixed = append(d.Fixed, f)
		}
	}
}

// merged makes one entry of the equal changes to a version's copies. The changes must be sorted.
func merged(changes []diffs.Change) []diffs.Change {
	all, first := []diffs.Change{}, 0
	for _, change := range changes {
		if len(all) > 0 && (all[first].Resource != change.Resource || all[first].Version != change.Version) {
			first = len(all)
		}
		isEqual := func(other diffs.Change) bool {
			return other.Status == change.Status && reflect.DeepEqual(other.Columns, change.Columns) &&
				reflect.DeepEqual(other.After.Columns, change.After.Columns)
		}
		if i := slices.IndexFunc(all[first:], isEqual); i >= 0 {
			all[first+i].Files = slices.Concat(all[first+i].Files, change.Files)
		} else {
			all = append(all, change)
		}
	}
	return all
}
