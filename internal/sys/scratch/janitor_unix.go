//go:build unix

package scratch

import (
	"os/exec"
	"syscall"
)

// startJanitor leaves a shell waiting on a pipe from this process. A panic on another goroutine runs no
// deferred call of ours, but it closes the pipe, and the shell then removes the folder. The second try is
// for servers that were still writing. Without a shell, the next run's sweep does the work.
func startJanitor(dir string) (stop func()) {
	cmd := exec.Command("/bin/sh", "-c", `PATH=$PATH:/bin:/usr/bin; read _; rm -rf -- "$0" || { sleep 1; rm -rf -- "$0"; }`, dir)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if _, err := cmd.StdinPipe(); err != nil || cmd.Start() != nil {
		return func() {}
	}
	return func() {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
	}
}
