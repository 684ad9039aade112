package generate

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/runtime"

	"github.com/colvet/colvet/internal/schema/crd"
)

// maxValidations bounds the search for an object that meets the CEL rules.
const maxValidations = 3000

// Validator returns what a server would hold against an object.
type Validator func(context.Context, map[string]any) []crd.Problem

// Fixture returns an object that the server's validation accepts, CEL rules included. If the search finds
// none, it returns the nearest and what is still wrong with it. The result is the same on every run.
func Fixture(ctx context.Context, v *crd.Version, validate Validator) (map[string]any, []crd.Problem) {
	columns := slices.DeleteFunc(slices.Clone(v.Columns), func(c crd.Column) bool {
		return len(c.Path.Targets) == 0 || readsServersMetadata(c)
	})
	name := Name
	if len(v.Definition.Versions) > 1 {
		// All versions share one store, so their objects could not all be created under one name.
		name += "-" + v.Name
	}
	s := search{version: v, validate: validate, seen: map[string]bool{}}
	b := newBuilder()
	start := b.object(v, name, columns, time.Time{})
	if b.exhausted() {
		return start, []crd.Problem{
			{Message: fmt.Sprintf("the smallest object that the schema allows has more than the limit of %d values", objectBudget)},
		}
	}
	best := s.run(ctx, start)
	if len(best.problems) > 0 {
		// What the columns asked for may be what the rules forbid.
		s = search{version: v, validate: validate, seen: map[string]bool{}}
		if bare := s.run(ctx, b.object(v, name, nil, time.Time{})); len(bare.problems) < len(best.problems) {
			best = bare
		}
	}
	return best.object, best.problems
}

// readsServersMetadata holds for a column in metadata, unless it is in the labels or the annotations, which users write.
func readsServersMetadata(c crd.Column) bool {
	prefix, _ := c.Path.Prefix()
	if len(prefix) < 2 || prefix[0] != "metadata" {
		return false
	}
	return prefix[1] != "labels" && prefix[1] != "annotations"
}

// hiddenRulesCost is what a problem costs extra if it keeps the CEL rules from being checked.
const hiddenRulesCost = 50

type candidate struct {
	object   map[string]any
	problems []crd.Problem
	// cost counts problems, with those of the schema weighted, since they hide the CEL rules.
	cost, edits int
}

// search looks for a valid object by small edits, always going on from the best one so far.
type search struct {
	version  *crd.Version
	validate Validator
	seen     map[string]bool
}

func (s *search) run(ctx context.Context, start map[string]any) candidate {
	best, _ := s.judge(ctx, start, 0)
	open := []candidate{best}
	mayGoOn := func() bool { return len(s.seen) < maxValidations && ctx.Err() == nil }
	for best.cost > 0 && len(open) > 0 && mayGoOn() {
		// One problem weighs as much as two edits.
		slices.SortStableFunc(open, func(a, b candidate) int { return (a.cost-b.cost)*2 + a.edits - b.edits })
		current := open[0]
		open = open[1:]
		for _, edit := range newBuilder().editsFor(s.version, current.object, current.problems) {
			if ctx.Err() != nil {
				break
			}
			next, fresh := s.judge(ctx, newBuilder().apply(edit, s.version.Root, runtime.DeepCopyJSON(current.object)), current.edits+1)
			if !fresh {
				continue
			}
			if next.cost < best.cost {
				next.edits = 0
				best = next
				open = []candidate{next}
				break
			}
			open = append(open, next)
		}
	}
	return best
}

func (s *search) judge(ctx context.Context, object map[string]any, edits int) (_ candidate, fresh bool) {
	key, _ := json.Marshal(object)
	if s.seen[string(key)] {
		return candidate{}, false
	}
	s.seen[string(key)] = true
	// kubectl supplies the namespace.
	stored := maps.Clone(object)
	if metadata, ok := object["metadata"].(map[string]any); ok && s.version.Definition.Namespaced {
		metadata = maps.Clone(metadata)
		metadata["namespace"] = "default"
		stored["metadata"] = metadata
	}
	c := candidate{object: object, problems: s.validate(ctx, stored), edits: edits}
	// A server with the status subresource creates the object without its status.
	if len(c.problems) == 0 && s.version.HasStatus && stored["status"] != nil {
		delete(stored, "status")
		c.problems = s.validate(ctx, stored)
	}
	for _, p := range c.problems {
		c.cost++
		if p.HidesRules {
			c.cost += hiddenRulesCost
		}
	}
	return c, true
}
