package seed

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	clientv3 "go.etcd.io/etcd/client/v3"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/server/plane/embedded"
)

var ovens = model.Resource{GroupResource: schema.ParseGroupResource("ovens.example.com"), Namespaced: true}

const hotKey = "/registry/example.com/ovens/default/hot"

func named(name string) *unstructured.Unstructured {
	return &unstructured.Unstructured{Object: map[string]any{"metadata": map[string]any{"name": name, "namespace": "default"}}}
}

func startEtcd(t *testing.T) clientv3.KV {
	t.Helper()
	p, err := embedded.Start(t.Context(), func(cause error) { t.Error(cause) })
	require.NoError(t, err)
	t.Cleanup(p.Stop)
	return p.Etcd()
}

func contents(t *testing.T, kv clientv3.KV) map[string]string {
	t.Helper()
	found, err := kv.Get(t.Context(), "/", clientv3.WithPrefix())
	require.NoError(t, err)
	values := map[string]string{}
	for _, entry := range found.Kvs {
		values[string(entry.Key)] = string(entry.Value)
	}
	return values
}

func put(t *testing.T, s *Store, object *unstructured.Unstructured) string {
	t.Helper()
	key, err := s.Put(t.Context(), ovens, object)
	require.NoError(t, err)
	return key
}

func TestKeysAreTheServers(t *testing.T) {
	for _, c := range []struct {
		resource            string
		builtIn, namespaced bool
		want                string
	}{
		{"ovens.example.com", false, true, "/registry/example.com/ovens/default/a"},
		{"racks.example.com", false, false, "/registry/example.com/racks/a"},
		{"deployments.apps", true, true, "/registry/deployments/default/a"},
		{"nodes", true, false, "/registry/minions/a"},
		{"services", true, true, "/registry/services/specs/default/a"},
		{"apiservices.apiregistration.k8s.io", true, false, "/registry/apiregistration.k8s.io/apiservices/a"},
	} {
		r := model.Resource{GroupResource: schema.ParseGroupResource(c.resource), BuiltIn: c.builtIn, Namespaced: c.namespaced}
		key, err := NewStore(nil, DefaultPrefix, false).key(r, named("a"))
		require.NoError(t, err)
		assert.Equal(t, c.want, key)
	}
}

func TestTakenNameGetsANumber(t *testing.T) {
	kv := startEtcd(t)
	s := NewStore(kv, DefaultPrefix, false)
	for _, want := range []string{hotKey, hotKey + "-2", hotKey + "-3"} {
		assert.Equal(t, want, put(t, s, named("hot")))
	}
	assert.JSONEq(t, `{"metadata": {"name": "hot-2", "namespace": "default"}}`, contents(t, kv)[hotKey+"-2"])

	require.NoError(t, s.Remove(t.Context(), []string{hotKey}))
	assert.Len(t, contents(t, kv), 2)
	assert.Equal(t, hotKey, put(t, s, named("hot")), "a removed name is free again")
}

func TestSharedEtcdKeepsItsOwnersObjects(t *testing.T) {
	kv := startEtcd(t)
	_, err := kv.Put(t.Context(), hotKey, "theirs")
	require.NoError(t, err)
	s := NewStore(kv, DefaultPrefix, true)

	assert.Equal(t, hotKey+"-2", put(t, s, named("hot")))
	assert.False(t, s.Wrote(ovens, named("hot")))
	assert.True(t, s.Wrote(ovens, named("hot-2")))

	require.NoError(t, s.RemoveAll(t.Context()))
	assert.Equal(t, map[string]string{hotKey: "theirs"}, contents(t, kv))
}

func TestObjectsGoUnderTheirDefinitionsPrefix(t *testing.T) {
	kv := startEtcd(t)
	_, err := kv.Put(t.Context(), "/registry/apiextensions.k8s.io/customresourcedefinitions/ovens.example.com", "{}")
	require.NoError(t, err)
	s := NewStore(kv, "/aggregated", true)
	assert.Equal(t, "/aggregated/example.com/ovens/default/hot", put(t, s, named("hot")))

	require.NoError(t, s.FollowDefinition(t.Context(), ovens))
	assert.Equal(t, hotKey, put(t, s, named("hot")))
}

func TestRefusedPutWritesNothing(t *testing.T) {
	kv := startEtcd(t)
	s := NewStore(kv, DefaultPrefix, true)
	_, err := s.Put(t.Context(), ovens, named("../hot"))
	require.Error(t, err)

	ended, cancel := context.WithCancel(t.Context())
	cancel()
	_, err = s.Put(ended, ovens, named("hot"))
	require.ErrorIs(t, err, context.Canceled)
	assert.Empty(t, contents(t, kv))
}
