package plane

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

// shown returns the lines under the heading.
func shown(tail *Tail) []string { return strings.Split(tail.String(), "\n  ")[1:] }

func TestEmptyTailHasNoHeading(t *testing.T) {
	assert.Empty(t, (&Tail{Name: "etcd"}).String())
}

func TestTailKeepsTheLastLinesInBoundedMemory(t *testing.T) {
	tail := &Tail{Name: "etcd"}
	for i := range 10_000 {
		fmt.Fprintf(tail, "line %d\n", i)
	}
	assert.Contains(t, tail.String(), "etcd")
	assert.Len(t, shown(tail), tailLines)
	assert.Equal(t, "line 9999", shown(tail)[tailLines-1])
	assert.LessOrEqual(t, len(tail.data), 2*tailBytes)
}

func TestTailShowsTheCauseOfACrashWithoutItsStack(t *testing.T) {
	tail := &Tail{}
	fmt.Fprint(tail, "panic: disk\tfull\n\ngoroutine 7 [running]:\n", strings.Repeat("example.com/db.(*Log).Sync(0x1)\n\t/src/log.go:12\n", 20))
	assert.Equal(t, []string{"panic: disk full"}, shown(tail))
}

func TestTailCutsALongLine(t *testing.T) {
	tail := &Tail{}
	fmt.Fprintln(tail, strings.Repeat("x", 600))
	assert.Equal(t, []string{strings.Repeat("x", 500)}, shown(tail))
}

func TestClosedTailDropsWhatComesLater(t *testing.T) {
	tail := &Tail{}
	fmt.Fprintln(tail, "before")
	tail.Close()
	fmt.Fprintln(tail, "after")
	assert.Equal(t, []string{"before"}, shown(tail))
}
