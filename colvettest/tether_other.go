//go:build !linux

package colvettest

import "os/exec"

// runTethered cannot tie colvet to the test here. If the test dies first, colvet ends its run alone.
func runTethered(cmd *exec.Cmd) error { return cmd.Run() }
