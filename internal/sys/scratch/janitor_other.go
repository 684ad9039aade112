//go:build !unix

package scratch

// Without a POSIX shell, the next run's sweep removes what a crash leaves.
func startJanitor(string) (stop func()) { return func() {} }
