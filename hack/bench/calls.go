//go:build unix

package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"
)

// usualLines is the size of an ordinary operator's Go.
const usualLines = 5000

// callComparisons hold the reading of a controller to linear time, whatever the shape of its calls.
func callComparisons() []comparison {
	tenfold := func(name string, calls func(lines int) string) comparison {
		return comparison{name: name + " in 50,000 lines, against a tenth", slower: 12, prepare: func(temp string) ([]string, []string, func(), error) {
			all, tenth := filepath.Join(temp, "all"), filepath.Join(temp, "tenth")
			err := errors.Join(writeFiles(all, operatorWith(calls(10*usualLines))), writeFiles(tenth, operatorWith(calls(usualLines))))
			return inCopy(all, "check"), inCopy(tenth, "check"), nil, err
		}}
	}
	return []comparison{
		tenfold("wide calls", wideCalls),
		tenfold("deep calls", deepCalls),
		tenfold("recursion", recursiveCalls),
	}
}

// wideCalls has one call with a constructed step for each argument. Each step gives one helper the object and a
// condition type of its own, and only the last fills the columns.
func wideCalls(lines int) string {
	const step = `
type step%[1]d struct{ widget *v1.Widget }

func newStep%[1]d(w *v1.Widget) step {
	return &step%[1]d{widget: w}
}

func (s *step%[1]d) run() {
	mark(s.widget, "Step%[1]dDone")
}
`
	const start = `
type step interface{ run() }

type lastStep struct{ widget *v1.Widget }

func (s *lastStep) run() {
	setPhase(s.widget)
	mark(s.widget, "Ready")
}

func runAll(steps ...step) {
	for _, s := range steps {
		s.run()
	}
}

func start(w *v1.Widget) {
	runAll(
%s		&lastStep{widget: w},
	)
}
`
	const argument = "\t\tnewStep%d(w),\n"
	count := lines / strings.Count(step+argument, "\n")
	var steps, arguments strings.Builder
	for i := range count {
		fmt.Fprintf(&steps, step, i)
		fmt.Fprintf(&arguments, argument, i)
	}
	return fmt.Sprintf(start, &arguments) + steps.String()
}

// deepCalls has two chains that hand the object down, with a column at the end of each. In the second, each function
// calls the next twice, so the paths through it double at every link.
func deepCalls(lines int) string {
	const links = `
func once%[1]d(w *v1.Widget) {
	once%[2]d(w)
}

func twice%[1]d(w *v1.Widget) {
	twice%[2]d(w)
	twice%[2]d(w)
}
`
	const ends = `
func start(w *v1.Widget) {
	once0(w)
	twice0(w)
}

func once%[1]d(w *v1.Widget) {
	setPhase(w)
}

func twice%[1]d(w *v1.Widget) {
	mark(w, "Ready")
}
`
	count := lines / strings.Count(links, "\n")
	var chains strings.Builder
	for i := range count {
		fmt.Fprintf(&chains, links, i, i+1)
	}
	return chains.String() + fmt.Sprintf(ends, count)
}

// recursiveCalls has a ring of functions that each call both their neighbours. The columns are filled half way round,
// which is the farthest from the start.
func recursiveCalls(lines int) string {
	const link = `
func ring%d(w *v1.Widget, turns int) {
	if turns == 0 {
		return
	}
	ring%d(w, turns-1)
	ring%d(w, turns-1)
%s}
`
	const start = `
func start(w *v1.Widget) {
	ring0(w, w.Spec.Turns)
}
`
	count := lines / strings.Count(link, "\n")
	var ring strings.Builder
	for i := range count {
		writes := ""
		if i == count/2 {
			writes = "\tsetPhase(w)\n\tmark(w, \"Ready\")\n"
		}
		fmt.Fprintf(&ring, link, i, (i+1)%count, (i+count-1)%count, writes)
	}
	return start + ring.String()
}
