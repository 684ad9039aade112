package seed

import (
	"context"
	"path"
	"slices"
	"sync"

	clientv3 "go.etcd.io/etcd/client/v3"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apiserver/pkg/endpoints/request"
	"k8s.io/apiserver/pkg/registry/generic/registry"
	"k8s.io/apiserver/pkg/server/storage"
	"k8s.io/apiserver/pkg/storage/storagebackend"

	"github.com/colvet/colvet/internal/model"
)

// builtInLayout is the apiserver's own rule for prefixes, given the irregular ones that kube-apiserver adds.
var builtInLayout = sync.OnceValue(func() *storage.DefaultStorageFactory {
	return storage.NewDefaultStorageFactory(storagebackend.Config{}, "", nil, nil, storage.NewResourceConfig(),
		map[schema.GroupResource]string{
			{Resource: "nodes"}:                                 "minions",
			{Resource: "services"}:                              "services/specs",
			{Resource: "endpoints"}:                             "services/endpoints",
			{Resource: "replicationcontrollers"}:                "controllers",
			{Group: "networking.k8s.io", Resource: "ingresses"}: "ingress",
		})
})

func resourcePrefix(r model.Resource) string {
	// These two groups belong to servers inside kube-apiserver that lay keys out as any extension does.
	if !r.BuiltIn || r.Group == "apiextensions.k8s.io" || r.Group == "apiregistration.k8s.io" {
		return r.Group + "/" + r.Resource
	}
	return builtInLayout().ResourcePrefix(r.GroupResource)
}

func (s *Store) key(r model.Resource, object *unstructured.Unstructured) (string, error) {
	prefix := path.Join("/", s.prefixOf(r), resourcePrefix(r))
	if r.Namespaced {
		return registry.NamespaceKeyFunc(request.WithNamespace(context.Background(), object.GetNamespace()), prefix, object.GetName())
	}
	return registry.NoNamespaceKeyFunc(context.Background(), prefix, object.GetName())
}

// Prefixes returns those under which a server may keep a resource: the one that was given, and the usual ones. An
// aggregated server as a rule adds its group.
func (s *Store) Prefixes(r model.Resource) []string {
	return slices.Compact([]string{s.prefix, DefaultPrefix, path.Join(DefaultPrefix, r.Group), path.Join(s.prefix, r.Group)})
}

// UsePrefix has the resource's objects stored under another prefix.
func (s *Store) UsePrefix(r model.Resource, prefix string) { s.prefixes.Store(r.GroupResource, prefix) }

func (s *Store) prefixOf(r model.Resource) string {
	if prefix, ok := s.prefixes.Load(r.GroupResource); ok {
		return prefix.(string)
	}
	return s.prefix
}

// FollowDefinition has a custom resource's objects stored under the prefix that its CRD has.
func (s *Store) FollowDefinition(ctx context.Context, r model.Resource) error {
	for _, prefix := range s.Prefixes(r) {
		found, err := s.kv.Get(ctx, path.Join("/", prefix, "apiextensions.k8s.io/customresourcedefinitions", r.String()), clientv3.WithCountOnly())
		if err != nil {
			return err
		}
		if found.Count > 0 {
			s.UsePrefix(r, prefix)
			break
		}
	}
	return nil
}
