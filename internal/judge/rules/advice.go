package rules

import (
	"cmp"
	"fmt"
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
	} else if c.Path.Invalid == nil {
		p.fixByRemoving(c)
	}
}

func adviceFor(meant guess.Guess) string {
	switch {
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
		summary := suggest.SummaryCondition(s.suggestInput(), step.List.Of, header)
		if summary.Type == "" || !summary.Proved {
			return "", true
		}
		return fmt.Sprintf("%s[?(@.type==%q)]%s", colpath.SpellSteps(steps[:i]), summary.Type, leaf), true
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
	if condition, ok := colpath.Follow(path, c.subject.Version.Root).Condition(); ok && strings.HasSuffix(c.JSONPath, ".type") {
		changed.Name = condition.Type
	}
	p.fix(c.subject, unsafe, fmt.Sprintf("Replace column %q by %q at %s", c.Name, changed.Name, path), c.unchanged().Changing(c.index, changed))
	return true
}

// usesAt lists what a controller does, and where it does the first.
func usesAt(uses []controller.Use) string {
	return fmt.Sprintf("%s (%s is at %s)", model.Some(controller.NamesOf(uses), 8), uses[0].Name, uses[0].Pos.Where())
}
