package colvettest

import (
	"os/exec"
	"runtime"
	"syscall"
)

// runTied has the kernel stop colvet if the test dies first, by a panic or a signal.
func runTied(cmd *exec.Cmd) error {
	// The signal is sent when the starting thread ends, so that thread must outlive the command.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGTERM}
	return cmd.Run()
}
