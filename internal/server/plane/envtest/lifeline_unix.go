//go:build unix

package envtest

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
)

// launcher starts a server beside a shell that waits on a FIFO. Only colvet holds the FIFO open, so however
// colvet ends, SIGKILL included, the shell wakes and kills the process group that envtest gave the server.
// It also answers envtest's probe for flags, which would otherwise run the server with no time limit.
const launcher = `#!/bin/sh
if [ "$1" = --help ]; then echo %[1]s; exit; fi
exec 3<>%[2]s 4<%[2]s 3>&-
(trap '' TERM; read _ <&4; kill -KILL 0) >/dev/null 2>&1 &
exec %[3]s "$@" 4<&-
`

// lifeline ties the servers' lives to this process.
type lifeline struct {
	fifo     string
	launched int
	cut      func()
}

func newLifeline(dir string) (*lifeline, error) {
	fifo := filepath.Join(dir, "lifeline")
	if err := syscall.Mkfifo(fifo, 0o600); err != nil {
		return nil, err
	}
	held, err := os.OpenFile(fifo, os.O_RDWR, 0)
	if err != nil {
		return nil, err
	}
	return &lifeline{fifo: fifo, cut: sync.OnceFunc(func() { _ = held.Close() })}, nil
}

// wrap returns a program that runs the binary on the lifeline. flags is what it says to --help.
func (t *lifeline) wrap(binary, flags string) (string, error) {
	t.launched++
	path := fmt.Sprintf("%s-%d", t.fifo, t.launched)
	// A child forked by a parallel run while the script is open for writing would make it "text file busy".
	syscall.ForkLock.RLock()
	err := os.WriteFile(path, fmt.Appendf(nil, launcher, quote(flags), quote(t.fifo), quote(binary)), 0o700)
	syscall.ForkLock.RUnlock()
	const executable = 1
	if err == nil && syscall.Access(path, executable) != nil {
		err = errors.New("the temp folder does not allow running programs; set TMPDIR to one that does")
	}
	return path, err
}

func quote(word string) string { return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'" }
