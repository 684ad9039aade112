package server

import (
	"cmp"
	"context"
	"errors"
	"time"

	clientv3 "go.etcd.io/etcd/client/v3"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/server/observe"
	"github.com/colvet/colvet/internal/server/plane/cluster"
	"github.com/colvet/colvet/internal/server/seed"
	"github.com/colvet/colvet/internal/sys/parallel"
)

// CleanUpTimeout is how long a run that was cut short may take to remove what it seeded into the user's etcd.
const CleanUpTimeout = 3 * time.Second

// handedOver reads a test server of the user's. It seeds that server's etcd, and removes what it seeded.
type handedOver struct {
	remote
	seeder
	etcd *clientv3.Client
	// writer creates and deletes the objects that cannot be seeded. No other request goes through it.
	writer  *observe.Client
	created *created
}

func openHandedOver(ctx context.Context, opts Options) (Reader, error) {
	etcd, err := cluster.DialEtcd(ctx, opts.Etcd)
	if err != nil {
		return nil, err
	}
	client, err := observe.NewClient(cluster.WithDryRuns(opts.Config))
	writer, writerErr := observe.NewClient(opts.Config)
	if err := cmp.Or(err, writerErr); err != nil {
		_ = etcd.Close()
		return nil, err
	}
	return handedOver{
		remote:  remote{api: client, opts: opts},
		seeder:  seeder{client: client, store: seed.NewStore(etcd.KV, opts.EtcdPrefix, true)},
		etcd:    etcd,
		writer:  writer,
		created: &created{},
	}, nil
}

func (h handedOver) Stop() string {
	h.api.Close()
	h.writer.Close()
	_ = h.etcd.Close()
	return ""
}

func (h handedOver) Observe(ctx context.Context, plan Plan) (o *Observation, err error) {
	defer func() {
		notes, failure := h.cleanUp(ctx)
		err = errors.Join(err, failure)
		if o != nil {
			o.Notes = append(o.Notes, notes...)
		}
	}()
	o, targets, err := h.discover(ctx, plan, false)
	if err != nil {
		return nil, err
	}
	// This server converts, so an object stored in one version is read in all.
	targets, err = parallel.Map(ctx, remoteWorkers, targets, func(t target) (target, error) {
		t, err := h.validated(ctx, t, plan.Now)
		if err == nil {
			t.stored, err = h.place(ctx, t)
		}
		return t, err
	})
	if err != nil {
		return nil, err
	}
	o.Notes = append(o.Notes, model.Detail("the objects that colvet put in your server have been removed"))
	return o, o.readAll(ctx, plan, remoteWorkers, targets, func(ctx context.Context, t target, version string) (Observation, error) {
		return h.readVersion(ctx, t, version, plan)
	})
}

func (h handedOver) readVersion(ctx context.Context, t target, version string, plan Plan) (Observation, error) {
	generated, err := h.putGenerated(ctx, t, version, plan)
	if err != nil {
		return Observation{}, err
	}
	q := observe.Query{Resource: t.Resource, Version: version, Include: metav1.IncludeMetadata}
	if t.definition != nil {
		q.Include = metav1.IncludeObject
	}
	o, err := h.read(ctx, t, q, generated, h.failed)
	if err == nil {
		h.tryOtherRequests(ctx, t, version, &o)
	}
	return o, err
}

func (h handedOver) failed(ctx context.Context, t target, version string, cause error) (Observation, error) {
	if err := probe(ctx, model.Subject(t.String(), version), cause, h.pingEtcd); err != nil {
		return Observation{}, err
	}
	return h.remote.failed(ctx, t, version, cause)
}

func (h handedOver) cleanUp(ctx context.Context) (notes []model.Note, err error) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), CleanUpTimeout)
	defer cancel()
	notes, err = h.removeCreated(ctx)
	if seededErr := h.store.RemoveAll(ctx); seededErr != nil {
		err = errors.Join(err, model.NoVerdictf("could not remove the fixtures from %s: %w", h.opts.Etcd, seededErr))
	}
	return notes, err
}
