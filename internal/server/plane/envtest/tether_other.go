//go:build !unix

package envtest

// tether does nothing here: the servers run directly, and envtest stops them.
type tether struct{ cut func() }

func newTether(string) (*tether, error) { return &tether{cut: func() {}}, nil }

func (*tether) wrap(binary, _ string) (string, error) { return binary, nil }
