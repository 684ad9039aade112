package main

import (
	"maps"
	"slices"
	"strconv"

	"github.com/colvet/colvet/internal/judge/rules"
	"github.com/colvet/colvet/internal/model"
)

// server holds the rows of served.tsv for one repository: every resource that its aggregated apiserver can list.
type server struct {
	revision
	hasDefaultTable map[string]bool
}

// servedScore says how well a bare check reads the tables that code makes.
type servedScore struct {
	found, blamed, silent tally
	invented              int
}

func (s *servedScore) add(listed server, c check) (misses []string) {
	flagged := map[string]bool{}
	for _, f := range c.Findings {
		if f.Rule == rules.DefaultColumnsID {
			flagged[f.Resource] = true
		}
	}
	missesDefault := false
	for _, resource := range slices.Sorted(maps.Keys(listed.hasDefaultTable)) {
		if listed.hasDefaultTable[resource] {
			s.found.count(flagged[resource])
			if !flagged[resource] {
				missesDefault = true
				misses = append(misses, "default table not found: "+resource)
			}
			continue
		}
		s.blamed.count(flagged[resource])
		if flagged[resource] {
			misses = append(misses, "own table blamed: "+resource)
		}
	}
	for _, resource := range slices.Sorted(maps.Keys(flagged)) {
		_, isListed := listed.hasDefaultTable[resource]
		isFromCode := slices.ContainsFunc(c.Resources, func(t model.Table) bool { return t.Resource == resource && t.From == model.FromCode })
		if isFromCode && !isListed {
			s.invented++
			misses = append(misses, "invented: "+resource)
		}
	}
	isSilent := missesDefault && c.exit == 0 && len(c.Skipped) == 0
	s.silent.count(isSilent)
	if isSilent {
		misses = append(misses, "passed in silence")
	}
	return misses
}

func (s *servedScore) figures() []figure {
	return []figure{
		{"Default tables of aggregated apiservers that are found", s.found.String()},
		{"Their own tables that are blamed as default", s.blamed.String()},
		{"Resources that are invented there", strconv.Itoa(s.invented)},
		{"Those repositories that pass in silence with a default table", s.silent.String()},
	}
}
