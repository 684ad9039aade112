//go:build !unix

package envtest

// lifeline does nothing here: the servers run directly, and envtest stops them.
type lifeline struct{ cut func() }

func newLifeline(string) (*lifeline, error) { return &lifeline{cut: func() {}}, nil }

func (*lifeline) wrap(binary, _ string) (string, error) { return binary, nil }
