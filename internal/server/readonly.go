package server

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/colvet/colvet/internal/schema/tables"
	"github.com/colvet/colvet/internal/server/observe"
	"github.com/colvet/colvet/internal/server/plane/cluster"
)

// readOnly reads a live cluster: a sample of the objects that it has, through a transport that refuses all but GET.
type readOnly struct{ remote }

func openReadOnly(opts Options) (Reader, error) {
	client, err := observe.NewClient(cluster.ReadOnly(opts.Config))
	if err != nil {
		return nil, err
	}
	return readOnly{remote{client, opts}}, nil
}

func (r readOnly) Stop() string {
	r.api.Close()
	return ""
}

func (r readOnly) Observe(ctx context.Context, plan Plan) (*Observation, error) {
	o, targets, err := r.discover(ctx, plan, true)
	if err != nil {
		return nil, err
	}
	return o, o.readAll(ctx, plan, remoteWorkers, targets, r.readVersion)
}

func (r readOnly) readVersion(ctx context.Context, t target, version string) (Observation, error) {
	// Even metadata can hold a Secret's values, in the last-applied annotation.
	q := observe.Query{Resource: t.Resource, Version: version, Include: metav1.IncludeNone, Limit: r.opts.Sample, Namespace: r.opts.Namespace}
	if t.definition != nil {
		q.Include = metav1.IncludeObject
	}
	served, err := r.api.Table(ctx, q)
	if err != nil {
		return r.failed(ctx, t, version, err)
	}
	o := Observation{Readings: []tables.Reading{t.tableReading(version, served, nil)}}
	if t.Namespaced {
		o.Readings[0].Table.Namespace = r.opts.Namespace
	}
	r.tryOtherRequests(ctx, t, version, &o)
	return o, nil
}
