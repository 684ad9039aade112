package libtypes

import (
	"go/token"
	"go/types"
	"reflect"
	"slices"
	"strings"
)

var anyType = types.Universe.Lookup("any").Type()

// convert returns the checker's form of a type.
func (s *Set) convert(t reflect.Type) types.Type {
	switch {
	case t.Name() == "":
		return s.underlying(t)
	case isGeneric(t):
		return types.Typ[types.Invalid]
	case t.PkgPath() == "":
		return types.Universe.Lookup(t.Name()).Type()
	}
	if known := s.Package(t.PkgPath()).Scope().Lookup(t.Name()); known != nil {
		return known.Type()
	}
	named := s.newNamed(t.PkgPath(), t.Name())
	if linked().types[nameOf(t)] == nil {
		return named
	}
	if t.Kind() == reflect.Interface {
		named.SetUnderlying(s.interfaceOf(t, named))
		return named
	}
	named.SetUnderlying(s.underlying(t))
	for _, method := range methodsOf(t) {
		var receiver types.Type = types.NewPointer(named)
		if _, takesValue := t.MethodByName(method.Name); takesValue {
			receiver = named
		}
		// Reflection gives the receiver as a first parameter.
		signature := s.signature(method.Type, types.NewParam(token.NoPos, named.Obj().Pkg(), "", receiver), 1)
		named.AddMethod(types.NewFunc(token.NoPos, named.Obj().Pkg(), method.Name, signature))
	}
	return named
}

// methodsOf leaves out the encoders that each of the hundreds of built-in types has, since reflection is slow to list methods.
func methodsOf(t reflect.Type) []reflect.Method {
	pointer := reflect.PointerTo(t)
	_, hasObjectMeta := pointer.MethodByName("GetObjectMeta")
	if t.Kind() != reflect.Struct || hasObjectMeta || !strings.HasPrefix(t.PkgPath(), "k8s.io/api/") {
		return slices.Collect(pointer.Methods())
	}
	var methods []reflect.Method
	for _, name := range []string{"DeepCopy", "DeepCopyInto", "DeepCopyObject", "String"} {
		if method, has := pointer.MethodByName(name); has {
			methods = append(methods, method)
		}
	}
	return methods
}

func (s *Set) underlying(t reflect.Type) types.Type {
	switch t.Kind() {
	case reflect.Pointer:
		return types.NewPointer(s.convert(t.Elem()))
	case reflect.Slice:
		return types.NewSlice(s.convert(t.Elem()))
	case reflect.Array:
		return types.NewArray(s.convert(t.Elem()), int64(t.Len()))
	case reflect.Map:
		return types.NewMap(s.convert(t.Key()), s.convert(t.Elem()))
	case reflect.Chan:
		return types.NewChan(types.SendRecv, s.convert(t.Elem()))
	case reflect.Func:
		return s.signature(t, nil, 0)
	case reflect.Struct:
		return s.structOf(t)
	case reflect.Interface:
		return s.interfaceOf(t, nil)
	}
	if basic := types.Universe.Lookup(t.Kind().String()); basic != nil {
		return basic.Type()
	}
	return types.Typ[types.Invalid]
}

func (s *Set) structOf(t reflect.Type) *types.Struct {
	var fields []*types.Var
	var tags []string
	for field := range t.Fields() {
		if field.IsExported() {
			fields = append(fields, types.NewField(token.NoPos, s.Package(t.PkgPath()), field.Name, s.convert(field.Type), field.Anonymous))
			tags = append(tags, string(field.Tag))
		}
	}
	return types.NewStruct(fields, tags)
}

func (s *Set) interfaceOf(t reflect.Type, named types.Type) *types.Interface {
	var methods []*types.Func
	for method := range t.Methods() {
		var receiver *types.Var
		if named != nil {
			receiver = types.NewParam(token.NoPos, nil, "", named)
		}
		if method.IsExported() {
			methods = append(methods, types.NewFunc(token.NoPos, s.Package(t.PkgPath()), method.Name, s.signature(method.Type, receiver, 0)))
		}
	}
	return types.NewInterfaceType(methods, nil).Complete()
}

func (s *Set) signature(t reflect.Type, receiver *types.Var, firstParam int) *types.Signature {
	var params, results []*types.Var
	for i := firstParam; i < t.NumIn(); i++ {
		params = append(params, types.NewParam(token.NoPos, nil, "", s.convert(t.In(i))))
	}
	for result := range t.Outs() {
		results = append(results, types.NewParam(token.NoPos, nil, "", s.convert(result)))
	}
	return types.NewSignatureType(receiver, nil, nil, types.NewTuple(params...), types.NewTuple(results...), t.IsVariadic())
}
