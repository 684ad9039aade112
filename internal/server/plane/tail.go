package plane

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// Tail keeps the last part of what is written to it.
type Tail struct {
	Name   string
	mu     sync.Mutex
	data   []byte
	closed bool
}

const (
	tailBytes = 16 << 10
	tailLines = 10
)

// stackLine matches the lines of a Go stack trace, which would push the cause of a crash out of view.
var stackLine = regexp.MustCompile(`^($|\t|goroutine \d+ |created by |panic\(|[\w/-]+\.[\w./()*\[\]-]+(\(.*\))?$)`)

func (t *Tail) Write(p []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.closed {
		return len(p), nil
	}
	t.data = append(t.data, p...)
	if len(t.data) > 2*tailBytes {
		t.data = append([]byte(nil), t.data[len(t.data)-tailBytes:]...)
	}
	return len(p), nil
}

// String returns the last lines under a heading, or "" if nothing was written.
func (t *Tail) String() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	if len(t.data) == 0 {
		return ""
	}
	lines := slices.DeleteFunc(strings.Split(string(t.data), "\n"), stackLine.MatchString)
	lines = lines[max(0, len(lines)-tailLines):]
	for i, line := range lines {
		lines[i] = fmt.Sprintf("%.500s", strings.ReplaceAll(line, "\t", " "))
	}
	return fmt.Sprintf("\nend of the %s log:\n  %s", t.Name, strings.Join(lines, "\n  "))
}

// Close keeps what was written, and drops what comes later.
func (t *Tail) Close() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.closed = true
}
