// Package plane is the interface to a server. Its subpackages are the only code that starts or reaches one.
// A Plane takes CRDs to install, and gives a way to its API and to its etcd. Tail keeps the end of a server's log.
package plane

import (
	"context"

	clientv3 "go.etcd.io/etcd/client/v3"
	"k8s.io/client-go/rest"

	"github.com/colvet/colvet/internal/schema/crd"
)

// Plane is a server that colvet started, and so may change.
type Plane interface {
	// Config reaches the API.
	Config() *rest.Config
	// Etcd writes to the server's storage.
	Etcd() clientv3.KV
	// Install returns once the CRDs are served, with an input error for each that the server refuses.
	Install(ctx context.Context, crds []Install) (refused map[*crd.Definition]error, err error)
	// Log returns the end of the servers' logs.
	Log() string
	// Stop ends all that the plane started. It may be called while requests are running.
	Stop()
}

// Install is a CRD and the group to serve it in. A second copy of a CRD gets a group of its own.
type Install struct {
	*crd.Definition
	ServedGroup string
}

// ServedName is the CRD's name on the server.
func (i Install) ServedName() string { return i.Names.Plural + "." + i.ServedGroup }
