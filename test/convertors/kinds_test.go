package convertors

import (
	"flag"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/colvet/colvet/colvettest"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apiserver/pkg/registry/rest"
	"k8s.io/apiserver/pkg/server"
	"k8s.io/client-go/kubernetes/scheme"
)

var kindCount = flag.Int("kinds", 50, "how many resources TestRealKinds serves; make bench compares 50 with 1")

// TestRealKinds serves Kubernetes' own types, which are as large as any that a server has.
func TestRealKinds(t *testing.T) {
	kinds := listableKinds()
	require.GreaterOrEqual(t, len(kinds), *kindCount)
	var groups []any
	for _, kind := range kinds[:*kindCount] {
		object, err := scheme.Scheme.New(kind)
		require.NoError(t, err)
		list, err := scheme.Scheme.New(kind.GroupVersion().WithKind(kind.Kind + "List"))
		require.NoError(t, err)
		resource, _ := meta.UnsafeGuessKindToResource(kind)
		store := newStore(t, scheme.Scheme, resource.GroupResource(), object, list, convertorFunc(namespaces), noEtcd)
		groups = append(groups, &server.APIGroupInfo{
			Scheme: scheme.Scheme, PrioritizedVersions: []schema.GroupVersion{kind.GroupVersion()},
			VersionedResourcesStorageMap: map[string]map[string]rest.Storage{kind.Version: {resource.Resource: store}},
		})
	}
	colvettest.CheckStorage(t, colvettest.Storage{Groups: groups, Options: &metav1.TableOptions{}, FailOn: "warning"})
}

// listableKinds returns the stable ones, in order of group and name.
func listableKinds() []schema.GroupVersionKind {
	known := scheme.Scheme.AllKnownTypes()
	kinds := slices.SortedFunc(maps.Keys(known), func(a, b schema.GroupVersionKind) int { return strings.Compare(a.String(), b.String()) })
	return slices.DeleteFunc(kinds, func(kind schema.GroupVersionKind) bool {
		_, hasMetadata := known[kind].FieldByName("ObjectMeta")
		return kind.Version != "v1" || !hasMetadata || known[kind.GroupVersion().WithKind(kind.Kind+"List")] == nil
	})
}
