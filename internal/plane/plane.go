// Package plane is the interface to a server. Its subpackages are the only code that starts or reaches one.
package plane

import (
	"context"
	"fmt"
	"strings"
	"sync"

	clientv3 "go.etcd.io/etcd/client/v3"
	"k8s.io/client-go/rest"

	"github.com/colvet/colvet/internal/crd"
)

// Plane is a server that tables are read from.
type Plane interface {
	// Config reaches the API.
	Config() *rest.Config
	// Etcd writes to the server's storage. It is nil on a plane that is only read.
	Etcd() clientv3.KV
	// Stop ends all that the plane started. It may be called while requests are running.
	Stop()
}

// Owned is a plane that colvet started, and so may change.
type Owned interface {
	Plane
	// Install returns once the CRDs are served.
	Install(ctx context.Context, crds []Install) error
	// Log returns the end of the servers' logs.
	Log() string
}

// Install is a CRD and the group to serve it in. A second copy of a CRD gets a group of its own.
type Install struct {
	*crd.Definition
	ServedGroup string
}

// ServedName is the CRD's name on the server.
func (i Install) ServedName() string { return i.Names.Plural + "." + i.ServedGroup }

// Tail keeps the last part of what is written to it.
type Tail struct {
	Name string
	mu   sync.Mutex
	data []byte
}

const (
	tailBytes = 16 << 10
	tailLines = 10
)

func (t *Tail) Write(p []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.data = append(t.data, p...); len(t.data) > 2*tailBytes {
		t.data = append([]byte(nil), t.data[len(t.data)-tailBytes:]...)
	}
	return len(p), nil
}

// String returns the last lines under a heading, or "" if nothing was written.
func (t *Tail) String() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	if len(t.data) == 0 {
		return ""
	}
	lines := strings.Split(strings.TrimSpace(string(t.data)), "\n")
	lines = lines[max(0, len(lines)-tailLines):]
	for i, line := range lines {
		lines[i] = fmt.Sprintf("%.300s", line)
	}
	return fmt.Sprintf("\nend of the %s log:\n  %s", t.Name, strings.Join(lines, "\n  "))
}
