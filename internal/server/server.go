// Package server is the second stage of a run: it has a server serve the project, and reads the tables.
// Open takes Options, and returns the Reader for that kind of server. Its Observe takes a Plan, which holds the project,
// and returns an Observation: a reading of each table, the fixtures that were rejected, and what was skipped.
package server

import (
	"context"
	"time"

	"k8s.io/client-go/rest"

	"github.com/colvet/colvet/internal/input"
	"github.com/colvet/colvet/internal/model"
)

// Options says which server to use.
type Options struct {
	Plane    string
	Builtins bool
	// Config reaches a server that colvet does not start. Etcd is set if that server may be seeded.
	Config           *rest.Config
	Etcd, EtcdPrefix string
	// Namespace and Sample limit what is read of a cluster.
	Namespace string
	Sample    int
	// Converted stands in for a server, if it is set.
	Converted *Converted
}

// StartsServer reports whether the server is colvet's own.
func (o Options) StartsServer() bool {
	return o.Plane != model.PlaneCluster && o.Etcd == "" && o.Converted == nil
}

// Reader reads tables from one kind of server: started here, handed over, or read-only.
type Reader interface {
	// Release returns the server's Kubernetes version.
	Release(ctx context.Context) (string, error)
	// Observe reads the selected tables. It may be called once.
	Observe(ctx context.Context, plan Plan) (*Observation, error)
	// Stop ends all that Open started, and returns the end of the server's log if colvet has it.
	Stop() (log string)
}

// Plan says what to read.
type Plan struct {
	Project   *input.Project
	Selection input.Selection
	Now       time.Time
	// Progress may be called from several goroutines.
	Progress func(step string)
}

// Open starts or reaches the server. If a server that it started dies later, fail is called with the cause.
func Open(ctx context.Context, fail context.CancelCauseFunc, opts Options) (Reader, error) {
	switch {
	case opts.Converted != nil:
		return opts.Converted, nil
	case opts.Plane == model.PlaneCluster:
		return openReadOnly(opts)
	case opts.Etcd != "":
		return openHandedOver(ctx, opts)
	}
	return start(ctx, fail, opts)
}
