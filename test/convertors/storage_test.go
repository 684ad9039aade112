package convertors

import (
	"context"
	"os"
	"path/filepath"
	"testing"

	"github.com/colvet/colvet/colvettest"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apiserver/pkg/registry/generic/registry"
	"k8s.io/apiserver/pkg/registry/rest"
	"k8s.io/apiserver/pkg/server"
)

// These show only some of a store's methods.
type (
	notListed  struct{ rest.Storage }
	onlyListed struct {
		rest.Storage
		rest.Lister
	}
	requests struct {
		rest.Lister
		rest.Creater //nolint:misspell // Kubernetes' name
	}
)

func (requests) Destroy() {}

var (
	studio    = apiOf("studio")
	byDefault = rest.NewDefaultTableConvertor(schema.GroupResource{})
)

func storeWith(t *testing.T, convertor rest.TableConvertor) *registry.Store {
	t.Helper()
	return newStore(t, newScheme(t, studio), resourceOf("studio"), &Widget{}, &WidgetList{}, convertor, noEtcd)
}

func checkStorage(s colvettest.Storage) *recorder {
	var r recorder
	colvettest.CheckStorage(&r, s)
	return &r
}

func TestWhatIsJudged(t *testing.T) {
	t.Parallel()
	plain, forLists := storeWith(t, byDefault), storeWith(t, convertorFunc(onlyForLists))
	group := newGroup(t, "", "studio", phases)
	group.PrioritizedVersions = append(group.PrioritizedVersions, schema.GroupVersion{Group: studio.Group, Version: "v2"})
	group.VersionedResourcesStorageMap = map[string]map[string]rest.Storage{
		"v1": {
			"widgets": storeWith(t, phases), "widgets/status": plain,
			"reviews": notListed{plain}, "tokens": requests{plain, plain}, "totals": onlyListed{forLists, forLists},
			"anything": newStore(t, group.Scheme, studio.WithResource("anything").GroupResource(),
				&unstructured.Unstructured{}, &unstructured.UnstructuredList{}, convertorFunc(namespaces), noEtcd),
		},
		"v2":           {"widgets": plain},
		"notinstalled": {"widgets": plain},
	}
	r := checkStorage(colvettest.Storage{Groups: []any{group}, FailOn: "warning"})

	require.Len(t, r.about("studio"), 1, r.failures)
	assert.Regexp(t, `^storage_test.go:\d+: error: widgets.studio.example.com/v2: .*\(default-columns\)`, r.failures)
	assert.NotRegexp(t, "status|reviews|tokens|totals|anything|notinstalled", r.failures)
	assert.Contains(t, r.logs, "skipped: tokens.studio.example.com/v1: it takes requests")
}

func TestSamplesAndExceptions(t *testing.T) {
	t.Parallel()
	cracked := &Widget{ObjectMeta: metav1.ObjectMeta{Name: "cracked"}}
	group := newGroup(t, "", "studio", column("string", func(w *Widget) any {
		if w.Name == cracked.Name {
			panic("cracked")
		}
		return w.Status.Phase
	}))
	file := filepath.Join(t.TempDir(), "widgets.yaml")
	require.NoError(t, os.WriteFile(file, []byte("resource: widgets.studio.example.com\nexceptions: [{rule: broken-table, reason: Known.}]\n"), 0o600))
	groups, samples, exceptions := []any{*group}, []any{cracked}, []string{file}

	assert.Empty(t, checkStorage(colvettest.Storage{Groups: groups}).failures)
	assert.Contains(t, checkStorage(colvettest.Storage{Groups: groups, Samples: samples}).failures, "Samples[0]: it panics")
	assert.Empty(t, checkStorage(colvettest.Storage{Groups: groups, Samples: samples, Exceptions: exceptions}).failures)
}

func TestWhatCannotBeChecked(t *testing.T) {
	t.Parallel()
	groups := []any{newGroup(t, "", "studio", convertorFunc(withAssertedOptions))}
	halfBuilt := newGroup(t, "", "studio", phases)
	halfBuilt.VersionedResourcesStorageMap["v1"]["widgets"] = &registry.Store{}
	for want, storage := range map[string]colvettest.Storage{
		"no resource in the Groups can be listed":        {},
		"Groups[0]: it is no *server.APIGroupInfo":       {Groups: []any{(*server.APIGroupInfo)(nil)}},
		"Groups[1]: it has no PrioritizedVersions":       {Groups: append(groups, &server.APIGroupInfo{})},
		"widgets.studio.example.com/v1: the method New ": {Groups: []any{halfBuilt}},
		"give &metav1.TableOptions{}":                    {Groups: groups, Options: metav1.TableOptions{}},
		"which no listable storage has":                  {Groups: groups, Samples: []any{&widgetV1{}}},
		"fix: set Options: &metav1.TableOptions{}":       {Groups: groups},
	} {
		assert.Contains(t, checkStorage(storage).failures, want)
	}
}

// plainList has no table of its own, which apiserver-runtime takes for the default one.
type plainList WidgetList

func (l *plainList) DeepCopyObject() runtime.Object { return new(*l) }

func TestCheckTable(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		table colvettest.Table
		want  string
	}{
		"a store has the list":        {colvettest.Table{Convertor: storeWith(t, phases)}, "^$"},
		"a bare convertor needs it":   {colvettest.Table{Convertor: phases}, "the List is missing"},
		"it must hold the object":     {colvettest.Table{Convertor: phases, List: &metav1.List{}}, "no Items that can hold"},
		"objects convert themselves":  {colvettest.Table{Convertor: &Widget{}, List: &WidgetList{}}, "^$"},
		"a list that does not":        {colvettest.Table{Convertor: &Widget{}, List: &plainList{}}, `\(default-columns\)`},
		"a cell of the wrong type":    {colvettest.Table{Convertor: storeWith(t, column("integer", readinessOrNo))}, `\(mistyped-cell\)`},
		"a blank that samples show":   {colvettest.Table{Convertor: storeWith(t, column("string", readiness)), Samples: []any{&Widget{}}}, `\(empty-column\)`},
		"a page that loses its token": {colvettest.Table{Convertor: storeWith(t, shapes["nocontinue"].convertor)}, "continue token"},
	} {
		t.Run(name, func(t *testing.T) {
			var r recorder
			c.table.Resource, c.table.Object, c.table.FailOn = "widgets.studio.example.com", &Widget{}, "warning"
			colvettest.CheckTable(&r, c.table)
			assert.Regexp(t, c.want, r.failures)
		})
	}
}

// wrapped adds methods to another module's type.
type (
	wrapped     struct{ *Widget }
	wrappedList struct {
		metav1.TypeMeta
		metav1.ListMeta
		Items []wrapped
	}
)

func (l *wrappedList) DeepCopyObject() runtime.Object { return new(*l) }

func TestTypeThatEmbedsAPointer(t *testing.T) {
	t.Parallel()
	var r recorder
	colvettest.CheckTable(&r, colvettest.Table{
		Resource: "widgets.studio.example.com", Convertor: convertorFunc(namespaces), Object: &wrapped{}, List: &wrappedList{},
	})
	assert.Empty(t, r.failures)
}

func readinessOrNo(*Widget) any { return "no" }

// namespaces takes objects of any type.
func namespaces(ctx context.Context, object, options runtime.Object) (*metav1.Table, error) {
	t, err := byDefault.ConvertToTable(ctx, object, options)
	if err != nil {
		return nil, err
	}
	if t.ColumnDefinitions != nil {
		t.ColumnDefinitions = append(t.ColumnDefinitions, metav1.TableColumnDefinition{Name: "Lives In", Type: "string"})
	}
	for i, row := range t.Rows {
		t.Rows[i].Cells = append(row.Cells, row.Object.Object.(metav1.Object).GetNamespace())
	}
	return t, nil
}
