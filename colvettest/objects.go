package colvettest

import (
	"encoding/json"
	"reflect"
	"strings"
	"time"
)

// object is a pointer to one or to a list, and what to call it in a finding.
type object struct {
	what     string
	value    reflect.Value
	isSample bool
}

const madeUpText = "sample"

// These bound the walk through a type that embeds a whole pod, or itself.
const (
	maxDepth   = 8
	maxObjects = 2000
)

// madeUp returns a filled object, one with only a name, and one for each optional part, present but empty.
func madeUp(t reflect.Type, isClusterScoped bool) []object {
	var all []object
	add := func(what, name string, build func(reflect.Value)) {
		o := newStruct(t)
		build(o.Elem())
		setMetadata(metadataOf(o), name, isClusterScoped)
		all = append(all, object{what: what, value: o})
	}
	add("an object with every field filled", "filled", func(v reflect.Value) { fill(v, nil) })
	add("an object with only a name", "bare", func(reflect.Value) {})
	for queue := stepsInto(t, route{}); len(queue) > 0 && len(all) < maxObjects; queue = queue[1:] {
		r := queue[0]
		if r.isOptional {
			add("an object with an empty "+r.name, "partial", r.make)
		}
		if len(r.steps) < maxDepth {
			queue = append(queue, stepsInto(r.end, r)...)
		}
	}
	return all
}

// setMetadata gives an object what every stored one has.
func setMetadata(metadata reflect.Value, name string, isClusterScoped bool) {
	setText(metadata, "SetName", name)
	if !isClusterScoped {
		setText(metadata, "SetNamespace", "default")
	}
	setText(metadata, "SetUID", "uid-of-"+name)
	setText(metadata, "SetResourceVersion", "5")
	setCreationTime(metadata, time.Now().Add(-2412*time.Hour))
}

// route leads from an object to one of its parts. A step is a field's index, or into for what a pointer, list or map holds.
type route struct {
	name       string
	steps      []int
	end        reflect.Type
	isOptional bool
}

const into = -1

func stepsInto(t reflect.Type, from route) []route {
	next := func(step int, name string, end reflect.Type) route {
		return route{name, append(from.steps[:len(from.steps):len(from.steps)], step), end, step == into}
	}
	var routes []route
	switch {
	case decodesItself(t):
	case t.Kind() == reflect.Pointer:
		routes = append(routes, next(into, from.name, t.Elem()))
	case t.Kind() == reflect.Slice || t.Kind() == reflect.Map:
		routes = append(routes, next(into, from.name+" item", t.Elem()))
	case t.Kind() == reflect.Struct:
		for i := 0; i < t.NumField(); i++ {
			if field := t.Field(i); isOwn(field) {
				routes = append(routes, next(i, strings.TrimPrefix(from.name+"."+field.Name, "."), field.Type))
			}
		}
	}
	return routes
}

func isOwn(field reflect.StructField) bool {
	return field.IsExported() && field.Name != "TypeMeta" && field.Name != "ObjectMeta"
}

// make gives the value what lies on the route, and nothing else.
func (r route) make(v reflect.Value) {
	if len(r.steps) == 0 {
		return
	}
	rest := route{steps: r.steps[1:]}
	if r.steps[0] != into {
		rest.make(v.Field(r.steps[0]))
		return
	}
	hold(v, func(item reflect.Value) {
		// JSON gives no nil item.
		if item.Kind() == reflect.Pointer {
			item.Set(reflect.New(item.Type().Elem()))
		}
		rest.make(item)
	})
}

// hold gives a pointer, list or map one item.
func hold(v reflect.Value, prepare func(item reflect.Value)) {
	item := reflect.New(v.Type().Elem())
	prepare(item.Elem())
	switch v.Kind() {
	case reflect.Pointer:
		v.Set(item.Convert(v.Type()))
	case reflect.Slice:
		v.Set(reflect.Append(reflect.Zero(v.Type()), item.Elem()))
	default:
		key := reflect.New(v.Type().Key()).Elem()
		fill(key, nil)
		v.Set(reflect.MakeMap(v.Type()))
		v.SetMapIndex(key, item.Elem())
	}
}

func decodesItself(t reflect.Type) bool {
	return reflect.PointerTo(t).Implements(reflect.TypeOf((*json.Unmarshaler)(nil)).Elem())
}

// selfDecoded suit, in this order, a time, a duration, a quantity and raw JSON.
var selfDecoded = []string{`"2024-01-15T09:30:00Z"`, `"2024-01-15T09:30:00.000000Z"`, `"1h"`, `3`, `{}`}

func fill(v reflect.Value, within []reflect.Type) {
	for _, outer := range within {
		if outer == v.Type() || len(within) > 2*maxDepth {
			return
		}
	}
	isRoot := len(within) == 0
	within = append(within, v.Type())
	switch kind := v.Kind(); {
	case decodesItself(v.Type()) && !isRoot:
		for _, text := range selfDecoded {
			if json.Unmarshal([]byte(text), v.Addr().Interface()) == nil {
				break
			}
		}
	case kind == reflect.Struct:
		for i := 0; i < v.NumField(); i++ {
			if isOwn(v.Type().Field(i)) {
				fill(v.Field(i), within)
			}
		}
	case kind == reflect.Pointer || kind == reflect.Slice || kind == reflect.Map:
		hold(v, func(item reflect.Value) { fill(item, within) })
	case kind == reflect.String:
		v.SetString(madeUpText)
	case kind == reflect.Bool:
		v.SetBool(true)
	case v.CanInt() || v.CanUint() || v.CanFloat():
		v.Set(reflect.ValueOf(3).Convert(v.Type()))
	}
}
