package convertors

import (
	"context"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/conversion"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/runtime/serializer"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/apiserver/pkg/registry/generic"
	"k8s.io/apiserver/pkg/registry/generic/registry"
	"k8s.io/apiserver/pkg/registry/rest"
	"k8s.io/apiserver/pkg/server"
	"k8s.io/apiserver/pkg/storage"
	"k8s.io/apiserver/pkg/storage/names"
	"k8s.io/apiserver/pkg/storage/storagebackend"
	"k8s.io/apiserver/pkg/storage/storagebackend/factory"
	"k8s.io/client-go/tools/cache"
)

// apiOf gives each convertor a group of its own, since kubectl finds a resource by its kind.
func apiOf(name string) schema.GroupVersion {
	return schema.GroupVersion{Group: name + ".example.com", Version: "v1"}
}

func resourceOf(name string) schema.GroupResource {
	return apiOf(name).WithResource("widgets").GroupResource()
}

type phase string

// Widget is the internal type, which convertors get. widgetV1 is the one that is served and stored.
type Widget struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata"`
	Spec              struct {
		// Replicas has a default, and Owner has none.
		Replicas *int32           `json:"replicas,omitempty"`
		Owner    *string          `json:"owner,omitempty"`
		Expires  string           `json:"expires,omitempty"`
		Usage    map[string]int64 `json:"usage,omitempty"`
	} `json:"spec"`
	Status struct {
		Phase      phase              `json:"phase,omitempty"`
		Conditions []metav1.Condition `json:"conditions,omitempty"`
	} `json:"status"`
}

type WidgetList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata"`
	Items           []Widget `json:"items"`
}

type (
	widgetV1     Widget
	widgetListV1 WidgetList
)

// Nothing here changes a widget's parts in place, so copies may share them.
func (w *Widget) DeepCopyObject() runtime.Object       { return new(*w) }
func (w *widgetV1) DeepCopyObject() runtime.Object     { return new(*w) }
func (l *widgetListV1) DeepCopyObject() runtime.Object { return new(*l) }
func (l *WidgetList) DeepCopyObject() runtime.Object {
	return &WidgetList{l.TypeMeta, l.ListMeta, slices.Clone(l.Items)}
}

func convertBy[From, To any](t *testing.T, scheme *runtime.Scheme, convert func(From) To) {
	t.Helper()
	require.NoError(t, scheme.AddConversionFunc(new(From), new(To), func(from, to any, _ conversion.Scope) error {
		*to.(*To) = convert(*from.(*From))
		return nil
	}))
}

func newScheme(t *testing.T, api schema.GroupVersion) *runtime.Scheme {
	t.Helper()
	scheme := runtime.NewScheme()
	scheme.AddKnownTypes(schema.GroupVersion{Group: api.Group, Version: runtime.APIVersionInternal}, &Widget{}, &WidgetList{})
	scheme.AddKnownTypeWithName(api.WithKind("Widget"), &widgetV1{})
	scheme.AddKnownTypeWithName(api.WithKind("WidgetList"), &widgetListV1{})
	metav1.AddToGroupVersion(scheme, api)
	metav1.AddToGroupVersion(scheme, schema.GroupVersion{Version: "v1"})
	convertBy(t, scheme, func(w Widget) widgetV1 { return widgetV1(w) })
	convertBy(t, scheme, func(w widgetV1) Widget { return Widget(w) })
	convertBy(t, scheme, func(l WidgetList) widgetListV1 { return widgetListV1(l) })
	scheme.AddTypeDefaultingFunc(&widgetV1{}, func(o any) {
		if w := o.(*widgetV1); w.Spec.Replicas == nil {
			w.Spec.Replicas = new(int32(1))
		}
	})
	return scheme
}

// newGroup serves widgets from a real store, which keeps them in the etcd if there is one.
func newGroup(t *testing.T, etcd, name string, convertor rest.TableConvertor) *server.APIGroupInfo {
	t.Helper()
	api := apiOf(name)
	scheme := newScheme(t, api)
	codecs := serializer.NewCodecFactory(scheme)
	options := noEtcd
	if etcd != "" {
		config := storagebackend.NewDefaultConfig("/registry/"+api.Group, codecs.LegacyCodec(api))
		config.Transport.ServerList = []string{etcd}
		options = generic.RESTOptions{StorageConfig: config.ForResource(resourceOf(name)), Decorator: generic.UndecoratedStorage, ResourcePrefix: "widgets"}
	}
	group := server.NewDefaultAPIGroupInfo(api.Group, scheme, metav1.ParameterCodec, codecs)
	group.VersionedResourcesStorageMap[api.Version] = map[string]rest.Storage{
		"widgets": newStore(t, scheme, resourceOf(name), &Widget{}, &WidgetList{}, convertor, options),
	}
	return &group
}

func newStore(
	t *testing.T, scheme *runtime.Scheme, resource schema.GroupResource, object, list runtime.Object,
	convertor rest.TableConvertor, options generic.RESTOptions,
) *registry.Store {
	t.Helper()
	anything := strategy{scheme, names.SimpleNameGenerator}
	store := &registry.Store{
		NewFunc: object.DeepCopyObject, NewListFunc: list.DeepCopyObject,
		DefaultQualifiedResource:  resource,
		SingularQualifiedResource: schema.GroupResource{Group: resource.Group, Resource: strings.TrimSuffix(resource.Resource, "s")},
		CreateStrategy:            anything, DeleteStrategy: anything, TableConvertor: convertor,
	}
	require.NoError(t, store.CompleteWithOptions(&generic.StoreOptions{RESTOptions: options}))
	t.Cleanup(store.Destroy)
	return store
}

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

type strategy struct {
	runtime.ObjectTyper
	names.NameGenerator
}

func (strategy) NamespaceScoped() bool                                     { return true }
func (strategy) PrepareForCreate(context.Context, runtime.Object)          {}
func (strategy) Validate(context.Context, runtime.Object) field.ErrorList  { return nil }
func (strategy) WarningsOnCreate(context.Context, runtime.Object) []string { return nil }
func (strategy) Canonicalize(runtime.Object)                               {}

// itemsOf returns one widget, or those of a list.
func itemsOf(object runtime.Object) []*Widget {
	if one, ok := object.(*Widget); ok {
		return []*Widget{one}
	}
	var all []*Widget
	_ = meta.EachListItem(object, func(item runtime.Object) error {
		all = append(all, item.(*Widget))
		return nil
	})
	return all
}
