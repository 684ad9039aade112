package colvettest

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
)

// resource is one version of a resource whose table a convertor makes.
type resource struct {
	subject
	convert convertor
	// objectType and listType are structs.
	objectType, listType reflect.Type
	isClusterScoped      bool
	// isOnlyListed is set where no request gives one object, so that a server never converts one alone.
	isOnlyListed bool
	samples      []object
	options      any
	// setDefaults returns an object as a server would read it from its storage. It may be nil.
	setDefaults func(object reflect.Value) reflect.Value
}

// conversion is one table that the convertor gave, or one fault of a call.
type conversion struct {
	// Object says what the call was given.
	Object           string
	Failure          string `json:",omitempty"`
	Cause            cause  `json:",omitempty"`
	IsSample, IsList bool
	Columns          []column
	Rows             [][]json.RawMessage
}

// trial is the calls that are made for one resource.
type trial struct {
	resource
	conversions []conversion
	// sent holds the tables in conversions, most of which a large type would repeat hundreds of times.
	sent            map[string]bool
	hasRows, isHung bool
}

// listed is how many objects a list holds, which is enough for a first, a middle and a last.
const listed = 3

// try calls the convertor in each way that a server does.
func (r resource) try() []conversion {
	t := &trial{resource: r, sent: map[string]bool{}}
	all := r.objects()
	// The lists hold objects that convert, so that a fault of lists shows beside one of an object.
	var sound []object
	for _, o := range all {
		if t.call(r.alone(o), true) && len(sound) < listed && o.value.Type().Elem() == r.objectType {
			sound = append(sound, o)
		}
	}
	if len(sound) > 0 {
		t.callWithoutHeaders(r.alone(sound[0]))
		t.tryLists(sound)
	} else {
		firstMadeUp := all[len(r.samples)]
		t.tryLists([]object{firstMadeUp})
	}
	if !t.hasRows && r.options == nil {
		t.blameMissingOptions()
	}
	return t.conversions
}

func (t *trial) tryLists(items []object) {
	page := t.list("a page of a longer list", items)
	setText(page.value, "SetContinue", "next-page")
	for _, list := range []object{t.list("a list", items), t.list("an empty list", nil), page} {
		if t.call(list, true) {
			t.callWithoutHeaders(list)
		}
	}
}

// objects returns the samples, and then those that are made up.
func (r resource) objects() []object {
	all := append([]object{}, r.samples...)
	for _, o := range madeUp(r.objectType, r.isClusterScoped) {
		if r.setDefaults != nil {
			o.value = r.setDefaults(o.value)
		}
		all = append(all, o)
	}
	return all
}

// alone returns what a server converts to show just that object.
func (r resource) alone(o object) object {
	if !r.isOnlyListed || itemsOf(o.value).IsValid() {
		return o
	}
	list := r.list("a list of "+o.what, []object{o})
	list.isSample = o.isSample
	// tryLists finds a lost resource version. Here it would make every object look faulty.
	setText(list.value, "SetResourceVersion", "")
	return list
}

func (r resource) list(what string, items []object) object {
	list := object{what: what, value: newStruct(r.listType)}
	setText(list.value, "SetResourceVersion", "7")
	for _, item := range items {
		appendItem(list.value, item.value)
	}
	return list
}

// callWithoutHeaders asks as a watch does after its first event.
func (t *trial) callWithoutHeaders(o object) {
	if t.options != nil {
		o.what += ", with NoHeaders"
		t.call(o, false)
	}
}

// call reports whether the convertor gave a table with nothing wrong.
func (t *trial) call(o object, hasHeaders bool) bool {
	if t.isHung {
		return false
	}
	owed := promiseOf(o.value, hasHeaders)
	table, err := t.convert.guarded(o.value, t.newOptions(hasHeaders))
	if err != nil {
		f := fault{failsWithError, err.Error()}
		errors.As(err, &f)
		t.isHung = f.cause == hangs
		t.fail(o, f)
		return false
	}
	t.hasRows = t.hasRows || len(table.rows) > 0
	faults := owed.brokenBy(table)
	for _, f := range faults {
		t.fail(o, f)
	}
	if hasHeaders && table.misfits() == nil {
		t.keep(o, table)
	}
	return len(faults) == 0
}

func (t *trial) fail(o object, f fault) {
	t.conversions = append(t.conversions, conversion{Object: o.what, Failure: f.text, Cause: f.cause})
}

func (t *trial) keep(o object, table *table) {
	c := conversion{Object: o.what, IsSample: o.isSample, IsList: itemsOf(o.value).IsValid(), Columns: table.columns}
	for _, r := range table.rows {
		for i, cell := range r.cells {
			// A made-up text stands for any, so it does not show that a real one is no date.
			if table.columns[i].Type == "date" && string(cell) == `"`+madeUpText+`"` {
				r.cells[i] = nil
			}
		}
		c.Rows = append(c.Rows, r.cells)
	}
	if key := fmt.Sprintf("%t %v %s", c.IsList, c.Columns, c.Rows); !t.sent[key] {
		t.sent[key] = true
		t.conversions = append(t.conversions, c)
	}
}

// newOptions returns a copy for one call, or the zero Value if the test gave none.
func (r resource) newOptions(hasHeaders bool) reflect.Value {
	if r.options == nil {
		return reflect.Value{}
	}
	given := reflect.ValueOf(r.options).Elem()
	options := reflect.New(given.Type())
	options.Elem().Set(given)
	options.Elem().FieldByName("NoHeaders").SetBool(!hasHeaders)
	return options
}

func (t *trial) blameMissingOptions() {
	for i, c := range t.conversions {
		if c.Cause == panics {
			t.conversions[i].Cause = needsOptions
		}
	}
}
