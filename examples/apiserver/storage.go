package lamps

import (
	"context"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/apiserver/pkg/registry/generic"
	"k8s.io/apiserver/pkg/registry/generic/registry"
	"k8s.io/apiserver/pkg/storage/names"
)

func newStore(scheme *runtime.Scheme, options generic.RESTOptionsGetter) (*registry.Store, error) {
	anyLamp := strategy{scheme, names.SimpleNameGenerator}
	store := &registry.Store{
		NewFunc:                   func() runtime.Object { return &Lamp{} },
		NewListFunc:               func() runtime.Object { return &LampList{} },
		DefaultQualifiedResource:  GroupVersion.WithResource("lamps").GroupResource(),
		SingularQualifiedResource: GroupVersion.WithResource("lamp").GroupResource(),
		CreateStrategy:            anyLamp,
		DeleteStrategy:            anyLamp,
		TableConvertor:            Table{},
	}
	return store, store.CompleteWithOptions(&generic.StoreOptions{RESTOptions: options})
}

// strategy takes any lamp as it is.
type strategy struct {
	runtime.ObjectTyper
	names.NameGenerator
}

func (strategy) NamespaceScoped() bool                                     { return false }
func (strategy) PrepareForCreate(context.Context, runtime.Object)          {}
func (strategy) Validate(context.Context, runtime.Object) field.ErrorList  { return nil }
func (strategy) WarningsOnCreate(context.Context, runtime.Object) []string { return nil }
func (strategy) Canonicalize(runtime.Object)                               {}
