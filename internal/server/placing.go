package server

import (
	"context"
	"errors"
	"fmt"
	"sync"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/generate"
)

// created holds the objects that went into a handed-over server through its API.
type created struct {
	sync.Mutex
	objects []createdObject
}

type createdObject struct {
	resource model.Resource
	*unstructured.Unstructured
}

// place stores a target's fixtures where its server will find them: in etcd under its own prefix, or else through the API.
func (h handedOver) place(ctx context.Context, t target) ([]seeded, error) {
	if t.definition != nil {
		if err := h.store.FollowDefinition(ctx, t.Resource); err != nil {
			return nil, err
		}
	} else if len(t.valid) > 0 {
		isInEtcd, err := h.findPrefix(ctx, t)
		if err != nil {
			return nil, err
		}
		if !isInEtcd && !t.ReadOnly {
			return h.create(ctx, t)
		}
	}
	return h.put(ctx, t, t.valid, model.OriginFixture)
}

// findPrefix stores one fixture under each likely prefix in turn, until the server gives it back.
func (h handedOver) findPrefix(ctx context.Context, t target) (bool, error) {
	prefixes := h.store.Prefixes(t.Resource)
	for _, prefix := range prefixes {
		h.store.UsePrefix(t.Resource, prefix)
		trial, err := h.put(ctx, t, t.valid[:1], model.OriginFixture)
		if err != nil {
			return false, err
		}
		uid, err := h.api.UID(ctx, t.Resource, trial[0].object)
		// A server that fails on the object has found it.
		isFound := err != nil || uid == trial[0].object.GetUID()
		if err := h.store.Remove(ctx, []string{trial[0].key}); err != nil || isFound {
			return isFound, err
		}
	}
	h.store.UsePrefix(t.Resource, prefixes[0])
	return false, nil
}

func (h handedOver) create(ctx context.Context, t target) ([]seeded, error) {
	const mostTries = 100
	var all []seeded
	for _, fixture := range t.valid {
		object := fixture.DeepCopy()
		// Nothing here would take a finalizer off again.
		object.SetFinalizers(nil)
		// A request that was cut off could land unseen, and then never be undone.
		whole, cancel := context.WithTimeout(context.WithoutCancel(ctx), CleanUpTimeout)
		err := h.writer.Create(whole, t.Resource, object)
		for n := 2; apierrors.IsAlreadyExists(err) && n < mostTries; n++ {
			object.SetName(fmt.Sprintf("%s-%d", fixture.GetName(), n))
			err = h.writer.Create(whole, t.Resource, object)
		}
		cancel()
		if err != nil {
			return nil, fmt.Errorf("creating %s %s: %w", t.String(), object.GetName(), err)
		}
		h.created.Lock()
		h.created.objects = append(h.created.objects, createdObject{t.Resource, object})
		h.created.Unlock()
		all = append(all, seeded{object: object, origin: model.OriginFixture, key: generate.ID(object)})
	}
	return all, context.Cause(ctx)
}

// removeCreated returns a note for each object that stays, since its resource has no delete.
func (h handedOver) removeCreated(ctx context.Context) (notes []model.Note, failures error) {
	for _, o := range h.created.objects {
		switch err := h.writer.Delete(ctx, o.resource, o.Unstructured); {
		case apierrors.IsMethodNotSupported(err) || apierrors.IsNotFound(err):
			notes = append(notes, model.Advice(fmt.Sprintf("%s: colvet created %s, and the server has no way to delete it; remove it yourself",
				o.resource.String(), o.GetName())))
		case err != nil:
			failures = errors.Join(failures, model.NoVerdictf("could not delete %s %s: %w", o.resource.String(), o.GetName(), err))
		}
	}
	return notes, failures
}
