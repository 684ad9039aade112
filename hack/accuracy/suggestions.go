package main

import (
	"fmt"
	"maps"
	"slices"

	"gonum.org/v1/gonum/stat"
	"k8s.io/apimachinery/pkg/version"

	"github.com/colvet/colvet/internal/judge/suggest/rank"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/output/report"
	"github.com/colvet/colvet/internal/schema/colpath"
)

// suggestionScore compares suggestions with the authors' columns.
type suggestionScore struct {
	offered, precision, recall shares
	resources, leftOut         int
}

// add takes a project's checks before and after its columns were taken out, and what was then suggested.
func (s *suggestionScore) add(p project, shipped, stripped check, suggestions []report.Suggestion) (misses []string) {
	var offered, precision, recall tally
	for _, resource := range p.resources {
		table := preferredTable(shipped, resource)
		shown, plain := authorsPaths(table)
		if len(plain) == 0 {
			continue
		}
		// Columns in an archive or from a framework stay, and a kind may have been known by its markers alone.
		if staying, _ := authorsPaths(preferredTable(stripped, resource)); len(staying) > 0 || !stripped.judged(resource) {
			s.leftOut++
			misses = append(misses, "suggestions not scored, as it is not judged without columns: "+table.Subject())
			continue
		}
		s.resources++
		suggested := suggestedPaths(suggestions, table)
		unwanted, unoffered := without(suggested, shown), without(plain, suggested)
		offered.count(len(suggested) > 0)
		precision.of += len(suggested)
		precision.hits += len(suggested) - len(unwanted)
		recall.of += min(len(plain), rank.MostColumns)
		recall.hits += min(len(plain)-len(unoffered), rank.MostColumns)
		if len(unwanted)+len(unoffered) > 0 {
			misses = append(misses, fmt.Sprintf("suggestions for %s: only colvet has %v; only the authors have %v", table.Subject(), unwanted, unoffered))
		}
	}
	s.offered.add(offered)
	s.precision.add(precision)
	s.recall.add(recall)
	return misses
}

// preferredTable returns that of the version which kubectl get shows, so that a resource counts once. It is empty if there is none.
func preferredTable(c check, resource string) model.Table {
	tables := slices.DeleteFunc(slices.Clone(c.Resources), func(t model.Table) bool { return t.Resource != resource })
	if len(tables) == 0 {
		return model.Table{}
	}
	return slices.MaxFunc(tables, func(a, b model.Table) int { return version.CompareKubeAwareVersionStrings(a.Version, b.Version) })
}

// paths is a set of JSONPaths, each spelt in one way. Age is never among them.
type paths map[string]bool

func (p paths) add(jsonPath string) {
	if path := colpath.Follow(jsonPath, colpath.Node{}); jsonPath != "" && !path.IsCreationTime() {
		p[path.Canonical()] = true
	}
}

func without(all, others paths) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(all)), func(path string) bool { return others[path] })
}

// authorsPaths returns all that a table shows, and what it shows without -o wide. A broken column is no model to follow.
func authorsPaths(t model.Table) (shown, plain paths) {
	shown, plain = paths{}, paths{}
	for _, c := range t.Columns {
		if c.FilledBy.Who == model.ByNobody {
			continue
		}
		shown.add(c.JSONPath)
		if !c.Wide {
			plain.add(c.JSONPath)
		}
	}
	return shown, plain
}

// suggestedPaths reads only the first suggestion for the table, as any other is for a copy of its CRD.
func suggestedPaths(suggestions []report.Suggestion, t model.Table) paths {
	suggested := paths{}
	if i := slices.IndexFunc(suggestions, func(s report.Suggestion) bool { return s.Resource == t.Resource && s.Version == t.Version }); i >= 0 {
		for _, c := range suggestions[i].Columns {
			suggested.add(c.JSONPath)
		}
	}
	return suggested
}

// shares has one for each repository, so that all weigh the same.
type shares []float64

func (s *shares) add(t tally) {
	if t.of > 0 {
		*s = append(*s, float64(t.hits)/float64(t.of))
	}
}

func (s shares) String() string {
	if len(s) == 0 {
		return "-"
	}
	return fmt.Sprintf("%.0f%%", 100*stat.Mean(s, nil))
}

func (s *suggestionScore) figures() []figure {
	what := "Suggestions for " + model.Count(s.resources, "resource")
	if s.leftOut > 0 {
		what += fmt.Sprintf(" (%d more could not be scored)", s.leftOut)
	}
	return []figure{{what + ": those that get any; precision; recall", fmt.Sprintf("%s; %s; %s", s.offered, s.precision, s.recall)}}
}
