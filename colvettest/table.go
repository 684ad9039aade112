package colvettest

import (
	"errors"
	"fmt"
	"path"
	"reflect"
	"regexp"
	"strings"
)

// Table names a resource whose table comes from Go code.
type Table struct {
	// Resource is its served name, as in "lamps.example.com".
	Resource string
	// Convertor has the method ConvertToTable, as a rest.TableConvertor or a REST storage does. With apiserver-runtime,
	// where an object and a list convert themselves, it is the Object again.
	Convertor any
	// Object is a pointer to an empty object of the type that the convertor takes.
	Object any
	// List is a pointer to an empty list of them. It may be left out if the Convertor has NewList.
	List any
	// Options is &metav1.TableOptions{}. If it is left out, the convertor gets nil, and is never asked for NoHeaders.
	Options any
	// Samples are further objects of that type.
	Samples []any
	// Binary, Exceptions and FailOn are as in Options.
	Binary     string
	Exceptions []string
	FailOn     string
}

// CheckTable calls one table convertor as a server does, on made-up objects and on the samples, and fails t for each
// failing finding in the tables. It needs no server. CheckStorage does the same for all of a server's resources.
func CheckTable(t TB, table Table) {
	t.Helper()
	defeatCache()
	r, err := table.check(t, placeOfCall())
	if err != nil {
		t.Fatalf("colvet: %v", err)
		return
	}
	r.tell(t)
}

func (table Table) check(t TB, at place) (*report, error) {
	r, err := table.resource()
	if err != nil {
		return nil, err
	}
	return judgeConverted(t, []resource{r}, at, Options{Binary: table.Binary, Exceptions: table.Exceptions, FailOn: table.FailOn})
}

var versionName = regexp.MustCompile(`^v\d+((alpha|beta)\d+)?$`)

func (table Table) resource() (resource, error) {
	if table.Resource == "" || table.Resource != strings.ToLower(table.Resource) {
		return resource{}, fmt.Errorf("the Resource is %q; write plural.group in lower case", table.Resource)
	}
	convert, isConvertor := convertorOf(table.Convertor)
	if !isConvertor {
		return resource{}, fmt.Errorf("the Convertor, %T, has no method ConvertToTable; give a pointer if that has it", table.Convertor)
	}
	object := reflect.ValueOf(table.Object)
	if !isStructPointer(object) || !hasMethod(object, "DeepCopyObject") {
		return resource{}, fmt.Errorf("the Object, %T, is no runtime.Object; give a pointer such as &Lamp{}", table.Object)
	}
	listType, err := table.listType()
	if err != nil {
		return resource{}, err
	}
	samples, err := samplesOf(table.Samples)
	r := resource{convert: convert, objectType: object.Type().Elem(), listType: listType, samples: samples, options: table.Options}
	r.Resource = table.Resource
	if version := path.Base(r.objectType.PkgPath()); versionName.MatchString(version) {
		r.Version = version
	}
	return r, errors.Join(err, checkOptions(table.Options))
}

func (table Table) listType() (reflect.Type, error) {
	list := reflect.ValueOf(table.List)
	if table.List == nil {
		var err error
		if list, err = resultOf(reflect.ValueOf(table.Convertor), "NewList"); err != nil {
			return nil, fmt.Errorf("the List is missing, and %w; set it to a pointer such as &LampList{}", err)
		}
	}
	if !canHold(list, reflect.TypeOf(table.Object).Elem()) {
		return nil, fmt.Errorf("the List has no Items that can hold a %T; give a pointer such as &LampList{}", table.Object)
	}
	return list.Type().Elem(), nil
}
