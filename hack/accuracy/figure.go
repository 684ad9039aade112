package main

import (
	"fmt"
	"strings"
)

// figure is a row of the table.
type figure struct{ what, result string }

func markdown(figures []figure) string {
	var b strings.Builder
	b.WriteString("| What | Result |\n|---|---|\n")
	for _, f := range figures {
		fmt.Fprintf(&b, "| %s | %s |\n", f.what, f.result)
	}
	return b.String()
}

// tally counts cases, and those of them that are hits.
type tally struct{ hits, of int }

func (t *tally) count(isHit bool) {
	t.of++
	if isHit {
		t.hits++
	}
}

func (t tally) String() string { return fmt.Sprintf("%d of %d", t.hits, t.of) }
