package colvettest

import (
	"context"
	"encoding/json"
	"fmt"
	"path/filepath"
	"reflect"
	"runtime"
	"strings"
)

// convertor is a ConvertToTable method. It is called by reflection, since this module cannot import Kubernetes.
type convertor struct{ method reflect.Value }

// conversion is the table of one object, or why there is none.
type conversion struct {
	Object, Failure string
	IsSample        bool
	Columns         any
	Rows            [][]any
	// NoJSON holds, by column, the Go type of a cell that is no JSON value.
	NoJSON map[int]string
}

func (c convertor) on(o object) (result conversion) {
	result = conversion{Object: o.what, NoJSON: map[int]string{}}
	defer func() {
		if cause := recover(); cause != nil {
			result.Failure = fmt.Sprintf("it panics%s: %v", placeOfPanic(), cause)
		}
	}()
	out := c.method.Call([]reflect.Value{reflect.ValueOf(context.Background()), o.value, reflect.Zero(c.method.Type().In(2))})
	if !out[1].IsNil() {
		result.Failure = fmt.Sprint(out[1].Interface())
		return result
	} else if out[0].IsNil() {
		result.Failure = "it returns neither a table nor an error"
		return result
	}
	result.Columns = out[0].Elem().FieldByName("ColumnDefinitions").Interface()
	rows := out[0].Elem().FieldByName("Rows")
	for i := 0; i < rows.Len(); i++ {
		var cells []any
		for column, cell := range rows.Index(i).FieldByName("Cells").Interface().([]any) {
			if !isJSON(cell) {
				result.NoJSON[column] = fmt.Sprintf("%T", cell)
			}
			if _, err := json.Marshal(cell); err != nil {
				cell, result.NoJSON[column] = fmt.Sprint(cell), fmt.Sprintf("%T", cell)
			}
			cells = append(cells, cell)
		}
		result.Rows = append(result.Rows, cells)
	}
	return result
}

// isJSON holds for the values that a table's DeepCopy takes.
func isJSON(cell any) bool {
	all := true
	switch v := cell.(type) {
	case nil, string, int64, float64, bool, json.Number:
	case []any:
		for _, item := range v {
			all = all && isJSON(item)
		}
	case map[string]any:
		for _, item := range v {
			all = all && isJSON(item)
		}
	default:
		return false
	}
	return all
}

// placeOfPanic is called while a panic unwinds.
func placeOfPanic() string {
	callers := make([]uintptr, 32)
	frames := runtime.CallersFrames(callers[:runtime.Callers(3, callers)])
	for more := true; more; {
		var frame runtime.Frame
		if frame, more = frames.Next(); !strings.HasPrefix(frame.Function, "runtime.") && !strings.HasPrefix(frame.Function, "internal/") {
			return fmt.Sprintf(" at %s:%d", filepath.Base(frame.File), frame.Line)
		}
	}
	return ""
}
