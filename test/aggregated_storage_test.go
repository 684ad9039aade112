package test

import (
	"context"
	"sync"

	"k8s.io/apimachinery/pkg/apis/meta/internalversion"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apiserver/pkg/registry/rest"
)

type blown struct{}

func (blown) ConvertToTable(context.Context, runtime.Object, runtime.Object) (*metav1.Table, error) {
	panic("blown")
}

type onlyForLists struct{}

func (onlyForLists) ConvertToTable(ctx context.Context, object, options runtime.Object) (*metav1.Table, error) {
	return withState{filled: true}.ConvertToTable(ctx, object.(*deviceList[horn]), options)
}

// headless takes its headers from its rows, and has none.
type headless struct{}

func (headless) ConvertToTable(context.Context, runtime.Object, runtime.Object) (*metav1.Table, error) {
	return &metav1.Table{}, nil
}

// inMemory keeps its objects outside etcd.
type inMemory struct {
	rest.Storage
	rest.TableConvertor
	objects sync.Map
}

func (*inMemory) NamespaceScoped() bool   { return false }
func (*inMemory) GetSingularName() string { return "memo" }
func (*inMemory) NewList() runtime.Object { return &deviceList[memo]{} }

func (m *inMemory) List(context.Context, *internalversion.ListOptions) (runtime.Object, error) {
	list := &deviceList[memo]{}
	for _, object := range m.objects.Range {
		list.Items = append(list.Items, *object.(*device[memo]))
	}
	return list, nil
}

func (m *inMemory) Create(_ context.Context, o runtime.Object, _ rest.ValidateObjectFunc, opts *metav1.CreateOptions) (runtime.Object, error) {
	if len(opts.DryRun) == 0 {
		m.objects.Store(o.(*device[memo]).Name, o.DeepCopyObject())
	}
	return o, nil
}

func (m *inMemory) Delete(_ context.Context, name string, _ rest.ValidateObjectFunc, _ *metav1.DeleteOptions) (runtime.Object, bool, error) {
	m.objects.Delete(name)
	return nil, true, nil
}
