package main

import (
	"fmt"
	"slices"
	"strings"
)

// fault is a row of faults.tsv: a column that was broken at one commit, and the commit that mended it.
type fault struct {
	revision
	mended, resource, column string
}

// faultScore says how many shipped faults a bare check catches.
type faultScore struct {
	caught tally
	// stillReported counts, of the others, those with a finding at both commits, as when the authors missed a copy.
	stillReported tally
}

// add takes only a finding that the mending ends for a catch: one that stays may be about something else.
func (s *faultScore) add(f fault, before, after check) (misses []string) {
	staying := f.rulesIn(after)
	isCaught := slices.ContainsFunc(f.rulesIn(before), func(rule string) bool { return !slices.Contains(staying, rule) })
	s.caught.count(isCaught)
	what := fmt.Sprintf("%s column %q at %s", f.resource, f.column, f.commit)
	isReported := len(f.rulesIn(before)) > 0
	if !isCaught {
		s.stillReported.count(isReported)
	}
	switch {
	case !isCaught && isReported:
		return []string{"reported, but also after the fix: " + what}
	case !isCaught:
		return []string{fmt.Sprintf("not caught: %s (exit %d)", what, before.exit)}
	case !after.judged(f.resource):
		return []string{"caught, but the mended commit has no verdict to compare with: " + what}
	}
	return nil
}

// rulesIn returns the rules of the findings on the fault's column.
func (f fault) rulesIn(c check) (rules []string) {
	for _, finding := range c.Findings {
		if strings.EqualFold(finding.Resource, f.resource) && strings.EqualFold(finding.Column, f.column) {
			rules = append(rules, finding.Rule)
		}
	}
	return rules
}

func (s *faultScore) figures() []figure {
	return []figure{
		{"Shipped column faults that are reported before their fix, and not after", s.caught.String()},
		{"Of the others, those reported both before and after", s.stillReported.String()},
	}
}
