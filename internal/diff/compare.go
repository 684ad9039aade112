package diff

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"github.com/colvet/colvet/internal/judge/exception"
	"github.com/colvet/colvet/internal/judge/rules"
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
	// edits is set if the base is a copy of the project.
	edits *edits

	// saved is the base, if that is a report. scope is set with it.
	saved *model.Report
	scope *scope
	// verboseNotes are the notes that need -v: those that were true of the base too, or that ask nothing of the reader.
	verboseNotes []string

	// continued marks the findings of the base that the head has too, and firstSeen holds their days.
	continued map[*model.Finding]bool
	firstSeen map[identity]string
	// unseen are the findings of the base that the head has nothing to show by.
	unseen []model.Finding
	// hidden lists the resources with a failing finding that an unreadable base leaves undecided.
	hidden []string
}

// noteSkipOfBase adds a note on the skip. If the head skips the same thing, that note is an old one.
func (c *comparison) noteSkipOfBase(skip model.Skip) {
	note := c.tidy("skipped in the base: " + skip.Sentence())
	c.notes = append(c.notes, note)
	if slices.ContainsFunc(c.result.Report.Skipped, func(now model.Skip) bool { return now.Subject() == c.tidy(skip.Subject()) }) {
		c.verboseNotes = append(c.verboseNotes, note)
	}
}

func (c *comparison) diff(forbidExceptions bool) *diffs.Diff {
	head := *c.result.Report
	d := &diffs.Diff{
		SchemaVersion: model.SchemaVersion, Base: c.name, Skipped: head.Skipped, Notes: model.NonNil(slices.Concat(head.Notes, slices.Compact(c.notes))),
		Changes: []diffs.Change{}, Findings: []model.Finding{}, Fixed: []model.Finding{}, Undecided: []model.Finding{},
		Exceptions: model.NonNil(c.exceptions), Config: model.NonNil(c.config), ForbidsExceptions: forbidExceptions, Head: &head,
		Older: []model.Finding{}, FellToDefault: c.falls(), VerboseNotes: c.verboseNotes,
	}
	if c.saved != nil {
		d.BaseRelease = c.saved.Kubernetes
	}
	c.firstSeen = map[identity]string{}
	c.continued = map[*model.Finding]bool{}
	for _, t := range c.head.tables {
		c.compareTable(d, t)
	}
	loose := &table{findings: c.base.loose}
	loose.Outdated = c.scope != nil && c.scope.isOutdated
	c.sortOut(d, c.head.loose, []pairing{{was: loose}})
	c.addWhatEnded(d)
	head.Findings = c.head.findings()
	head.Normalize()
	slices.SortStableFunc(d.Changes, func(a, b diffs.Change) int {
		return cmp.Or(strings.Compare(a.Resource, b.Resource), strings.Compare(a.Version, b.Version))
	})
	slices.SortStableFunc(d.Older, func(a, b model.Finding) int { return cmp.Compare(a.Severity, b.Severity) })
	d.Changes = merged(d.Changes)
	d.Killed = countKilled(d.Changes)
	sorted := model.Report{Findings: d.Findings, Skipped: d.Skipped}
	sorted.Normalize()
	d.Findings = sorted.Findings
	d.Failed = sorted.Failed() || d.Killed > 0 || d.IsForbidden()
	return d
}

func (c *comparison) compareTable(d *diffs.Diff, t *table) {
	if t.mayBeMissedInBase {
		c.leaveUndecided(d, t, "the earlier colvet that saved the base may not have read "+t.File)
		return
	}
	if len(c.base.bySubject[t.Subject()]) == 0 {
		c.addNewTable(d, t)
		return
	}
	for _, p := range t.pairings {
		if len(p.changes) > 0 {
			d.Changes = append(d.Changes, diffs.Change{
				Resource: t.Resource, Version: t.Version, Status: diffs.Changed, Files: c.filesToName(t, p.files),
				Before: p.was.stable(), After: t.stable(), Columns: c.failKilledColumns(t, p.changes),
			})
		}
	}
	c.sortOut(d, t.findings, t.pairings)
}

func (c *comparison) addNewTable(d *diffs.Diff, t *table) {
	if c.isUnreadInBase(t.Resource) {
		c.leaveUndecided(d, t, "the base may define it in what could not be read")
		if slices.ContainsFunc(t.findings, func(f model.Finding) bool { return f.Failing }) {
			c.hidden = append(c.hidden, t.Resource)
		}
		return
	}
	change := diffs.Change{
		Resource: t.Resource, Version: t.Version, Status: diffs.NewResource, Files: c.filesToName(t, t.files),
		After: t.stable(), Columns: []diffs.ColumnChange{},
	}
	// Only a version that takes another's place inherits its findings.
	var inheritsFrom []pairing
	for _, p := range t.pairings {
		change.Status = diffs.NewVersion
		change.From = p.was.Version
		change.Before = p.was.stable()
		change.Columns = c.failKilledColumns(t, p.changes)
		if c.successorOf(p.was) == t {
			change.Status = diffs.RenamedVersion
			inheritsFrom = t.pairings
		}
	}
	d.Changes = append(d.Changes, change)
	c.sortOut(d, t.findings, inheritsFrom)
}

// failKilledColumns returns the changes with each killed column marked as failing, unless an exception says why. It takes
// any other exception off that column's finding.
func (c *comparison) failKilledColumns(t *table, changes []diffs.ColumnChange) []diffs.ColumnChange {
	changes = model.NonNil(slices.Clone(changes))
	for i, change := range changes {
		if change.Kind != diffs.Killed || c.isKilledOnPurpose(t, change.Column) {
			continue
		}
		changes[i].Failing = true
		if f := t.finding(change.Column, rules.FindsUnfilled); f != nil && f.Excepted {
			f.Excepted = false
			f.Reason = ""
			f.Fix += "\nThe old exception for the whole resource does not cover this. One that names the column would."
			raiseToError(f)
		}
	}
	return changes
}

func countKilled(changes []diffs.Change) int {
	killed := 0
	for _, change := range changes {
		for _, column := range change.Columns {
			if column.Kind == diffs.Killed && column.Failing {
				killed++
			}
		}
	}
	return killed
}

func (c *comparison) filesToName(t *table, files []string) []string {
	if len(t.files) > 1 || len(c.head.bySubject[t.Subject()]) > 1 {
		return files
	}
	return nil
}

func (c *comparison) leaveUndecided(d *diffs.Diff, t *table, why string) {
	d.Notes = append(d.Notes, t.Subject()+": not compared, since "+why)
	for _, f := range t.findings {
		if !f.Excepted {
			d.Undecided = append(d.Undecided, f)
		}
	}
}

// isKilledOnPurpose holds if an exception names the column, or came with the change. An old one for the whole
// resource was written about some other column.
func (c *comparison) isKilledOnPurpose(t *table, column string) bool {
	for _, sameVersion := range c.head.bySubject[t.Subject()] {
		for _, f := range sameVersion.findings {
			if !rules.FindsUnfilled(f.Rule) {
				continue
			}
			isItsCause := f.Column == column || f.Rule == "invalid-path"
			saysWhy := func(e *exception.Entry) bool {
				cameWithIt := isItsCause && slices.Contains(c.exceptions, e)
				return e.Column == column || cameWithIt
			}
			if slices.ContainsFunc(c.result.Exceptions.Excepting(f), saysWhy) {
				return true
			}
		}
	}
	return false
}

// merged makes one entry of the equal changes to a version's copies. The changes must be sorted.
func merged(changes []diffs.Change) []diffs.Change {
	all := []diffs.Change{}
	// first is where the entries of the current version start.
	first := 0
	isSameVersion := func(a, b diffs.Change) bool { return a.Resource == b.Resource && a.Version == b.Version }
	for _, change := range changes {
		if len(all) > 0 && !isSameVersion(all[first], change) {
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
