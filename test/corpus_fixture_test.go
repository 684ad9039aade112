//go:build corpus

package test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/dynamic"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
	"sigs.k8s.io/yaml"

	"github.com/colvet/colvet/internal/schema/crd"
)

// TestCorpusFixturesAreAccepted creates what colvet fixture prints on a real server, under strict validation.
func TestCorpusFixturesAreAccepted(t *testing.T) {
	t.Parallel()
	s := startServer(t, "watch-cache", "false")
	client, err := dynamic.NewForConfig(s.Config)
	require.NoError(t, err)

	type creation struct {
		*crd.Definition
		object *unstructured.Unstructured
	}
	var creations []creation
	var manifests []*apiextensionsv1.CustomResourceDefinition
	for _, dir := range inCorpus(t, "corpus/*/crds") {
		// Two releases of a project define the same CRDs, so each folder gets groups of its own.
		prefix := filepath.Base(filepath.Dir(dir)) + "."
		byKind := map[string]*crd.Definition{}
		for _, d := range definitionsIn(t, dir) {
			manifest, err := d.Manifest()
			require.NoError(t, err)
			manifest.Spec.Group = prefix + d.Group
			manifest.Name = d.Names.Plural + "." + manifest.Spec.Group
			manifests, byKind[d.Names.Kind+"."+d.Group] = append(manifests, manifest), d
		}
		for document := range strings.SplitSeq(execute(t, command("", nil, "colvet", "fixture", dir)).stdout, "\n---\n") {
			object := &unstructured.Unstructured{}
			require.NoError(t, yaml.Unmarshal([]byte(document), object))
			creations = append(creations, creation{byKind[object.GroupVersionKind().GroupKind().String()], object})
			object.SetAPIVersion(prefix + object.GetAPIVersion())
		}
	}
	_, err = envtest.InstallCRDs(s.Config, envtest.CRDInstallOptions{CRDs: manifests, MaxTime: patience})
	require.NoError(t, err)

	accepted := 0
	for _, c := range creations {
		namespace := map[bool]string{true: "default"}[c.Namespaced]
		resource := client.Resource(c.object.GroupVersionKind().GroupVersion().WithResource(c.Names.Plural)).Namespace(namespace)
		if _, err := resource.Create(t.Context(), c.object, metav1.CreateOptions{FieldValidation: metav1.FieldValidationStrict}); err == nil {
			// A schema may allow one name only, which the next version then needs.
			require.NoError(t, resource.Delete(t.Context(), c.object.GetName(), metav1.DeleteOptions{}))
			accepted++
		} else {
			t.Log(err)
			assert.NotEqual(t, "AKSNodeClass", c.Names.Kind)
		}
	}
	t.Logf("%d of %d versions' fixtures are accepted", accepted, len(creations))
	assert.GreaterOrEqual(t, accepted*100, len(creations)*97)
}
