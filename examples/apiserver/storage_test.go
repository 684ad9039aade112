package lamps

import (
	"testing"

	"github.com/colvet/colvet/colvettest"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apiserver/pkg/registry/generic"
	"k8s.io/apiserver/pkg/storage"
	"k8s.io/apiserver/pkg/storage/storagebackend"
	"k8s.io/apiserver/pkg/storage/storagebackend/factory"
	"k8s.io/client-go/tools/cache"
)

func TestStorage(t *testing.T) {
	group, err := newGroup(newScheme(), noEtcd)
	if err != nil {
		t.Fatal(err)
	}
	colvettest.CheckStorage(t, colvettest.Storage{Groups: []any{group}, Options: &metav1.TableOptions{}, FailOn: "warning"})
}

// noEtcd completes a store with nothing behind it.
var noEtcd = generic.RESTOptions{
	StorageConfig:  &storagebackend.ConfigForResource{},
	ResourcePrefix: "unused",
	Decorator: func(
		*storagebackend.ConfigForResource, string, func(runtime.Object) (string, error), func() runtime.Object,
		func() runtime.Object, storage.AttrFunc, storage.IndexerFuncs, *cache.Indexers,
	) (storage.Interface, factory.DestroyFunc, error) {
		return nil, func() {}, nil
	},
}
