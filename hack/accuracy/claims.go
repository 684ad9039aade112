package main

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/colvet/colvet/internal/model"
)

// linesDrawn is how many of a repository's named lines get a label.
const linesDrawn = 2

var (
	// plainRules state what anyone can read off the table, so a label would add nothing.
	plainRules      = []string{"default-columns", "missing-age"}
	controllerRules = []string{"unwritten-field", "unset-condition", "status-not-saved"}
)

// claim is something that colvet says, and that a reader of the source can find right or wrong.
type claim struct {
	repo string
	columnID
	// text is a rule's ID, or "filled at FILE:LINE".
	text string
}

// String spells the claim as the first cells of its row in claims.tsv.
func (c claim) String() string {
	return fmt.Sprintf("%s\t%s\t%s\t%s\t%s", c.repo, c.resource, cmp.Or(c.version, "-"), cmp.Or(c.column, "-"), c.text)
}

// claimScore says how many claims are right.
type claimScore struct {
	labels                                      map[claim]bool
	errors, warnings, controllerWarnings, lines tally
	unlabelled                                  int
}

func (s *claimScore) add(repo string, c check) (misses []string) {
	seen := map[claim]bool{}
	score := func(said claim, tallies ...*tally) {
		if seen[said] {
			return
		}
		seen[said] = true
		isRight, isLabelled := s.labels[said]
		if !isLabelled {
			s.unlabelled++
			misses = append(misses, "no label: "+said.String())
			return
		}
		for _, t := range tallies {
			t.count(isRight)
		}
		if !isRight {
			misses = append(misses, "wrong: "+said.String())
		}
	}
	for _, f := range c.Findings {
		said := claim{repo, columnID{f.Resource, f.Version, f.Column}, f.Rule}
		switch {
		case slices.Contains(plainRules, f.Rule):
		case f.Severity == model.Error:
			score(said, &s.errors)
		case slices.Contains(controllerRules, f.Rule):
			score(said, &s.warnings, &s.controllerWarnings)
		default:
			score(said, &s.warnings)
		}
	}
	for _, said := range drawLines(repo, c) {
		score(said, &s.lines)
	}
	return misses
}

// drawLines picks by hash, so that nobody chooses the columns and every run has the same ones.
func drawLines(repo string, c check) []claim {
	named := map[columnID]claim{}
	for _, t := range c.Resources {
		for _, column := range t.Columns {
			id, by := columnID{t.Resource, t.Version, column.Name}, column.FilledBy
			if _, isCopy := named[id]; !isCopy && by.Who == model.ByController {
				named[id] = claim{repo, id, fmt.Sprintf("filled at %s:%d", by.File, by.Line)}
			}
		}
	}
	hash := func(said claim) []byte {
		sum := sha256.Sum256([]byte(said.columnID.String()))
		return sum[:]
	}
	claims := slices.SortedFunc(maps.Values(named), func(a, b claim) int { return bytes.Compare(hash(a), hash(b)) })
	return claims[:min(len(claims), linesDrawn)]
}

func (s *claimScore) figures() []figure {
	figures := []figure{
		{"Errors that are right, `default-columns` aside", s.errors.String()},
		{"Warnings that are right, `missing-age` aside", s.warnings.String()},
		{"The same of the warnings about the controller", s.controllerWarnings.String()},
		{"Lines named as filling a column that are right, of two drawn in each repository", s.lines.String()},
	}
	if s.unlabelled > 0 {
		figures = append(figures, figure{"Claims with no label, which are not counted above", strconv.Itoa(s.unlabelled)})
	}
	return figures
}
