package colvettest

import "reflect"

// defaulter sets the defaults of one version, as a server does whenever it decodes an object. A convertor may rely on them.
type defaulter struct{ scheme, groupVersion reflect.Value }

// apply returns the object as it is if the scheme cannot convert it.
func (d defaulter) apply(object reflect.Value) (result reflect.Value) {
	result = object
	// A conversion that is written by hand may not expect a made-up object.
	defer func() { _ = recover() }()
	versioned, isConverted := d.call("ConvertToVersion", object, d.groupVersion)
	if !isConverted {
		return object
	}
	versioned = versioned.Elem()
	methodOf(d.scheme, "Default").Call([]reflect.Value{versioned})
	if versioned.Type() == object.Type() {
		return versioned
	}
	internal := reflect.New(object.Type().Elem())
	noContext := reflect.Zero(reflect.TypeOf((*any)(nil)).Elem())
	if _, isConverted := d.call("Convert", versioned, internal, noContext); isConverted {
		return internal
	}
	return object
}

// call returns the first result of a method of the scheme, and whether the last is no error.
func (d defaulter) call(method string, args ...reflect.Value) (reflect.Value, bool) {
	results := methodOf(d.scheme, method).Call(args)
	return results[0], results[len(results)-1].IsNil()
}
