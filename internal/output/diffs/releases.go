package diffs

import (
	"fmt"
	"slices"
	"strings"

	"github.com/colvet/colvet/internal/model"
)

func (d *Diff) summaryTitle() string {
	return fmt.Sprintf("From Kubernetes %s to %s", d.BaseRelease, d.Head.Kubernetes)
}

// summary names each changed resource once, under what matters most. It is empty unless two releases are compared.
func (d *Diff) summary() []string {
	if d.BaseRelease == "" || d.BaseRelease == d.Head.Kubernetes {
		return nil
	}
	var lines []string
	named := map[string]bool{}
	for _, part := range []struct {
		title string
		holds func(Change) bool
	}{
		{"with other columns", func(c Change) bool { return len(c.Columns) > 0 }},
		{"removed", func(c Change) bool { return c.Status == RemovedResource }},
		{"new", func(c Change) bool { return c.Status == NewResource }},
		{"with other versions and the same table", func(Change) bool { return true }},
	} {
		var resources []string
		for _, c := range d.Changes {
			if part.holds(c) && !named[c.Resource] {
				named[c.Resource] = true
				resources = append(resources, c.Resource)
			}
		}
		if len(resources) > 0 {
			lines = append(lines, fmt.Sprintf("%s %s: %s", model.Count(len(resources), "resource"), part.title, model.Some(resources, 20)))
		}
	}
	return lines
}

const fallsTitle = "Tables that now have only the default columns"

func (f Fall) sentence() string {
	subject := model.Subject(f.Resource, strings.Join(slices.Sorted(slices.Values(f.Versions)), ", "))
	return subject + ": kubectl get no longer shows " + strings.Join(f.Lost, ", ") + " (default-columns)"
}

func (f Fall) excuse() string {
	switch {
	case f.Exception == nil:
		return "no exception covers it"
	case f.Bundled:
		return "allowed by an exception that comes with colvet, at " + f.Exception.Where() + ": " + f.Exception.Reason
	}
	return "allowed by the exception at " + f.Exception.Where() + ": " + f.Exception.Reason
}
