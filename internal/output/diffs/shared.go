package diffs

import (
	"slices"
	"strings"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/output/report"
)

// shared is one change that several versions of a resource have, to be printed once.
type shared []Change

// sharedChanges keeps the order of the changes, which are sorted by resource.
func sharedChanges(changes []Change) []shared {
	var all []shared
	for _, alike := range report.GroupBy(changes, func(c Change) string { return c.Resource + "\n" + c.gist() }) {
		all = append(all, alike)
	}
	return all
}

// gist is all that is printed under a change's heading, less the rows.
func (c Change) gist() string {
	lines := slices.Concat(c.Files, c.fillers())
	for _, column := range c.Columns {
		lines = append(lines, column.sentence())
	}
	for _, v := range c.views() {
		for _, table := range []string{v.before, v.after} {
			headers, _, _ := strings.Cut(table, "\n")
			lines = append(lines, strings.Join(strings.Fields(headers), " "))
		}
	}
	return strings.Join(lines, "\n")
}

// heading names the versions that have a change for the same reason.
type heading struct {
	resource, title string
	versions, files []string
}

func (s shared) headings() []heading {
	var all []heading
	for _, c := range s {
		i := slices.IndexFunc(all, func(h heading) bool { return h.title == c.title() })
		if i < 0 {
			i = len(all)
			all = append(all, heading{resource: c.Resource, title: c.title(), files: c.Files})
		}
		all[i].versions = append(all[i].versions, c.Version)
	}
	return all
}

func (h heading) subject() string {
	subject := model.Subject(h.resource, strings.Join(h.versions, ", "))
	if len(h.files) == 0 {
		return subject
	}
	return subject + " in " + model.Some(h.files, 5)
}
