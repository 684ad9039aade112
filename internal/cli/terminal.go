package cli

import (
	"fmt"
	"io"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/term"

	"github.com/colvet/colvet/internal/schema/render"
)

func isTerminal(w io.Writer) bool {
	f, ok := w.(*os.File)
	return ok && term.IsTerminal(int(f.Fd())) && os.Getenv("TERM") != "dumb"
}

func wantsColor(w io.Writer) bool { return isTerminal(w) && os.Getenv("NO_COLOR") == "" }

// showProgress keeps the current step on one line of a terminal, once the run has taken a second.
func showProgress(w io.Writer) (update func(string), done func()) {
	if !isTerminal(w) {
		return func(string) {}, func() {}
	}
	const clearLine = "\r\x1b[K"
	var step atomic.Pointer[string]
	step.Store(new("starting"))
	stop, started := make(chan struct{}), time.Now()
	var painter sync.WaitGroup
	painter.Go(func() {
		for wait := time.Second; ; wait = 100 * time.Millisecond {
			select {
			case <-stop:
				if wait != time.Second {
					fmt.Fprint(w, clearLine)
				}
				return
			case <-time.After(wait):
				fmt.Fprintf(w, "%s%s (%.0fs)", clearLine, render.Safe(*step.Load()), time.Since(started).Seconds())
			}
		}
	})
	return func(s string) { step.Store(&s) }, sync.OnceFunc(func() {
		close(stop)
		painter.Wait()
	})
}
