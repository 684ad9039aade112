package embedded

import (
	"maps"
	"net/http"
	"net/http/httptest"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/dynamic"

	"github.com/colvet/colvet/internal/schema/crd"
	"github.com/colvet/colvet/internal/schema/crd/crdtest"
	"github.com/colvet/colvet/internal/server/plane"
)

const properties = `
spec:
  type: object
  properties:
    mode: {type: string, default: bake}
    door: {type: object, properties: {open: {type: boolean}}}
status:
  type: object
  properties:
    trays: {type: array, items: {type: object, properties: {name: {type: string}, full: {type: boolean}}}}
`

// widgets returns a CRD with one column, to be served in another group than its own.
func widgets(t *testing.T, path string) plane.Install {
	t.Helper()
	v := crdtest.Version(t, properties, crd.Spec{Name: "Shown", Type: "string", JSONPath: path})
	v.Definition.Versions = []*crd.Version{v}
	return plane.Install{Definition: v.Definition, ServedGroup: "copy.example.com"}
}

func TestServesWhatIsInEtcdAndLeavesNothingBehind(t *testing.T) {
	started, err := Start(t.Context(), func(cause error) { t.Error(cause) })
	require.NoError(t, err)
	dir := started.(*Plane).dir.Path
	t.Cleanup(func() {
		started.Stop()
		assert.NoDirExists(t, dir)
	})
	refused, err := started.Install(t.Context(), []plane.Install{widgets(t, ".spec.mode")})
	require.NoError(t, err)
	assert.Empty(t, refused)
	_, err = started.Etcd().Put(t.Context(), "/registry/copy.example.com/widgets/default/w",
		`{"apiVersion": "copy.example.com/v1", "kind": "Widget", "metadata": {"name": "w", "namespace": "default"}, "spec": {"odd": 1}}`)
	require.NoError(t, err)

	client, err := dynamic.NewForConfig(started.Config())
	require.NoError(t, err)
	resource := schema.GroupVersionResource{Group: "copy.example.com", Version: "v1", Resource: "widgets"}
	object, err := client.Resource(resource).Namespace("default").Get(t.Context(), "w", metav1.GetOptions{})
	require.NoError(t, err)

	spec, _, err := unstructured.NestedMap(object.Object, "spec")
	require.NoError(t, err)
	assert.Equal(t, map[string]any{"mode": "bake"}, spec, "a read prunes and defaults")
}

func TestSlimKeepsWhatAColumnCanReach(t *testing.T) {
	var fieldsOf func(prefix string, s *crdtest.Schema) []string
	fieldsOf = func(prefix string, s *crdtest.Schema) []string {
		if s.Items != nil {
			return fieldsOf(prefix, s.Items.Schema)
		}
		if len(s.Properties) == 0 {
			return []string{prefix}
		}
		var fields []string
		for _, name := range slices.Sorted(maps.Keys(s.Properties)) {
			fields = append(fields, fieldsOf(prefix+"."+name, new(s.Properties[name]))...)
		}
		return fields
	}
	for path, want := range map[string][]string{
		".spec.mode":                    {".spec.mode"},
		".spec":                         {".spec.door.open", ".spec.mode"},
		".status.trays[?(@.full)].name": {".status.trays.full", ".status.trays.name"},
		".*.mode":                       {".spec.door.open", ".spec.mode", ".status.trays.full", ".status.trays.name"},
	} {
		assert.Equal(t, want, fieldsOf("", slim(widgets(t, path)).Spec.Versions[0].Schema.OpenAPIV3Schema), path)
	}
}

func TestPanicFailsOnlyItsRequest(t *testing.T) {
	transport := direct{http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(http.StatusOK)
		panic("odd path")
	})}
	response, err := transport.RoundTrip(httptest.NewRequestWithContext(t.Context(), http.MethodGet, "/apis", nil))
	require.NoError(t, err)
	defer response.Body.Close()
	assert.Equal(t, http.StatusInternalServerError, response.StatusCode)
}
