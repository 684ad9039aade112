// Package seed writes objects straight into etcd. That stores status and immutable fields as they are,
// wakes no controller, and needs nothing else to exist.
// Store.Put takes a resource and an object, and returns the key under which the server will find it.
package seed

import (
	"context"
	"fmt"
	"sync"
	"time"

	clientv3 "go.etcd.io/etcd/client/v3"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/colvet/colvet/internal/model"
)

// DefaultPrefix is where kube-apiserver keeps its keys.
const DefaultPrefix = "/registry"

// MaxObjectSize is etcd's limit on a request, less room for the key.
const MaxObjectSize = 1536<<10 - 1024

const writeTimeout = 2 * time.Second

// Store writes to one etcd.
type Store struct {
	kv     clientv3.KV
	prefix string
	// prefixes holds, by resource, one that differs from it.
	prefixes sync.Map
	// shared is set when the etcd is somebody else's: what is in it is then never overwritten.
	shared bool

	mu      sync.Mutex
	written map[string]bool
	// taken counts the names that were tried for a key, so that each further object does not try them all again.
	taken map[string]int
}

// NewStore returns a store for the keys under prefix.
func NewStore(kv clientv3.KV, prefix string, shared bool) *Store {
	return &Store{kv: kv, prefix: prefix, shared: shared, written: map[string]bool{}, taken: map[string]int{}}
}

// Put stores the object and returns its key. If another object has its name, it is renamed with a number,
// so that each gets a row.
func (s *Store) Put(ctx context.Context, r model.Resource, object *unstructured.Unstructured) (string, error) {
	name := object.GetName()
	wanted, err := s.key(r, object)
	if err != nil {
		return "", err
	}
	for key := wanted; ; {
		if stored, err := s.putIfFree(ctx, key, object); stored || err != nil {
			return key, err
		}
		object.SetName(fmt.Sprintf("%s-%d", name, s.nextNumber(wanted)))
		if key, err = s.key(r, object); err != nil {
			return "", err
		}
	}
}

func (s *Store) nextNumber(key string) int {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.taken[key]++
	return s.taken[key] + 1
}

func (s *Store) putIfFree(ctx context.Context, key string, object *unstructured.Unstructured) (bool, error) {
	if ctx.Err() != nil {
		return false, context.Cause(ctx)
	}
	value, err := object.MarshalJSON()
	if err != nil {
		return false, err
	}
	if wasFree := s.claim(key, true); !wasFree {
		return false, nil
	}
	var conditions []clientv3.Cmp
	if s.shared {
		conditions = append(conditions, clientv3.Compare(clientv3.CreateRevision(key), "=", 0))
		// A write that was cut off could land unseen, and then never be removed.
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(context.WithoutCancel(ctx), writeTimeout)
		defer cancel()
	}
	resp, err := s.kv.Txn(ctx).If(conditions...).Then(clientv3.OpPut(key, string(value))).Commit()
	if err != nil || !resp.Succeeded {
		s.claim(key, false)
		return false, err
	}
	return true, nil
}

// claim marks a key as ours or not, and reports whether that changed anything.
func (s *Store) claim(key string, ours bool) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	changed := s.written[key] != ours
	s.written[key] = ours
	return changed
}

// Remove deletes keys that Put returned.
func (s *Store) Remove(ctx context.Context, keys []string) error {
	for _, key := range keys {
		if _, err := s.kv.Delete(ctx, key); err != nil {
			return err
		}
		s.mu.Lock()
		delete(s.written, key)
		delete(s.taken, key)
		s.mu.Unlock()
	}
	return nil
}

// RemoveAll deletes all that the store wrote.
func (s *Store) RemoveAll(ctx context.Context) error {
	s.mu.Lock()
	var keys []string
	for key, ours := range s.written {
		if ours {
			keys = append(keys, key)
		}
	}
	s.mu.Unlock()
	return s.Remove(ctx, keys)
}

// Wrote reports whether the store holds the object's key as one of its own.
func (s *Store) Wrote(r model.Resource, object *unstructured.Unstructured) bool {
	key, err := s.key(r, object)
	s.mu.Lock()
	defer s.mu.Unlock()
	return err == nil && s.written[key]
}

// Ping checks that etcd answers.
func (s *Store) Ping(ctx context.Context) error {
	_, err := s.kv.Get(ctx, s.prefix, clientv3.WithCountOnly())
	return err
}
