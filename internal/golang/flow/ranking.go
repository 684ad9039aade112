package flow

import (
	"cmp"
	"go/ast"
	"slices"

	"github.com/colvet/colvet/internal/golang/gotypes"
)

// Of the lines that fill a column, one is named. Nothing here decides a verdict.

// entry is the most usual way into a reading.
type entry struct {
	// aside is how far it is off the usual path.
	aside int
	// calls lead to it, from the outermost.
	calls         []*step
	isReconciling bool
	// reconciles is the kind that the Reconcile on the way is for, or nil.
	reconciles *kind
	// isPending is set while a better way in is looked for.
	isPending bool
}

// compareLines is compareSteps for two writes to a kind. Another kind's reconciler or generated code may hold the only
// one, but neither is the first place to send a reviewer.
func (s *solver) compareLines(k *kind, a, b *step) int {
	if order := cmp.Or(lastIf(a.isForAnother(k), b.isForAnother(k)), lastIf(a.isGenerated(), b.isGenerated())); order != 0 {
		return order
	}
	return s.compareSteps(a, b)
}

func (at *step) isForAnother(k *kind) bool {
	return at.in != nil && cmp.Or(at.in.usualEntry().reconciles, k) != k
}

func (at *step) isGenerated() bool {
	written := at.written()
	return written.in != nil && written.in.f.isGenerated
}

// compareSteps puts the usual path first, and then the step that runs last, since its value is the one that stays.
func (s *solver) compareSteps(a, b *step) int {
	if order := cmp.Or(lastIf(!a.isReconciling(), !b.isReconciling()), cmp.Compare(a.aside(), b.aside())); order != 0 {
		return order
	}
	return s.compareRoutes(a, b)
}

// runsBefore holds if a step is the earlier, of those that run when nothing goes wrong.
func (s *solver) runsBefore(a, b *step) bool {
	isUnusual := func(at *step) bool { return at.aside() >= unusualPath }
	if a.leads != b.leads {
		return a.leads
	}
	return cmp.Or(lastIf(!a.isReconciling(), !b.isReconciling()), lastIf(isUnusual(a), isUnusual(b)), s.compareRoutes(b, a)) < 0
}

// lastIf sorts false before true.
func lastIf(first, second bool) int {
	switch {
	case first == second:
		return 0
	case first:
		return 1
	}
	return -1
}

// compareRoutes puts the step first that runs last.
func (s *solver) compareRoutes(a, b *step) int {
	order := 0
	for i := 0; order == 0 && a.onRoute(i) != nil && b.onRoute(i) != nil; i++ {
		order = s.compareTurns(a.onRoute(i), b.onRoute(i))
	}
	return order
}

// isReconciling holds under the Reconcile that a library calls, and not in a program's start-up or its other jobs.
func (at *step) isReconciling() bool { return at.in != nil && at.in.usualEntry().isReconciling }

func (s *solver) compareTurns(a, b *step) int {
	switch {
	case a == b:
		return 0
	case a.in.f != b.in.f:
		first, second := a.in.f, b.in.f
		if first.file != second.file {
			return cmp.Compare(first.file.Source.Name, second.file.Source.Name)
		}
		return cmp.Compare(first.from, second.from)
	}
	return cmp.Or(lastIf(!a.isDeferred(), !b.isDeferred()), cmp.Compare(b.pos, a.pos))
}

func (at *step) isDeferred() bool {
	return slices.ContainsFunc(at.in.f.deferred, func(call *ast.CallExpr) bool { return call.Lparen == at.pos })
}

// onRoute returns place i on the route to a step, or nil past its end. The route is the calls, and then the step.
func (at *step) onRoute(i int) *step {
	if at.in == nil {
		return nil
	}
	switch calls := at.in.usualEntry().calls; {
	case i < len(calls):
		return calls[i]
	case i == len(calls):
		return at
	}
	return nil
}

// aside says how far a step is off the usual path, with the calls that lead to it.
func (at *step) aside() int {
	if at.in == nil {
		return 0
	}
	if at.knownAside > 0 {
		return int(at.knownAside) - 1
	}
	weight := at.in.usualEntry().aside
	if at.isSetUp {
		weight += librarySets
	}
	at.in.spend(len(at.in.f.sidePaths) / 16)
	for _, block := range at.in.f.sidePaths {
		if block.holds(at.pos) {
			weight += block.weight
		}
	}
	if !at.in.entry.isPending {
		at.knownAside = int32(weight) + 1
	}
	return weight
}

// isFallback holds if the usual way to a step leads through a default, a library's set-up, an error or a deletion.
func (at *step) isFallback() bool {
	for i := 0; at.onRoute(i) != nil; i++ {
		turn := at.onRoute(i)
		isAround := func(block sidePath) bool { return block.weight >= defaulting && block.holds(turn.pos) }
		if turn.isSetUp || slices.ContainsFunc(turn.in.f.sidePaths, isAround) {
			return true
		}
	}
	return false
}

func (in *instance) usualEntry() *entry {
	if in.entry != nil {
		return in.entry
	}
	// A call that leads back here is no better way in.
	const far, longestRoute = 1000, 32
	in.entry = &entry{aside: far, isPending: true}
	var best *step
	for _, b := range in.bindings {
		if best == nil || in.compareSteps(b.call.at, best) < 0 {
			best = b.call.at
		}
	}
	if best != nil {
		usual := &entry{aside: best.aside(), isReconciling: best.isReconciling() || in.f.isReconcile()}
		usual.reconciles = in.reconciledAfter(best)
		for i := 0; i < longestRoute && best.onRoute(i) != nil; i++ {
			usual.calls = append(usual.calls, best.onRoute(i))
		}
		in.entry = usual
	}
	in.entry.isPending = false
	return in.entry
}

// reconciledAfter returns the kind that a Reconcile on the way names first, as it does to fetch its object.
func (in *instance) reconciledAfter(call *step) *kind {
	if call.in != nil && call.in.usualEntry().reconciles != nil {
		return call.in.usualEntry().reconciles
	}
	if in.f.isReconcile() && len(in.f.kinds) > 0 {
		return in.f.kinds[0]
	}
	return nil
}

func (f *function) isReconcile() bool { return f.receiver != nil && f.object.Name() == "Reconcile" }

// written returns the place that a person wrote: that of the call, for a step in a generated setter.
func (at *step) written() *step {
	if at.in == nil || at.in.only == nil || at.in.f.file.Package.Generated != gotypes.ApplyConfigurations {
		return at
	}
	return at.in.only.at.written()
}
