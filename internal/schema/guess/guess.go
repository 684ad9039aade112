// Package guess finds what a dead path meant. Path takes a column, its schema and any other Evidence, and returns a
// Guess. A wrong path is worse than a blank, since the column then lies and passes, so without one clear candidate
// there is no answer.
package guess

import (
	"fmt"
	"slices"

	"github.com/colvet/colvet/internal/schema/colpath"
	"github.com/colvet/colvet/internal/schema/crd"
	"github.com/colvet/colvet/internal/sys/spell"
)

// Evidence is what is known beside the column and its schema. The zero value is nothing.
type Evidence struct {
	// Taken are the paths of the version's other columns, in canonical spelling.
	Taken []string
	// Elsewhere are the paths that the same header has in other versions.
	Elsewhere []string
	// Before is the schema in the base of a diff.
	Before *colpath.Node
	// Written says whether the controller is seen to write a field, and Unwritten whether it is seen not to.
	Written, Unwritten func(keys []string) bool
	// JSONKeys turns the Go names among a path's keys into those that the objects have.
	JSONKeys func(keys []string) []string
}

// Guess is a path to use. It is empty if there is none.
type Guess struct {
	Path string
	// Certain is set when it names the same listed fields, and mends only syntax or case.
	Certain bool
	// Caution says how the path differs in meaning, if it does.
	Caution string
	// Maybe are the paths where the field may be, if none is likely enough to use.
	Maybe []string
}

// Path returns the best replacement for the path of a column, which must be invalid or dead under the root.
func Path(column crd.Spec, root colpath.Node, e Evidence) Guess {
	path := colpath.Follow(column.JSONPath, root)
	found := replacement(path, column, root, e)
	isOpen := func(g Guess) bool { return g.Path != "" && colpath.Follow(g.Path, root).PassesOpenObject() }
	if path.Dead == "" || !isOpen(found) {
		return found
	}
	// An open object takes any key, so the column would pass from then on, filled or not. Only a listed field will do.
	closed := root.Closed()
	if listed := replacement(colpath.Follow(column.JSONPath, closed), column, closed, e); listed.Path != "" && !isOpen(listed) {
		return listed
	}
	return Guess{Maybe: []string{found.Path}}
}

func replacement(path *colpath.Path, column crd.Spec, root colpath.Node, e Evidence) Guess {
	corrected := path.Corrected(column.Type)
	if corrected != "" && colpath.Follow(corrected, root).Fit(column.Type) != colpath.Never {
		return Guess{Path: corrected, Certain: isSameButForSpelling(column.JSONPath, corrected) && !colpath.Follow(corrected, root).PassesOpenObject()}
	}
	var found Guess
	if broken, ok := path.Break(); ok {
		found = search{column, root, broken, e}.best()
	}
	if found.Path != "" || corrected == "" {
		return found
	}
	return Guess{Path: corrected, Caution: "it needs type: " + colpath.Follow(corrected, root).Targets[0].ColumnType()}
}

// isSameButForSpelling holds if only punctuation and case differ. One other letter can make another field.
func isSameButForSpelling(old, now string) bool { return spell.Letters(old) == spell.Letters(now) }

// The least score that is offered, and the lead over the next candidate that it needs.
const (
	leastScore = 50
	leastLead  = 6
)

// search ranks the fields of a schema as replacements for the keys at which a path broke.
type search struct {
	column crd.Spec
	root   colpath.Node
	broken colpath.Break
	Evidence
}

func (s search) best() Guess {
	all := s.candidates()
	for i := range all {
		all[i].score = s.score(all[i])
	}
	slices.SortStableFunc(all, func(a, b candidate) int { return b.score - a.score })
	likely := s.working(all, func(c candidate) bool { return c.score >= leastScore })
	if len(likely) == 0 {
		places := slices.Concat(s.underAnotherParent(), pathsOf(s.working(all, s.mayHaveMovedTo)))
		places = slices.Compact(slices.Sorted(slices.Values(places)))
		return Guess{Maybe: places[:min(len(places), mostNamed)]}
	}
	best := likely[0]
	if tied := slices.DeleteFunc(likely, func(c candidate) bool { return best.score-c.score >= leastLead }); len(tied) > 1 {
		return Guess{Maybe: pathsOf(slices.DeleteFunc(tied, s.namesAnotherObject))}
	}
	guess := Guess{Path: best.path}
	if s.changesSection(best) {
		guess.Caution = fmt.Sprintf("it is in %s, where the column read %s", best.keys[0], s.broken.Keys[0])
	}
	return guess
}

// mostNamed is how many candidates advice can list.
const mostNamed = 3

func pathsOf(candidates []candidate) []string {
	var paths []string
	for _, c := range candidates {
		paths = append(paths, c.path)
	}
	return paths
}

// working returns the first few wanted candidates that a column of this type can show, with their whole paths.
func (s search) working(ranked []candidate, isWanted func(candidate) bool) []candidate {
	var found []candidate
	for _, c := range ranked {
		if len(found) == mostNamed || !isWanted(c) {
			continue
		}
		c.path = s.complete(c)
		isRepeat := slices.ContainsFunc(found, func(other candidate) bool { return other.path == c.path })
		if c.path == "" || isRepeat || slices.Contains(s.Taken, c.path) {
			continue
		}
		if s.Unwritten == nil || !s.Unwritten(c.keys) {
			found = append(found, c)
		}
	}
	return found
}

// complete puts the rest of the broken path around a candidate. It returns "" if the column cannot show the result.
func (s search) complete(c candidate) string {
	texts := []string{s.broken.Before + c.path + s.broken.After}
	if s.broken.After == "[0]" {
		texts = append(texts, s.broken.Before+c.path)
	}
	for _, text := range texts {
		path := colpath.Follow(text, s.root)
		if path.Kind() == colpath.Object && !s.isSameName(c) {
			path = colpath.Follow(path.Narrow(s.column.Type), s.root)
		}
		if len(path.Targets) > 0 && path.Canonical() != "" && path.Fit(s.column.Type) != colpath.Never {
			return path.Canonical()
		}
	}
	return ""
}
