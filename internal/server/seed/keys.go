package seed

import (
	"context"
	"path"
	"sync"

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
	prefix := path.Join("/", s.prefix, resourcePrefix(r))
	if r.Namespaced {
		return registry.NamespaceKeyFunc(request.WithNamespace(context.Background(), object.GetNamespace()), prefix, object.GetName())
	}
	return registry.NoNamespaceKeyFunc(context.Background(), prefix, object.GetName())
}
