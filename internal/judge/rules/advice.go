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
	"github.com/colvet/colvet/internal/schema/crd"
	"github.com/colvet/colvet/internal/schema/guess"
)

// guessFor returns the best replacement for a column's path, which is invalid or dead under the root.
func guessFor(c column, root colpath.Node) guess.Guess {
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

// fixForBroken points a path that leads nowhere at the one that was meant. If its field is simply gone, it removes the column.
func (p *pass) fixForBroken(c column, meant guess.Guess) *Fix {
	switch {
	case meant.Path != "":
		return setPath(c, safety(meant.Certain), meant.Path)
	case c.Path.Invalid == nil && len(meant.Maybe) == 0:
		return removeColumn(c, p.Settings)
	}
	return nil
}

// guessed words advice that the inputs do not prove.
func guessed(path string) string { return "you may have meant " + path }

// adviceFor is "" if there is no guess.
func adviceFor(meant guess.Guess) string {
	switch {
	case len(meant.Maybe) > 0:
		return "the field may have moved to " + strings.Join(meant.Maybe, " or ") + "; if not, remove the column"
	case meant.Path == "":
		return ""
	case meant.Certain:
		return "use " + meant.Path
	case meant.Caution != "":
		return guessed(meant.Path) + ", but " + meant.Caution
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
		picksByPosition := i > 0 && step.List != nil && step.List.Filter == nil
		if !picksByPosition || !isConditions(steps[i-1].Key, step.List.Of) {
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

// remedyByType returns the advice and the fix for a column that picks its condition by position, or false for any other.
func remedyByType(c column) (advice string, fix *Fix, isByPosition bool) {
	path, isByPosition := c.subject.conditionByType(c.Name, c.Path)
	if !isByPosition {
		return "", nil, false
	}
	if path == "" {
		return pickByType, nil, true
	}
	changed := c
	changed.JSONPath = path
	// A header such as State would otherwise stand over True or False.
	if strings.HasSuffix(c.JSONPath, ".type") {
		changed.Name = cmp.Or(c.freeHeader(colpath.Follow(path, c.subject.Version.Root)), c.Name)
	}
	title := fmt.Sprintf("Replace column %q by %q at %s", c.Name, changed.Name, path)
	return guessed(path), setColumn(changed, unsafe, title), true
}

// freeHeader returns a header for the column at a path, which no other column has. It is "" if all are taken.
func (c column) freeHeader(path *colpath.Path) string {
	others := slices.Delete(c.subject.Version.Specs(), c.index, c.index+1)
	return suggest.FreeHeader(path, c.subject.Version.Kind().Kind, others)
}

// usesAt lists what a controller does, and where it does the first.
func usesAt(uses []controller.Use) string {
	names := controller.NamesOf(uses)
	names[0] += " (at " + uses[0].Pos.Where() + ")"
	return model.Some(names, 8)
}

// pasteable spells columns for the place that Source names.
func (s *Subject) pasteable(columns ...crd.Spec) string {
	d := s.Version.Definition
	switch {
	case d.Generator == crd.KubeRS:
		return "to the Rust struct, then regenerate:\n" + suggest.RustAttributes(columns...)
	case d.Generator == crd.Fabric8:
		return "to the Java class, then regenerate:\n" + suggest.JavaAnnotations(columns...)
	case s.Generated():
		return "above the Go type, then regenerate:\n" + suggest.Markers(columns...)
	case len(s.Version.Columns) > 0:
		return "to " + crd.ColumnsKey + ":\n" + suggest.YAML(d.PathKey(), columns...)
	case d.Legacy:
		return "to spec:\n" + crd.ColumnsKey + ":\n" + suggest.YAML(d.PathKey(), columns...)
	}
	return "to the version:\n" + crd.ColumnsKey + ":\n" + suggest.YAML(d.PathKey(), columns...)
}
