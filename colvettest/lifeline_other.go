//go:build !linux

package colvettest

import "os/exec"

// runTied cannot tie colvet to the test here. If the test dies first, colvet ends its run alone.
func runTied(cmd *exec.Cmd) error { return cmd.Run() }
