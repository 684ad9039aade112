package convertors

import (
	"context"
	"fmt"
	"maps"
	"math"
	"slices"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/api/meta/table"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apiserver/pkg/registry/rest"
)

// shape is a convertor as public servers write them. fault is part of colvettest's finding, or "" for a sound one.
type shape struct {
	convertor rest.TableConvertor
	fault     string
}

var shapes = map[string]shape{
	"advised":         {convertor{}, ""},
	"namedstrings":    {column("string", func(w *Widget) any { return w.Status.Phase }), ""},
	"defaultedints":   {column("integer", func(w *Widget) any { return *w.Spec.Replicas }), ""},
	"pointers":        {column("string", func(w *Widget) any { return w.Spec.Owner }), ""},
	"timestamps":      {column("date", func(w *Widget) any { return w.CreationTimestamp }), ""},
	"textdates":       {column("date", func(w *Widget) any { return w.Spec.Expires }), ""},
	"conditions":      {column("string", readiness), ""},
	"typeswitches":    {convertorFunc(byTypeSwitch), ""},
	"dynamiccolumns":  {convertorFunc(withColumnsOfFirstItem), ""},
	"assertedoptions": {convertorFunc(withAssertedOptions), ""},
	"earlyreturns":    {convertorFunc(withEarlyReturn), ""},
	"selfconverting":  {convertorFunc(byTheObjectItself), ""},

	"nolistmeta":    {changed(func(t *metav1.Table) { t.ListMeta = metav1.ListMeta{} }), "continue token"},
	"nocontinue":    {changed(func(t *metav1.Table) { t.Continue = "" }), "a page of a longer list: the table lacks the list's continue token"},
	"noversion":     {changed(func(t *metav1.Table) { t.ResourceVersion = "" }), "the table lacks the list's resource version"},
	"noheaders":     {changed(func(t *metav1.Table) { t.ColumnDefinitions = nil }), "the table has no columns"},
	"firstitems":    {changed(func(t *metav1.Table) { t.Rows = t.Rows[:min(len(t.Rows), 1)] }), "a list: it gives 1 of 3 rows"},
	"noobjects":     {eachRow(func(r *metav1.TableRow, _ runtime.Object) { r.Object.Object = nil }), "a row's Object"},
	"rawobjects":    {eachRow(func(r *metav1.TableRow, _ runtime.Object) { r.Object = runtime.RawExtension{Raw: []byte("{}")} }), "a row's Object"},
	"listobjects":   {eachRow(func(r *metav1.TableRow, given runtime.Object) { r.Object.Object = given }), "a list: a row's Object"},
	"shortrows":     {eachRow(func(r *metav1.TableRow, _ runtime.Object) { r.Cells = r.Cells[:2] }), "2 cells for 3 columns"},
	"nilowners":     {column("string", func(w *Widget) any { return *w.Spec.Owner }), "with only a name: it panics at convertors/shapes_test.go"},
	"ratios":        {column("number", ratio), "float64 cannot be sent"},
	"onlyobjects":   {convertorFunc(onlyForObjects), "a list: it panics"},
	"onlylists":     {convertorFunc(onlyForLists), "unexpected *convertors.Widget"},
	"ignoredobject": {convertorFunc(withNoCaseForObject), "it gives 0 of 1 rows"},
	"watchpanics":   {convertorFunc(indexingHeaders), "with NoHeaders: it panics"},
	"waiting":       {convertorFunc(waiting), "it has not returned"},
}

func convertorsOf(names []string) map[string]rest.TableConvertor {
	convertors := map[string]rest.TableConvertor{}
	for _, name := range names {
		convertors[name] = shapes[name].convertor
	}
	return convertors
}

type convertorFunc func(ctx context.Context, object, options runtime.Object) (*metav1.Table, error)

func (f convertorFunc) ConvertToTable(ctx context.Context, object, options runtime.Object) (*metav1.Table, error) {
	return f(ctx, object, options)
}

func headers(cellType string) []metav1.TableColumnDefinition {
	return []metav1.TableColumnDefinition{{Name: "Name", Type: "string", Format: "name"}, {Name: "Value", Type: cellType}, {Name: "Age", Type: "date"}}
}

func listMetaOf(object runtime.Object) metav1.ListMeta {
	if list, ok := object.(*WidgetList); ok {
		return list.ListMeta
	}
	return metav1.ListMeta{}
}

// column is the shape with a function for the cells, and the rest shared.
func column(cellType string, cell func(*Widget) any) convertorFunc {
	return func(_ context.Context, object, options runtime.Object) (*metav1.Table, error) {
		rows, err := table.MetaToTableRow(object, func(o runtime.Object, _ metav1.Object, name, age string) ([]any, error) {
			return []any{name, cell(o.(*Widget)), age}, nil
		})
		t := &metav1.Table{ListMeta: listMetaOf(object), Rows: rows}
		if o, ok := options.(*metav1.TableOptions); !ok || !o.NoHeaders {
			t.ColumnDefinitions = headers(cellType)
		}
		return t, err
	}
}

var phases = column("string", func(w *Widget) any { return string(w.Status.Phase) })

func readiness(w *Widget) any {
	if ready := meta.FindStatusCondition(w.Status.Conditions, "Ready"); ready != nil {
		return ready.Status
	}
	return ""
}

func ratio(w *Widget) any {
	if len(w.Spec.Usage) == 0 {
		return math.NaN()
	}
	return 1 / float64(len(w.Spec.Usage))
}

func rowOf(w *Widget) metav1.TableRow {
	cells := []any{w.Name, w.Status.Phase, table.ConvertToHumanReadableDateType(w.CreationTimestamp)}
	return metav1.TableRow{Cells: cells, Object: runtime.RawExtension{Object: w}}
}

func byTypeSwitch(ctx context.Context, object, options runtime.Object) (*metav1.Table, error) {
	t, err := withNoCaseForObject(ctx, object, options)
	if one, ok := object.(*Widget); ok {
		t.Rows = append(t.Rows, rowOf(one))
	}
	return t, err
}

func withNoCaseForObject(_ context.Context, object, _ runtime.Object) (*metav1.Table, error) {
	t := &metav1.Table{ColumnDefinitions: headers("string")}
	if list, ok := object.(*WidgetList); ok {
		t.ListMeta = list.ListMeta
		for i := range list.Items {
			t.Rows = append(t.Rows, rowOf(&list.Items[i]))
		}
	}
	return t, nil
}

// withColumnsOfFirstItem has a column for each key of a map, as servers of metrics do.
func withColumnsOfFirstItem(ctx context.Context, object, options runtime.Object) (*metav1.Table, error) {
	t, err := byTypeSwitch(ctx, object, options)
	items := itemsOf(object)
	if len(items) == 0 {
		return t, err
	}
	for _, key := range slices.Sorted(maps.Keys(items[0].Spec.Usage)) {
		t.ColumnDefinitions = append(t.ColumnDefinitions, metav1.TableColumnDefinition{Name: key, Type: "integer"})
		for i, w := range items {
			t.Rows[i].Cells = append(t.Rows[i].Cells, w.Spec.Usage[key])
		}
	}
	return t, err
}

func withAssertedOptions(ctx context.Context, object, options runtime.Object) (*metav1.Table, error) {
	t, err := byTypeSwitch(ctx, object, options)
	if options.(*metav1.TableOptions).NoHeaders {
		t.ColumnDefinitions = nil
	}
	return t, err
}

func withEarlyReturn(ctx context.Context, object, options runtime.Object) (*metav1.Table, error) {
	if len(itemsOf(object)) == 0 {
		return &metav1.Table{}, nil
	}
	return phases(ctx, object, options)
}

type selfConverting interface {
	ConvertToTable(ctx context.Context, options runtime.Object) (*metav1.Table, error)
}

// byTheObjectItself is the strategy of apiserver-runtime.
func byTheObjectItself(ctx context.Context, object, options runtime.Object) (*metav1.Table, error) {
	return object.(selfConverting).ConvertToTable(ctx, options)
}

func (w *Widget) ConvertToTable(ctx context.Context, options runtime.Object) (*metav1.Table, error) {
	return phases(ctx, w, options)
}

func (l *WidgetList) ConvertToTable(ctx context.Context, options runtime.Object) (*metav1.Table, error) {
	return phases(ctx, l, options)
}

// changed is a sound convertor with one slip.
func changed(slip func(*metav1.Table)) convertorFunc {
	return func(ctx context.Context, object, options runtime.Object) (*metav1.Table, error) {
		t, err := phases(ctx, object, options)
		slip(t)
		return t, err
	}
}

func eachRow(slip func(r *metav1.TableRow, given runtime.Object)) convertorFunc {
	return func(ctx context.Context, object, options runtime.Object) (*metav1.Table, error) {
		t, err := phases(ctx, object, options)
		for i := range t.Rows {
			slip(&t.Rows[i], object)
		}
		return t, err
	}
}

func onlyForObjects(ctx context.Context, object, options runtime.Object) (*metav1.Table, error) {
	return phases(ctx, object.(*Widget), options)
}

func onlyForLists(ctx context.Context, object, options runtime.Object) (*metav1.Table, error) {
	if !meta.IsListType(object) {
		return nil, fmt.Errorf("unexpected %T", object)
	}
	return phases(ctx, object, options)
}

// indexingHeaders adjusts a header that a watch's later events do not have.
func indexingHeaders(ctx context.Context, object, options runtime.Object) (*metav1.Table, error) {
	t, err := phases(ctx, object, options)
	t.ColumnDefinitions[1].Name = "Phase"
	return t, err
}

func waiting(ctx context.Context, _, _ runtime.Object) (*metav1.Table, error) {
	<-ctx.Done()
	return nil, ctx.Err()
}
