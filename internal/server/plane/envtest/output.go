package envtest

import (
	"context"
	"io"
	"os"
	"sync/atomic"
	"time"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/server/plane"
)

// output collects a server's log through a pipe. envtest does not tell when a server dies, but the pipe does.
type output struct {
	plane.Tail
	reader, writer *os.File
	ended          chan struct{}
	expected       atomic.Bool
}

func newOutput(name string) *output {
	return &output{Tail: plane.Tail{Name: name}, ended: make(chan struct{})}
}

func (o *output) open() (_ io.Writer, err error) {
	if o.reader, o.writer, err = os.Pipe(); err != nil {
		return nil, err
	}
	go func() {
		defer close(o.ended)
		_, _ = io.Copy(&o.Tail, o.reader)
	}()
	return o.writer, nil
}

// watch calls fail if the server exits before expectExit is called.
func (o *output) watch(fail context.CancelCauseFunc) {
	_ = o.writer.Close()
	go func() {
		<-o.ended
		if !o.expected.Load() {
			fail(model.NoVerdictf("%s died during the run", o.Name))
		}
	}()
}

func (o *output) expectExit() { o.expected.Store(true) }

// close waits for the last of the log.
func (o *output) close() {
	if o.reader == nil {
		return
	}
	_ = o.writer.Close()
	select {
	case <-o.ended:
	case <-time.After(time.Second):
	}
	_ = o.reader.Close()
}
