package colvettest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"path"
	"path/filepath"
	"reflect"
	"regexp"
	"runtime"
	"strings"
)

// Table names a resource whose table comes from Go code.
type Table struct {
	// Resource is its served name, as in "lamps.example.com".
	Resource string
	// Convertor has the method ConvertToTable, as a rest.TableConvertor or a REST storage does.
	Convertor any
	// Object is a pointer to an empty object of the type that the convertor takes.
	Object any
	// Samples are further objects of that type.
	Samples []any
	// Binary, Exceptions and FailOn are as in Options.
	Binary     string
	Exceptions []string
	FailOn     string
}

// CheckTable calls a table convertor on made-up objects and on the samples, and fails t for each failing finding in the
// tables. It needs no server.
func CheckTable(t TB, table Table) {
	t.Helper()
	defeatCache()
	_, file, line, _ := runtime.Caller(1)
	r, err := table.check(t, filepath.Base(file), line)
	if err != nil {
		t.Fatalf("colvet: %v", err)
		return
	}
	r.tell(t)
}

// converted is what the binary reads.
type converted struct {
	Resource, Version, File string
	Line                    int
	Conversions             []conversion
}

var versionName = regexp.MustCompile(`^v\d+((alpha|beta)\d+)?$`)

func (table Table) check(t TB, file string, line int) (*report, error) {
	convert, objectType, err := table.validate()
	if err != nil {
		return nil, err
	}
	binary, err := findBinary(table.Binary)
	if err != nil {
		return nil, err
	}
	all := converted{Resource: table.Resource, File: file, Line: line}
	if version := path.Base(objectType.PkgPath()); versionName.MatchString(version) {
		all.Version = version
	}
	for i, sample := range table.Samples {
		c := convert.on(object{fmt.Sprintf("Samples[%d]", i), reflect.ValueOf(sample)})
		c.IsSample = true
		all.Conversions = append(all.Conversions, c)
	}
	for _, o := range madeUp(objectType) {
		all.Conversions = append(all.Conversions, convert.on(o))
	}
	input, err := json.Marshal(all)
	if err != nil {
		return nil, err
	}
	opts := Options{Exceptions: table.Exceptions, FailOn: table.FailOn, Args: []string{"--converted"}}
	return judge(binary, opts.timeout(t), bytes.NewReader(input), opts.args(opts.timeout(t)))
}

func (table Table) validate() (convertor, reflect.Type, error) {
	var method reflect.Value
	if table.Convertor != nil {
		method = reflect.ValueOf(table.Convertor).MethodByName("ConvertToTable")
	}
	pointer := reflect.TypeOf(table.Object)
	switch {
	case table.Resource == "" || table.Resource != strings.ToLower(table.Resource):
		return convertor{}, nil, fmt.Errorf("the Resource is %q; write plural.group in lower case", table.Resource)
	case !method.IsValid() || method.Type().NumIn() != 3 || method.Type().NumOut() != 2:
		return convertor{}, nil, fmt.Errorf(
			"the Convertor, %T, has no method ConvertToTable(ctx, object, options); give a pointer if that has it",
			table.Convertor,
		)
	case pointer == nil || pointer.Kind() != reflect.Pointer || pointer.Elem().Kind() != reflect.Struct || !pointer.AssignableTo(method.Type().In(1)):
		return convertor{}, nil, fmt.Errorf("the Object, %T, is no runtime.Object; give a pointer such as &Lamp{}", table.Object)
	}
	for i, sample := range table.Samples {
		if sample == nil || !reflect.TypeOf(sample).AssignableTo(method.Type().In(1)) {
			return convertor{}, nil, fmt.Errorf("the type of Samples[%d] is %T; give a %s", i, sample, pointer)
		}
	}
	return convertor{method}, pointer.Elem(), nil
}
