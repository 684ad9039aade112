package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/colvet/colvet/internal/model"
)

// project is a row of repos.tsv: a repository, and the resources of its own API.
type project struct {
	revision
	resources []string
}

// columnID names a column. The copies of a CRD share it, so that they count once.
type columnID struct{ resource, version, column string }

func (id columnID) String() string { return id.resource + "/" + id.version + "/" + id.column }

// repoScore says how much of each project a bare check judges, and at what cost.
type repoScore struct {
	whole, exact, unknown tally
	cpuSeconds            []float64
}

func (s *repoScore) add(p project, c check, hasGoMod bool) (misses []string) {
	s.cpuSeconds = append(s.cpuSeconds, c.cpu.Seconds())
	if c.exit == exitBadInput {
		misses = append(misses, "exit 2: "+c.complaint)
	}
	if unjudged := slices.DeleteFunc(slices.Clone(p.resources), c.judged); len(unjudged) > 0 {
		misses = append(misses, "no verdict on "+strings.Join(unjudged, ", "))
	}
	isWhole := len(misses) == 0
	s.whole.count(isWhole)
	others := othersJudged(p, c)
	if isWhole {
		s.exact.count(len(others) == 0)
	}
	if len(others) > 0 {
		misses = append(misses, "also judged "+strings.Join(others, ", "))
	}
	if hasGoMod {
		misses = append(misses, s.addStatusColumns(c)...)
	}
	return misses
}

func othersJudged(p project, c check) (others []string) {
	for _, t := range c.Resources {
		if t.From != model.FromCode && !slices.Contains(p.resources, t.Resource) {
			others = append(others, t.Resource)
		}
	}
	slices.Sort(others)
	return slices.Compact(others)
}

func (s *repoScore) addStatusColumns(c check) (misses []string) {
	seen := map[columnID]bool{}
	for _, t := range c.Resources {
		for _, column := range t.Columns {
			id := columnID{t.Resource, t.Version, column.Name}
			if seen[id] || !strings.HasPrefix(column.JSONPath, ".status") {
				continue
			}
			seen[id] = true
			isUnknown := column.FilledBy.Who == model.ByUnknown
			s.unknown.count(isUnknown)
			if isUnknown {
				misses = append(misses, "unknown who fills "+id.String())
			}
		}
	}
	return misses
}

func (s *repoScore) figures() []figure {
	cpu := "-"
	if sorted, n := slices.Sorted(slices.Values(s.cpuSeconds)), len(s.cpuSeconds); n > 0 {
		cpu = fmt.Sprintf("%.1f s; %.1f s", (sorted[(n-1)/2]+sorted[n/2])/2, sorted[n-1])
	}
	return []figure{
		{"Repositories where a bare `colvet check` covers all of the project's own resources", s.whole.String()},
		{"Of those, where it covers no others", s.exact.String()},
		{"CPU time of that check: the median; the largest", cpu},
		{"Status columns that are `unknown`, in repositories with a `go.mod`", s.unknown.String()},
	}
}
