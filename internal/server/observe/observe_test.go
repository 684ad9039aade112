package observe

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/rest"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/crd"
	"github.com/colvet/colvet/internal/schema/crd/crdtest"
	"github.com/colvet/colvet/internal/server/plane"
	"github.com/colvet/colvet/internal/server/plane/embedded"
)

func connect(t *testing.T, config *rest.Config) *Client {
	t.Helper()
	client, err := NewClient(config)
	require.NoError(t, err)
	t.Cleanup(client.Close)
	return client
}

// widget returns an object whose name and size are the number.
func widget(number int) *unstructured.Unstructured {
	return &unstructured.Unstructured{Object: map[string]any{
		"apiVersion": "example.com/v1", "kind": "Widget",
		"metadata": map[string]any{"name": fmt.Sprintf("w%03d", number), "namespace": "default"},
		"spec":     map[string]any{"size": int64(number)},
	}}
}

// serveWidgets starts the embedded server with that many objects.
func serveWidgets(t *testing.T, count int) (*Client, model.Resource) {
	t.Helper()
	v := crdtest.Version(t, "spec: {type: object, properties: {size: {type: integer}}}",
		crd.Spec{Name: "Size", Type: "integer", JSONPath: ".spec.size", Priority: 1})
	v.Definition.Versions = []*crd.Version{v}
	p, err := embedded.Start(t.Context(), func(cause error) { t.Error(cause) })
	require.NoError(t, err)
	t.Cleanup(p.Stop)
	_, err = p.Install(t.Context(), []plane.Install{{Definition: v.Definition, ServedGroup: "example.com"}})
	require.NoError(t, err)
	for i := range count {
		object := widget(i)
		object.SetUID(types.UID("uid-of-" + object.GetName()))
		value, err := object.MarshalJSON()
		require.NoError(t, err)
		_, err = p.Etcd().Put(t.Context(), "/registry/example.com/widgets/default/"+object.GetName(), string(value))
		require.NoError(t, err)
	}
	return connect(t, p.Config()), v.Definition.Resource()
}

// serveText answers each path with a fixed body, for answers that the embedded server does not give.
func serveText(t *testing.T, bodies map[string]string) *Client {
	t.Helper()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		body, ok := bodies[r.URL.Path]
		if !ok {
			w.WriteHeader(http.StatusServiceUnavailable)
		}
		fmt.Fprint(w, body)
	}))
	t.Cleanup(server.Close)
	return connect(t, &rest.Config{Host: server.URL})
}

func TestTable(t *testing.T) {
	const count = pageSize + 10
	client, widgets := serveWidgets(t, count)
	read := func(q Query) *Served {
		q.Resource = widgets
		q.Version = "v1"
		served, err := client.Table(t.Context(), q)
		require.NoError(t, err)
		return served
	}

	for limit, want := range map[int]int{0: count, 2: 2, pageSize + 5: pageSize + 5, count + 1: count} {
		served := read(Query{Include: metav1.IncludeNone, Limit: limit})
		assert.Equal(t, []model.Column{{Name: "Name", Type: "string"}, {Name: "Size", Type: "integer", Wide: true}}, served.Columns)
		require.Len(t, served.Rows, want)
		assert.Equal(t, []string{widget(want - 1).GetName(), fmt.Sprint(want - 1)}, served.Rows[want-1].Cells)
		assert.Empty(t, served.Rows[0].Object.Object)
	}
	assert.Contains(t, read(Query{Include: metav1.IncludeObject, Limit: 1}).Rows[0].Object.Object, "spec")
	assert.Empty(t, read(Query{Include: metav1.IncludeNone, Namespace: "other"}).Rows)
}

func TestOutlinesOfObjectsAndTablesAgree(t *testing.T) {
	client, widgets := serveWidgets(t, 2)
	request := Request{Resource: widgets, Version: "v1"}

	objects, err := client.OutlineObjects(t.Context(), request)
	require.NoError(t, err)
	assert.Equal(t, types.NamespacedName{Namespace: "default", Name: "w000"}, objects.First)
	require.NotEmpty(t, objects.Continue)
	table, err := client.OutlineTable(t.Context(), request)
	require.NoError(t, err)
	assert.Equal(t, Outline{Count: 1, Continue: objects.Continue, ResourceVersion: objects.ResourceVersion}, table)

	request.Continue = objects.Continue
	second, err := client.OutlineObjects(t.Context(), request)
	require.NoError(t, err)
	assert.Equal(t, "w001", second.First.Name)
	assert.Empty(t, second.Continue)
}

func TestUID(t *testing.T) {
	client, widgets := serveWidgets(t, 1)
	for number, want := range []types.UID{"uid-of-w000", ""} {
		uid, err := client.UID(t.Context(), widgets, widget(number))
		require.NoError(t, err)
		assert.Equal(t, want, uid)
	}
}

func TestProblemsInARefusal(t *testing.T) {
	causes := &metav1.StatusDetails{Causes: []metav1.StatusCause{{Field: "spec.size", Message: "too big"}, {Message: "not allowed"}}}
	for _, c := range []struct {
		status metav1.Status
		want   []crd.Problem
	}{
		{
			metav1.Status{Message: `strict decoding error: unknown field "spec.sise"`, Details: causes},
			[]crd.Problem{{Field: "spec.sise", Message: `unknown field "spec.sise"`, IsUnknownField: true}},
		},
		{
			metav1.Status{Message: "invalid", Details: causes},
			[]crd.Problem{{Message: "not allowed"}, {Field: "spec.size", Message: "spec.size: too big"}},
		},
		{metav1.Status{Message: "too large"}, []crd.Problem{{Message: "too large"}}},
	} {
		assert.Equal(t, c.want, problemsIn(c.status))
	}
}

func TestOddAnswersToATableRequest(t *testing.T) {
	client := serveText(t, map[string]string{
		"/api/v1/secrets":                  `{"kind": "SecretList", "items": []}`,
		"/api/v1/pods":                     `{"kind": "Table", "metadata": {"continue": "always the same"}}`,
		"/api/v1/componentstatuses/etcd-0": `{"kind": "Table", "rows": [{"cells": ["etcd-0", null]}]}`,
	})
	read := func(resource string) (*Served, error) {
		return client.Table(t.Context(), Query{Resource: model.Resource{GroupResource: schema.ParseGroupResource(resource)}, Version: "v1"})
	}

	_, err := read("secrets")
	require.ErrorIs(t, err, ErrNoTable)

	endless, err := read("pods")
	require.NoError(t, err)
	assert.Empty(t, endless.Rows)

	byName, err := read("componentstatuses")
	require.NoError(t, err)
	require.Len(t, byName.Rows, 1)
	assert.Equal(t, []string{"etcd-0", ""}, byName.Rows[0].Cells)
}

func TestDiscoverJoinsVersionsAndNamesWhatIsDown(t *testing.T) {
	const oven = `{"name": "ovens", "singularName": "oven", "kind": "Oven", "verbs": ["list"]}`
	client := serveText(t, map[string]string{
		"/api": `{"versions": []}`,
		"/apis": `{"groups": [{"name": "example.com", "versions": [{"groupVersion": "example.com/v1", "version": "v1"},
			{"groupVersion": "example.com/v2", "version": "v2"}, {"groupVersion": "example.com/v3", "version": "v3"}]}]}`,
		"/apis/example.com/v1": `{"groupVersion": "example.com/v1", "resources": [` + oven + `,
			{"name": "ovens/status", "verbs": ["list"]}, {"name": "reviews", "verbs": ["create"]}]}`,
		"/apis/example.com/v2": `{"groupVersion": "example.com/v2", "resources": [` + oven + `]}`,
	})

	resources, down, err := client.Discover(t.Context())

	require.NoError(t, err)
	assert.Equal(t, []model.Resource{{
		GroupResource: schema.ParseGroupResource("ovens.example.com"), Kind: "Oven",
		Versions: []string{"v1", "v2"}, Aliases: []string{"oven"}, ReadOnly: true,
	}}, resources)
	assert.Len(t, down, 1)
	assert.Contains(t, down, schema.GroupVersion{Group: "example.com", Version: "v3"})
}
