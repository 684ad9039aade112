// Package pottery is an API whose storages get their tables in the ways that public servers do. A test holds what colvet
// reads in this source to what the storages do when they are run.
package pottery

import (
	"context"
	"errors"

	"k8s.io/apimachinery/pkg/apis/meta/internalversion"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/runtime/serializer"
	"k8s.io/apiserver/pkg/registry/generic/registry"
	"k8s.io/apiserver/pkg/registry/rest"
	"k8s.io/apiserver/pkg/server"
)

const groupName = "pottery.example.com"

var groupVersion = schema.GroupVersion{Group: groupName, Version: "v1"}

func resource(name string) schema.GroupResource {
	return groupVersion.WithResource(name).GroupResource()
}

func newObject() runtime.Object { return &metav1.PartialObjectMetadata{} }
func newList() runtime.Object   { return &metav1.PartialObjectMetadataList{} }

// Group returns the API. own is a convertor with columns.
func Group(own rest.TableConvertor) *server.APIGroupInfo {
	info := server.NewDefaultAPIGroupInfo(groupName, runtime.NewScheme(), metav1.ParameterCodec, serializer.CodecFactory{})
	info.PrioritizedVersions = []schema.GroupVersion{groupVersion}
	all := map[string]rest.Storage{
		"jugs": inLiteral(), "mugs": assignedLater(), "cups": withNone(), "bowls": namedInSingular(), "urns": embedded(),
		"vases": replaced(own), "pots": withFallback(own), "tiles": overridden(own), "trays": behindInterface(),
		"lids": &byMethod{}, "jars": newByField(), "pans": newByEmbedding(), "woks": &byOwnField{convertor: own},
		"orders": &request{}, "kilns": notListed(),
	}
	all["urns/status"] = all["urns"].(*wrapper).status
	info.VersionedResourcesStorageMap[groupVersion.Version] = all
	return &info
}

func inLiteral() *registry.Store {
	name := resource("jugs")
	return &registry.Store{NewFunc: newObject, NewListFunc: newList, DefaultQualifiedResource: name, TableConvertor: rest.NewDefaultTableConvertor(name)}
}

func assignedLater() *registry.Store {
	store := &registry.Store{NewFunc: newObject, NewListFunc: newList, DefaultQualifiedResource: resource("mugs")}
	store.TableConvertor = rest.NewDefaultTableConvertor(store.DefaultQualifiedResource)
	return store
}

func withNone() rest.Storage {
	store := registry.Store{NewFunc: newObject, NewListFunc: newList, DefaultQualifiedResource: schema.GroupResource{Group: groupName, Resource: "cups"}}
	return &store
}

func namedInSingular() *registry.Store {
	return &registry.Store{NewFunc: newObject, NewListFunc: newList, DefaultQualifiedResource: resource("Bowl")}
}

type wrapper struct {
	*registry.Store
	status *onlyGets
}

func embedded() *wrapper {
	store := &registry.Store{NewFunc: newObject, NewListFunc: newList, DefaultQualifiedResource: resource("urns")}
	forStatus := *store
	return &wrapper{store, &onlyGets{&forStatus}}
}

func replaced(own rest.TableConvertor) *registry.Store {
	store := &registry.Store{
		NewFunc: newObject, NewListFunc: newList, DefaultQualifiedResource: resource("vases"),
		TableConvertor: rest.NewDefaultTableConvertor(resource("vases")),
	}
	store.TableConvertor = own
	return store
}

func withFallback(convertor rest.TableConvertor) *registry.Store {
	if convertor == nil {
		convertor = rest.NewDefaultTableConvertor(resource("pots"))
	}
	return &registry.Store{NewFunc: newObject, NewListFunc: newList, DefaultQualifiedResource: resource("pots"), TableConvertor: convertor}
}

// tiles is embedded in turn, by a type that makes its own table.
type tiles struct{ *registry.Store }

type overriding struct {
	*tiles
	own rest.TableConvertor
}

func (o *overriding) ConvertToTable(ctx context.Context, object, options runtime.Object) (*metav1.Table, error) {
	return o.own.ConvertToTable(ctx, object, options)
}

func overridden(own rest.TableConvertor) rest.Storage {
	store := &registry.Store{NewFunc: newObject, NewListFunc: newList, DefaultQualifiedResource: resource("tiles")}
	return &overriding{&tiles{store}, own}
}

type listingStorage interface {
	rest.Storage
	rest.Lister
}

type passingOn struct{ listingStorage }

func (p passingOn) ConvertToTable(ctx context.Context, object, options runtime.Object) (*metav1.Table, error) {
	return p.listingStorage.ConvertToTable(ctx, object, options)
}

func behindInterface() rest.Storage {
	return passingOn{&registry.Store{NewFunc: newObject, NewListFunc: newList, DefaultQualifiedResource: resource("trays")}}
}

type onlyGets struct{ store *registry.Store }

func (o *onlyGets) New() runtime.Object { return o.store.New() }
func (o *onlyGets) Destroy()            {}

func notListed() rest.Storage {
	return &onlyGets{&registry.Store{NewFunc: newObject, NewListFunc: newList, DefaultQualifiedResource: resource("kilns")}}
}

// byHand has what the storages that are no Store share.
type byHand struct {
	items []metav1.PartialObjectMetadata
}

func (*byHand) New() runtime.Object     { return newObject() }
func (*byHand) NewList() runtime.Object { return newList() }
func (*byHand) Destroy()                {}

func (b *byHand) List(context.Context, *internalversion.ListOptions) (runtime.Object, error) {
	return &metav1.PartialObjectMetadataList{Items: b.items}, nil
}

type byMethod struct{ byHand }

func (*byMethod) ConvertToTable(ctx context.Context, object, options runtime.Object) (*metav1.Table, error) {
	convertor := rest.NewDefaultTableConvertor(resource("lid"))
	return convertor.ConvertToTable(ctx, object, options)
}

type byField struct {
	byHand
	convertor rest.TableConvertor
}

func newByField() *byField {
	return &byField{convertor: rest.NewDefaultTableConvertor(resource("jars"))}
}

func (b *byField) ConvertToTable(ctx context.Context, object, options runtime.Object) (*metav1.Table, error) {
	if b.convertor == nil {
		return nil, errors.New("no convertor")
	}
	return b.convertor.ConvertToTable(ctx, object, options)
}

type byEmbedding struct {
	byHand
	rest.TableConvertor
}

func newByEmbedding() *byEmbedding {
	return &byEmbedding{TableConvertor: rest.NewDefaultTableConvertor(resource("pans"))}
}

type byOwnField struct {
	byHand
	convertor rest.TableConvertor
}

func (b *byOwnField) ConvertToTable(ctx context.Context, object, options runtime.Object) (*metav1.Table, error) {
	if b.convertor != nil {
		return b.convertor.ConvertToTable(ctx, object, options)
	}
	return rest.NewDefaultTableConvertor(resource("woks")).ConvertToTable(ctx, object, options)
}

// request is an API that answers, and keeps nothing.
type request struct{ byHand }

func (*request) Create(_ context.Context, o runtime.Object, _ rest.ValidateObjectFunc, _ *metav1.CreateOptions) (runtime.Object, error) {
	return o, nil
}

func (r *request) List(context.Context, *internalversion.ListOptions) (runtime.Object, error) {
	return r.NewList(), nil
}

func (*request) ConvertToTable(ctx context.Context, object, options runtime.Object) (*metav1.Table, error) {
	return rest.NewDefaultTableConvertor(resource("orders")).ConvertToTable(ctx, object, options)
}
