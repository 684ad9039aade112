package test

import (
	"context"
	"fmt"
	"net"
	"net/http/httptest"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/runtime/serializer"
	"k8s.io/apiserver/pkg/endpoints/openapi"
	"k8s.io/apiserver/pkg/registry/generic"
	"k8s.io/apiserver/pkg/registry/generic/registry"
	"k8s.io/apiserver/pkg/registry/rest"
	genericserver "k8s.io/apiserver/pkg/server"
	"k8s.io/apiserver/pkg/storage/storagebackend"
	"k8s.io/apiserver/pkg/util/compatibility"
	clientrest "k8s.io/client-go/rest"
	"k8s.io/kube-openapi/pkg/common"
)

var aggregatedVersion = schema.GroupVersion{Group: "aggregated.example.com", Version: "v1"}

// A scheme needs a Go type for each kind. These differ in nothing else.
type (
	lamp  struct{}
	dial  struct{}
	bell  struct{}
	gauge struct{}
	fuse  struct{}
	memo  struct{}
	pulse struct{}
	horn  struct{}
)

type device[Kind any] struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata"`
}

func (d *device[Kind]) DeepCopyObject() runtime.Object {
	return &device[Kind]{d.TypeMeta, *d.DeepCopy()}
}

type deviceList[Kind any] struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata"`
	Items           []device[Kind] `json:"items"`
}

func (l *deviceList[Kind]) DeepCopyObject() runtime.Object {
	return &deviceList[Kind]{l.TypeMeta, l.ListMeta, slices.Clone(l.Items)}
}

// readOnly serves lists from a real store.
type readOnly struct {
	rest.Lister
	store *registry.Store
}

func (r readOnly) Get(ctx context.Context, name string, options *metav1.GetOptions) (runtime.Object, error) {
	return r.store.Get(ctx, name, options)
}
func (r readOnly) New() runtime.Object     { return r.store.New() }
func (r readOnly) Destroy()                { r.store.Destroy() }
func (r readOnly) NamespaceScoped() bool   { return false }
func (r readOnly) GetSingularName() string { return r.store.GetSingularName() }

// withState adds a State column to the default table, and a cell for it only if told to.
type withState struct{ filled bool }

func (w withState) ConvertToTable(ctx context.Context, object, options runtime.Object) (*metav1.Table, error) {
	table, err := rest.NewDefaultTableConvertor(schema.GroupResource{}).ConvertToTable(ctx, object, options)
	if err != nil {
		return nil, err
	}
	table.ColumnDefinitions = append(table.ColumnDefinitions, metav1.TableColumnDefinition{Name: "State", Type: "string"})
	for i := range table.Rows {
		if w.filled {
			table.Rows[i].Cells = append(table.Rows[i].Cells, "ringing")
		}
	}
	return table, nil
}

// clusterScoped is all of a strategy that a store needs for reading.
type clusterScoped struct{ rest.RESTCreateStrategy }

func (clusterScoped) NamespaceScoped() bool { return false }

func serveDevices[Kind any](t *testing.T, info *genericserver.APIGroupInfo, etcd, kind, plural string, convertor rest.TableConvertor) {
	t.Helper()
	for _, gv := range []schema.GroupVersion{aggregatedVersion, {Group: aggregatedVersion.Group, Version: runtime.APIVersionInternal}} {
		info.Scheme.AddKnownTypeWithName(gv.WithKind(kind), &device[Kind]{})
		info.Scheme.AddKnownTypeWithName(gv.WithKind(kind+"List"), &deviceList[Kind]{})
	}
	resource := aggregatedVersion.WithResource(plural).GroupResource()
	config := storagebackend.NewDefaultConfig("/registry/"+resource.Group, serializer.NewCodecFactory(info.Scheme).LegacyCodec(aggregatedVersion))
	config.Transport.ServerList = []string{etcd}
	store := &registry.Store{
		NewFunc: func() runtime.Object { return &device[Kind]{} }, NewListFunc: func() runtime.Object { return &deviceList[Kind]{} },
		DefaultQualifiedResource: resource, SingularQualifiedResource: schema.GroupResource{Group: resource.Group, Resource: plural[:len(plural)-1]},
		CreateStrategy: clusterScoped{}, DeleteStrategy: info.Scheme, TableConvertor: convertor,
	}
	require.NoError(t, store.CompleteWithOptions(&generic.StoreOptions{RESTOptions: generic.RESTOptions{
		StorageConfig: config.ForResource(resource), Decorator: generic.UndecoratedStorage, ResourcePrefix: resource.Group + "/" + plural,
	}}))
	t.Cleanup(store.Destroy)
	info.VersionedResourcesStorageMap["v1"][plural] = readOnly{store, store}
}

// startAggregated adds an extension apiserver to s. Its lamps use the default table convertor, its dials give
// too few cells, its bells are right, its gauges are made up on request, its fuses panic, its pulses have no headers,
// its horns panic on one object, and its memos are not in etcd.
func startAggregated(t *testing.T, s *server) {
	t.Helper()
	scheme := runtime.NewScheme()
	metav1.AddToGroupVersion(scheme, aggregatedVersion)
	metav1.AddToGroupVersion(scheme, schema.GroupVersion{Version: "v1"})
	scheme.AddUnversionedTypes(schema.GroupVersion{Version: "v1"}, &metav1.Status{}, &metav1.APIGroup{}, &metav1.APIGroupList{}, &metav1.APIResourceList{})
	codecs := serializer.NewCodecFactory(scheme)
	info := genericserver.NewDefaultAPIGroupInfo(aggregatedVersion.Group, scheme, metav1.ParameterCodec, codecs)
	info.PrioritizedVersions, info.VersionedResourcesStorageMap["v1"] = []schema.GroupVersion{aggregatedVersion}, map[string]rest.Storage{}
	serveDevices[lamp](t, &info, s.etcd(), "Lamp", "lamps", rest.NewDefaultTableConvertor(schema.GroupResource{}))
	serveDevices[dial](t, &info, s.etcd(), "Dial", "dials", withState{filled: false})
	serveDevices[bell](t, &info, s.etcd(), "Bell", "bells", withState{filled: true})

	serveDevices[gauge](t, &info, s.etcd(), "Gauge", "gauges", madeUp{})
	serveDevices[fuse](t, &info, s.etcd(), "Fuse", "fuses", blown{})
	serveDevices[pulse](t, &info, s.etcd(), "Pulse", "pulses", headless{})
	serveDevices[memo](t, &info, s.etcd(), "Memo", "memos", withState{filled: true})
	serveDevices[horn](t, &info, s.etcd(), "Horn", "horns", onlyForLists{})
	storages := info.VersionedResourcesStorageMap["v1"]
	storages["memos"] = &inMemory{Storage: storages["memos"], TableConvertor: withState{filled: true}}
	config := genericserver.NewConfig(codecs)
	config.ExternalAddress, config.LoopbackClientConfig = "127.0.0.1:443", &clientrest.Config{}
	config.EffectiveVersion = compatibility.DefaultBuildEffectiveVersion()
	config.OpenAPIV3Config = genericserver.DefaultOpenAPIV3Config(func(common.ReferenceCallback) map[string]common.OpenAPIDefinition { return nil }, openapi.NewDefinitionNamer(scheme))
	config.OpenAPIV3Config.IgnorePrefixes = []string{"/"}
	extension, err := config.Complete(nil).New("devices", genericserver.NewEmptyDelegate())
	require.NoError(t, err)
	require.NoError(t, extension.InstallAPIGroup(&info))
	listener := httptest.NewTLSServer(extension.Handler)
	t.Cleanup(listener.Close)

	s.create(t, fmt.Sprintf(`{apiVersion: v1, kind: Service, metadata: {name: devices}, spec: {type: ExternalName, externalName: 127.0.0.1}}
---
%s`, apiService(aggregatedVersion.Group, "devices", listener.Listener.Addr().(*net.TCPAddr).Port)))
	s.awaitServed(t, "lamps.aggregated.example.com")
}

func apiService(group, service string, port int) string {
	return fmt.Sprintf(`apiVersion: apiregistration.k8s.io/v1
kind: APIService
metadata: {name: v1.%s}
spec:
  group: %[1]s
  version: v1
  groupPriorityMinimum: 100
  versionPriority: 100
  insecureSkipTLSVerify: true
  service: {namespace: default, name: %s, port: %d}
`, group, service, port)
}

// madeUp gives three rows whatever is stored, with the slips of a careless convertor.
type madeUp struct{}

func (madeUp) ConvertToTable(context.Context, runtime.Object, runtime.Object) (*metav1.Table, error) {
	table := &metav1.Table{ColumnDefinitions: []metav1.TableColumnDefinition{
		{Name: "Name", Type: "string"}, {Name: "Value", Type: "integer"}, {Name: "Owner", Type: "string"}, {Name: "Limits", Type: "string"}, {Name: "Count", Type: "integer"},
	}}
	for _, name := range []string{"a", "b", "c"} {
		table.Rows = append(table.Rows, metav1.TableRow{
			Cells:  []any{name, fmt.Sprint(new(1)), "", fmt.Sprint(map[string]int{"secret": 1}), "few"},
			Object: runtime.RawExtension{Object: &device[gauge]{ObjectMeta: metav1.ObjectMeta{Name: name}}},
		})
	}
	return table, nil
}
