package diff

import (
	"slices"

	"github.com/colvet/colvet/internal/judge/rules"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/output/diffs"
)

// falls returns the tables that lost their last column of substance. Where an exception covers that, no finding would say so.
func (c *comparison) falls() []diffs.Fall {
	all := []diffs.Fall{}
	for _, t := range c.head.tables {
		lost := t.noLongerShown()
		if len(lost) == 0 || !t.subject.ShowsOnlyDefaults() {
			continue
		}
		fall := diffs.Fall{Resource: t.Resource, Lost: lost}
		finding := model.Finding{Rule: rules.DefaultColumnsID, Resource: t.Resource, Version: t.Version}
		if entries := c.result.Exceptions.Excepting(finding); len(entries) > 0 {
			fall.Exception = entries[0]
			fall.Bundled = entries[0].Bundled
		}
		i := slices.IndexFunc(all, func(other diffs.Fall) bool {
			return other.Resource == fall.Resource && other.Exception == fall.Exception && slices.Equal(other.Lost, fall.Lost)
		})
		if i < 0 {
			i = len(all)
			all = append(all, fall)
		}
		if !slices.Contains(all[i].Versions, t.Version) {
			all[i].Versions = append(all[i].Versions, t.Version)
		}
	}
	return all
}

// noLongerShown returns the columns that left the plain output of a table which had more than the default ones.
func (t *table) noLongerShown() []string {
	var lost []string
	for _, p := range t.pairings {
		if p.was.finding("", func(rule string) bool { return rule == rules.DefaultColumnsID }) != nil {
			continue
		}
		for _, change := range p.changes {
			isGone := change.Kind == diffs.Removed && !p.was.column(change.Column).wide
			leftPlainOutput := isGone || change.Kind == diffs.ToWide
			if leftPlainOutput && !slices.Contains(lost, change.Column) {
				lost = append(lost, change.Column)
			}
		}
	}
	return lost
}
