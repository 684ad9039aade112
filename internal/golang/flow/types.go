package flow

import (
	"go/types"

	"github.com/colvet/colvet/internal/golang/gotypes"
	"github.com/colvet/colvet/internal/golang/libtypes"
)

// known returns nil for a type that says nothing of its values.
func known(t types.Type) types.Type {
	if t == nil {
		return nil
	}
	switch t := types.Unalias(t).(type) {
	case *types.TypeParam, *types.Tuple:
		return nil
	case *types.Basic:
		if t.Kind() == types.Invalid || t.Kind() == types.UntypedNil || t.Kind() == types.UnsafePointer {
			return nil
		}
		return t
	default:
		return t
	}
}

func underlyingIs[T types.Type](t types.Type) bool {
	if t == nil {
		return false
	}
	_, is := t.Underlying().(T)
	return is
}

// isOpaque holds for a type that may be anything: a struct, a list, a pointer or an interface.
func isOpaque(t types.Type) bool { return t == nil || libtypes.IsOpaque(t) }

// isOpen holds for a type whose values may be of other types.
func isOpen(t types.Type) bool { return isOpaque(t) || underlyingIs[*types.Interface](t) }

func isScalar(t types.Type) bool { return underlyingIs[*types.Basic](t) && !isOpaque(t) }

func isStruct(t types.Type) bool { return underlyingIs[*types.Struct](t) }

func isPointer(t types.Type) bool { return underlyingIs[*types.Pointer](t) }

func isSlice(t types.Type) bool { return underlyingIs[*types.Slice](t) }

func isMap(t types.Type) bool { return underlyingIs[*types.Map](t) }

func isFunction(t types.Type) bool { return underlyingIs[*types.Signature](t) }

// isReference holds for a pointer, a list, a map or a channel. An array is taken for a list.
func isReference(t types.Type) bool { return containerOf(t) != nil }

func containerOf(t types.Type) container {
	if t == nil {
		return nil
	}
	switch u := t.Underlying().(type) {
	case *types.Pointer:
		return u
	case *types.Slice:
		return u
	case *types.Map:
		return u
	case *types.Array:
		return u
	case *types.Chan:
		return u
	}
	return nil
}

type container interface{ Elem() types.Type }

func isText(t types.Type) bool {
	return isScalar(t) && t.Underlying().(*types.Basic).Info()&types.IsString != 0
}

// haveSameLayout holds for types that a conversion can turn into each other.
func haveSameLayout(a, b types.Type) bool {
	if a == b {
		return true
	}
	if a.Underlying() == b.Underlying() && !isOpaque(a) {
		return true
	}
	first, second := namedOf(a), namedOf(b)
	if first != nil && second != nil && sameOrigin(first, second) {
		return true
	}
	return isGeneric(a) || isGeneric(b) || types.IdenticalIgnoreTags(a.Underlying(), b.Underlying())
}

// isGeneric holds for a type that is made of a type parameter, or of something that is not known.
func isGeneric(t types.Type) bool { return isReference(t) && innermost(t) == nil }

// isDocument holds for a list or a map of anything: decoded JSON, or the arguments of a log line.
func isDocument(t types.Type) bool {
	if !isMap(t) && !isSlice(t) {
		return false
	}
	held, ok := innermost(t).(*types.Interface)
	return ok && held.Empty()
}

// isBoxable holds for a value that an interface keeps whole, and that may have methods or fields.
func isBoxable(t types.Type) bool {
	if isStruct(t) {
		return true
	}
	named, isNamed := t.(*types.Named)
	return isNamed && !isOpen(t) && named.NumMethods() > 0
}

// elemType returns what a pointer, a list, a map or a channel holds, or nil.
func elemType(t types.Type) types.Type {
	if !isReference(t) {
		return nil
	}
	return known(containerOf(t).Elem())
}

func keyType(t types.Type) types.Type {
	if !isMap(t) {
		return nil
	}
	return known(t.Underlying().(*types.Map).Key())
}

// namedOf returns the declared type of a value or of what it points to, or nil.
func namedOf(t types.Type) *types.Named {
	if pointer, ok := t.(*types.Pointer); ok {
		t = known(pointer.Elem())
	}
	named, _ := t.(*types.Named)
	return named
}

// innermost returns what a type holds, through pointers, lists and maps.
func innermost(t types.Type) types.Type {
	for i := 0; isReference(t) && i < maxDepth; i++ {
		t = elemType(t)
	}
	return t
}

// field is a field of a struct, with the way that it is encoded.
type field struct {
	*types.Var
	gotypes.Tag
}

// isVisible holds for a field that JSON can see. It sees into an embedded struct even if that is not exported.
func (f *field) isVisible() bool { return f.Exported() || f.IsInline }

// fieldsOf returns a struct's own fields by name, or nil for any other type.
func (s *solver) fieldsOf(t types.Type) map[string]*field {
	if !isStruct(t) {
		return nil
	}
	whole := t.Underlying().(*types.Struct)
	if s.fields[whole] == nil {
		s.fields[whole] = map[string]*field{}
		for i := range whole.NumFields() {
			s.fields[whole][whole.Field(i).Name()] = &field{whole.Field(i), gotypes.TagOf(whole, i)}
		}
	}
	return s.fields[whole]
}

// isOwnType reports whether the repository declares a type, or the one that it points to.
func (s *solver) isOwnType(t types.Type) bool {
	named := namedOf(t)
	return named != nil && s.program.IsOwn(named.Obj().Pkg())
}

// isForeignType holds for a type that is declared outside the repository, or a pointer to one.
func (s *solver) isForeignType(t types.Type) bool { return namedOf(t) != nil && !s.isOwnType(t) }

// pointerType returns the same value each time, so that what is known of it can be looked up.
func (s *solver) pointerType(t types.Type) types.Type {
	if s.pointers[t] == nil {
		put(&s.pointers, t, types.Type(types.NewPointer(t)))
	}
	return s.pointers[t]
}
