package colvettest

import (
	"context"
	"encoding/json"
	"fmt"
	"path"
	"reflect"
	"runtime"
	"strings"
	"time"
)

// convertor is a ConvertToTable method. It is called by reflection, since this module cannot import Kubernetes.
type convertor func(ctx context.Context, input, options reflect.Value) (*table, error)

// table is what matters of a metav1.Table.
type table struct {
	columns                        []column
	rows                           []row
	continueToken, resourceVersion string
}

type column struct {
	Name, Type string
	Priority   int32
}

type row struct {
	// cells is the JSON that a client gets.
	cells     []json.RawMessage
	hasObject bool
}

// convertorOf takes a rest.TableConvertor, or an object that converts itself as apiserver-runtime's do.
func convertorOf(value any) (convertor, bool) {
	method := methodOf(reflect.ValueOf(value), "ConvertToTable")
	switch {
	case !method.IsValid() || method.Type().NumOut() != 2:
		return nil, false
	case method.Type().NumIn() == 2:
		return convertItself, true
	}
	convert := func(ctx context.Context, input, options reflect.Value) (*table, error) {
		return callMethod(method, options, reflect.ValueOf(ctx), input)
	}
	return convert, method.Type().NumIn() == 3
}

// convertItself does as apiserver-runtime does, which gives the default table to a list or an object with no such method.
func convertItself(ctx context.Context, input, options reflect.Value) (*table, error) {
	if method := methodOf(input, "ConvertToTable"); method.IsValid() && method.Type().NumIn() == 2 {
		return callMethod(method, options, reflect.ValueOf(ctx))
	}
	t := &table{
		columns:       []column{{Name: "Name", Type: "string"}, {Name: "Created At", Type: "date"}},
		continueToken: getText(input, "GetContinue"), resourceVersion: getText(input, "GetResourceVersion"),
	}
	for i := 0; i < countOf(input); i++ {
		t.rows = append(t.rows, row{cells: make([]json.RawMessage, len(t.columns)), hasObject: true})
	}
	return t, nil
}

// callMethod passes the options last, or nil if there are none.
func callMethod(method, options reflect.Value, first ...reflect.Value) (*table, error) {
	if !options.IsValid() {
		options = reflect.Zero(method.Type().In(len(first)))
	}
	results := method.Call(append(first, options))
	if err, failed := results[1].Interface().(error); failed {
		return nil, err
	}
	if results[0].IsNil() {
		return nil, fault{failsWithError, "it returns neither a table nor an error"}
	}
	return readTable(results[0])
}

func readTable(pointer reflect.Value) (*table, error) {
	t := &table{continueToken: getText(pointer, "GetContinue"), resourceVersion: getText(pointer, "GetResourceVersion")}
	columns := pointer.Elem().FieldByName("ColumnDefinitions")
	for i := 0; i < columns.Len(); i++ {
		field := columns.Index(i).FieldByName
		t.columns = append(t.columns, column{field("Name").String(), field("Type").String(), int32(field("Priority").Int())})
	}
	rows := pointer.Elem().FieldByName("Rows")
	for i := 0; i < rows.Len(); i++ {
		r := row{hasObject: hasMetadata(rows.Index(i).FieldByName("Object").FieldByName("Object").Elem())}
		for _, cell := range rows.Index(i).FieldByName("Cells").Interface().([]any) {
			encoded, err := json.Marshal(cell)
			if err != nil {
				return nil, fault{hasNoJSON, fmt.Sprintf("a cell of Go type %T cannot be sent: %v", cell, err)}
			}
			r.cells = append(r.cells, encoded)
		}
		t.rows = append(t.rows, r)
	}
	return t, nil
}

// hangLimit is far beyond what formatting a few cells takes on the busiest machine.
var hangLimit = 10 * time.Second

// guarded turns a panic and a hang into an error. A call that hangs is left running, since nothing can stop it.
func (convert convertor) guarded(input, options reflect.Value) (*table, error) {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	var t *table
	done := make(chan error, 1)
	go func() {
		var err error = fault{panics, "it ends its goroutine"}
		defer func() { done <- err }()
		defer func() {
			if cause := recover(); cause != nil {
				err = fault{panics, fmt.Sprintf("it panics%s: %v", placeOfPanic(), cause)}
			}
		}()
		t, err = convert(ctx, input, options)
	}()
	limit := time.NewTimer(hangLimit)
	defer limit.Stop()
	select {
	case err := <-done:
		return t, err
	case <-limit.C:
		return nil, fault{hangs, "it has not returned after " + hangLimit.String()}
	}
}

// placeOfPanic is called while a panic unwinds. It names the folder, since a server's convertors often share a file name.
func placeOfPanic() string {
	callers := make([]uintptr, 32)
	frames := runtime.CallersFrames(callers[:runtime.Callers(3, callers)])
	for more := true; more; {
		var frame runtime.Frame
		if frame, more = frames.Next(); !strings.HasPrefix(frame.Function, "runtime.") && !strings.HasPrefix(frame.Function, "internal/") {
			return fmt.Sprintf(" at %s:%d", path.Join(path.Base(path.Dir(frame.File)), path.Base(frame.File)), frame.Line)
		}
	}
	return ""
}
