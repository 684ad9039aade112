package rules

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/colvet/colvet/internal/golang/controller"
	"github.com/colvet/colvet/internal/judge/suggest"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/colpath"
	"github.com/colvet/colvet/internal/schema/guess"
)

// guessFor returns the best replacement for a column's path, which is invalid or dead under the root.
func (p *pass) guessFor(c column, root colpath.Node) guess.Guess {
	s := c.subject
	evidence := guess.Evidence{
		Before:    s.Before,
		Written:   func(keys []string) bool { return s.Controller.Writes(keys).Answer == controller.Yes },
		Unwritten: func(keys []string) bool { return s.Controller.Writes(keys).Answer == controller.No },
	}
	if s.Go != nil {
		evidence.JSONKeys = s.Go.JSONKeys
	}
	for i, other := range s.declared() {
		if i != c.index {
			evidence.Taken = append(evidence.Taken, other.Path.Canonical())
		}
	}
	for _, v := range s.Version.Definition.Versions {
		for _, other := range v.Columns {
			if v.Name != s.Version.Name && strings.EqualFold(other.Name, c.Name) && other.Works() {
				evidence.Elsewhere = append(evidence.Elsewhere, other.Path.Canonical())
			}
		}
	}
	meant := guess.Path(c.Spec, root, evidence)
	if byType, isByPosition := s.conditionByType(c.Name, colpath.Follow(meant.Path, root)); isByPosition {
		return guess.Guess{Path: byType}
	}
	return meant
}

// reportBroken reports a path that leads nowhere, with its fix. Without one the column is to go, as otherwise says.
func (p *pass) reportBroken(c column, root colpath.Node, f fault, otherwise string) {
	meant := p.guessFor(c, root)
	f.fix = cmp.Or(adviceFor(meant), otherwise)
	p.reportColumn(c, atPath, f)
	if meant.Path != "" {
		p.fixPath(c, safety(meant.Certain), meant.Path)
	} else if c.Path.Invalid == nil && len(meant.Maybe) == 0 {
		p.fixByRemoving(c)
	}
}

func adviceFor(meant guess.Guess) string {
	switch {
	case len(meant.Maybe) > 0:
		return "the field may have moved to " + strings.Join(meant.Maybe, " or ") + "; if not, remove the column"
	case meant.Path == "":
		return ""
	case meant.Certain:
		return "use " + meant.Path
	case meant.Caution != "":
		return "a guess, and " + meant.Caution + ": " + meant.Path
	}
	return guessed(meant.Path)
}

// conditionByType rewrites a path that picks conditions by position so that it picks one by type. The result is ""
// unless some type is seen to be set on the kind.
func (s *Subject) conditionByType(header string, path *colpath.Path) (text string, isByPosition bool) {
	if len(path.Targets) == 0 {
		return "", false
	}
	steps := path.Targets[0].Steps
	for i, step := range steps {
		if i == 0 || step.List == nil || step.List.Filter != nil || !isConditions(steps[i-1].Key, step.List.Of) {
			continue
		}
		leaf := colpath.SpellSteps(steps[i+1:])
		if leaf == "" || leaf == ".type" {
			leaf = ".status"
		}
		summary := suggest.SummaryCondition(s.suggestInput(), colpath.Target{Steps: steps[:i]}.FieldNames(), header)
		if summary == "" {
			return "", true
		}
		return fmt.Sprintf("%s[?(@.type==%q)]%s", colpath.SpellSteps(steps[:i]), summary, leaf), true
	}
	return "", false
}

const pickByType = "pick a condition by its type, with a filter on one that the controller sets"

// reportByPosition reports a column that should pick its condition by type, and reports whether it is one.
func (p *pass) reportByPosition(c column, f fault) bool {
	path, isByPosition := c.subject.conditionByType(c.Name, c.Path)
	switch {
	case !isByPosition:
		return false
	case path == "":
		f.fix = pickByType
		p.reportColumn(c, atPath, f)
		return true
	}
	f.fix = guessed(path)
	p.reportColumn(c, atPath, f)
	changed := c.Spec
	changed.JSONPath = path
	// A header such as State would now stand over True or False.
	if strings.HasSuffix(c.JSONPath, ".type") {
		changed.Name = cmp.Or(c.freeHeader(colpath.Follow(path, c.subject.Version.Root)), c.Name)
	}
	p.fix(c.subject, unsafe, fmt.Sprintf("Replace column %q by %q at %s", c.Name, changed.Name, path), c.unchanged().Changing(c.index, changed))
	return true
}

// freeHeader returns a header for the column at a path, which no other column has. It is "" if all are taken.
func (c column) freeHeader(path *colpath.Path) string {
	others := slices.Delete(c.subject.Version.Specs(), c.index, c.index+1)
	return suggest.FreeHeader(path, c.subject.Version.Kind().Kind, others)
}

// usesAt lists what a controller does, and where it does the first.
func usesAt(uses []controller.Use) string {
	return fmt.Sprintf("%s (%s is at %s)", model.Some(controller.NamesOf(uses), 8), uses[0].Name, uses[0].Pos.Where())
}
