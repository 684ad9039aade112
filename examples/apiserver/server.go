package lamps

import (
	"net"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/runtime/serializer"
	"k8s.io/apiserver/pkg/endpoints/openapi"
	"k8s.io/apiserver/pkg/registry/generic"
	"k8s.io/apiserver/pkg/registry/rest"
	"k8s.io/apiserver/pkg/server"
	"k8s.io/apiserver/pkg/server/options"
	"k8s.io/apiserver/pkg/storage/storagebackend"
	"k8s.io/apiserver/pkg/util/compatibility"
	"k8s.io/kube-openapi/pkg/common"
)

// NewServer returns a server that keeps its lamps in an etcd. It asks nobody who they are, so listen on loopback only.
func NewServer(listener net.Listener, etcd string) (*server.GenericAPIServer, error) {
	scheme := newScheme()
	config, err := newConfig(scheme, listener, etcd)
	if err != nil {
		return nil, err
	}
	s, err := config.Complete(nil).New("lamps", server.NewEmptyDelegate())
	if err != nil {
		return nil, err
	}
	group, err := newGroup(scheme, config.RESTOptionsGetter)
	if err != nil {
		return nil, err
	}
	return s, s.InstallAPIGroup(group)
}

func newScheme() *runtime.Scheme {
	scheme := runtime.NewScheme()
	scheme.AddKnownTypes(GroupVersion, &Lamp{}, &LampList{})
	scheme.AddKnownTypes(schema.GroupVersion{Group: GroupVersion.Group, Version: runtime.APIVersionInternal}, &Lamp{}, &LampList{})
	metav1.AddToGroupVersion(scheme, GroupVersion)
	metav1.AddToGroupVersion(scheme, schema.GroupVersion{Version: "v1"})
	scheme.AddUnversionedTypes(schema.GroupVersion{Version: "v1"}, &metav1.APIGroupList{}, &metav1.APIGroup{}, &metav1.APIResourceList{})
	return scheme
}

// newGroup is apart from NewServer so that a test can have the storage with no server.
func newGroup(scheme *runtime.Scheme, storage generic.RESTOptionsGetter) (*server.APIGroupInfo, error) {
	store, err := newStore(scheme, storage)
	if err != nil {
		return nil, err
	}
	group := server.NewDefaultAPIGroupInfo(GroupVersion.Group, scheme, metav1.ParameterCodec, serializer.NewCodecFactory(scheme))
	group.VersionedResourcesStorageMap[GroupVersion.Version] = map[string]rest.Storage{"lamps": store}
	return &group, nil
}

func newConfig(scheme *runtime.Scheme, listener net.Listener, etcd string) (*server.Config, error) {
	codecs := serializer.NewCodecFactory(scheme)
	config := server.NewConfig(codecs)
	config.EffectiveVersion = compatibility.DefaultBuildEffectiveVersion()
	noDefinitions := func(common.ReferenceCallback) map[string]common.OpenAPIDefinition { return nil }
	config.OpenAPIV3Config = server.DefaultOpenAPIV3Config(noDefinitions, openapi.NewDefinitionNamer(scheme))
	config.OpenAPIV3Config.IgnorePrefixes, config.SkipOpenAPIInstallation = []string{"/"}, true

	serving := options.NewSecureServingOptions().WithLoopback()
	serving.Listener, serving.ServerCert.CertDirectory = listener, ""
	if err := serving.MaybeDefaultWithSelfSignedCerts("localhost", nil, nil); err != nil {
		return nil, err
	}
	if err := serving.ApplyTo(&config.SecureServing, &config.LoopbackClientConfig); err != nil {
		return nil, err
	}
	storage := options.NewEtcdOptions(storagebackend.NewDefaultConfig("/registry/"+GroupVersion.Group, codecs.LegacyCodec(GroupVersion)))
	storage.StorageConfig.Transport.ServerList = []string{etcd}
	// A cache would show a seeded object only a moment later.
	storage.EnableWatchCache = false
	return config, storage.ApplyTo(config)
}
