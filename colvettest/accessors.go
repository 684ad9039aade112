package colvettest

import (
	"encoding/json"
	"fmt"
	"reflect"
	"time"
)

// These do by reflection what k8s.io/apimachinery/pkg/api/meta does.

// methodOf returns the zero Value if there is no such method, or nothing to call it on.
func methodOf(v reflect.Value, name string) reflect.Value {
	isNilPointer := v.Kind() == reflect.Pointer && v.IsNil()
	if !v.IsValid() || isNilPointer {
		return reflect.Value{}
	}
	return v.MethodByName(name)
}

func hasMethod(v reflect.Value, name string) bool { return methodOf(v, name).IsValid() }

func getText(v reflect.Value, getter string) string {
	if method := methodOf(v, getter); method.IsValid() {
		return method.Call(nil)[0].String()
	}
	return ""
}

func setText(v reflect.Value, setter, text string) {
	if method := methodOf(v, setter); method.IsValid() {
		method.Call([]reflect.Value{reflect.ValueOf(text).Convert(method.Type().In(0))})
	}
}

// hasMetadata holds for an object whose name a server can read.
func hasMetadata(object reflect.Value) bool {
	return hasMethod(object, "GetName") || hasMethod(object, "GetObjectMeta")
}

// newStruct returns a pointer to an empty one, whose embedded pointers are set so that their methods can be called.
func newStruct(t reflect.Type) reflect.Value {
	pointer := reflect.New(t)
	for i := 0; i < t.NumField(); i++ {
		if field := t.Field(i); field.Anonymous && field.IsExported() && field.Type.Kind() == reflect.Pointer {
			pointer.Elem().Field(i).Set(reflect.New(field.Type.Elem()))
		}
	}
	return pointer
}

// metadataOf returns what has the object's getters and setters.
func metadataOf(object reflect.Value) reflect.Value {
	if field := object.Elem().FieldByName("ObjectMeta"); field.Kind() == reflect.Struct {
		return field.Addr()
	}
	return object
}

func setCreationTime(metadata reflect.Value, at time.Time) {
	if method := methodOf(metadata, "SetCreationTimestamp"); method.IsValid() {
		stamp := reflect.New(method.Type().In(0))
		_ = json.Unmarshal([]byte(`"`+at.UTC().Format(time.RFC3339)+`"`), stamp.Interface())
		method.Call([]reflect.Value{stamp.Elem()})
	}
}

// itemsOf returns the zero Value unless the pointer is to a list.
func itemsOf(list reflect.Value) reflect.Value {
	if items := list.Elem().FieldByName("Items"); items.Kind() == reflect.Slice && !hasMethod(list, "GetName") {
		return items
	}
	return reflect.Value{}
}

// countOf returns how many objects a list or an object is.
func countOf(input reflect.Value) int {
	if items := itemsOf(input); items.IsValid() {
		return items.Len()
	}
	return 1
}

// appendItem reports whether the list can hold the object.
func appendItem(list, object reflect.Value) bool {
	items := itemsOf(list)
	if !items.IsValid() {
		return false
	}
	for _, item := range []reflect.Value{object.Elem(), object} {
		if item.Type().AssignableTo(items.Type().Elem()) {
			items.Set(reflect.Append(items, item))
			return true
		}
	}
	return false
}

func isStructPointer(v reflect.Value) bool {
	return v.Kind() == reflect.Pointer && v.Elem().Kind() == reflect.Struct
}

func canHold(list reflect.Value, objectType reflect.Type) bool {
	return isStructPointer(list) && appendItem(newStruct(list.Type().Elem()), newStruct(objectType))
}

// resultOf calls a method of the user's that takes nothing, such as NewList. An interface is unwrapped.
func resultOf(v reflect.Value, name string) (result reflect.Value, err error) {
	method := methodOf(v, name)
	if !method.IsValid() {
		return result, fmt.Errorf("%s has no method %s", v.Type(), name)
	}
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the method %s of %s panics%s: %v", name, v.Type(), placeOfPanic(), cause)
		}
	}()
	return reflect.ValueOf(method.Call(nil)[0].Interface()), nil
}
