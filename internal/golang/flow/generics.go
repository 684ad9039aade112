package flow

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"
)

func (c *call) typeArgumentsFor(t target) *typeArguments {
	if t.env != nil {
		return t.env.arguments
	}
	given := c.typeArguments
	if named := namedOf(t.receiverType); named != nil {
		given = slices.Collect(named.TypeArgs().Types())
	}
	params := c.typeParamsOf(t.f)
	if len(params) == 0 {
		return nil
	}
	spelt := fmt.Sprint(given)
	// A function that calls itself with ever longer types must not run for ever.
	c.spend(len(spelt) / 8)
	if t.f.typeArguments[spelt] == nil {
		arguments := &typeArguments{applied: map[types.Type]types.Type{}}
		for i := range min(len(params), len(given)) {
			if params[i] != nil && known(given[i]) != nil {
				arguments.applied[params[i]] = given[i]
			}
			if v := c.versionOf(innermost(known(given[i]))); v != nil && arguments.kind == nil {
				arguments.kind = v.kind
			}
		}
		put(&t.f.typeArguments, spelt, arguments)
	}
	return t.f.typeArguments[spelt]
}

// typeParamsOf returns the type parameters of a function, or of a method's receiver, as its body knows them.
func (s *solver) typeParamsOf(f *function) []*types.TypeParam {
	if f.object == nil || f.object.Signature().TypeParams().Len()+f.object.Signature().RecvTypeParams().Len() == 0 {
		return nil
	}
	s.indexOf(f)
	names := namesIn(f.header.TypeParams)
	if f.receiver != nil {
		names = nil
		for node := range ast.Preorder(f.receiver.List[0].Type) {
			if name, ok := node.(*ast.Ident); ok {
				names = append(names, name)
			}
		}
		// The first is the name of the type itself, as List is in List[T].
		names = names[1:]
	}
	params := make([]*types.TypeParam, len(names))
	for i, name := range names {
		if object := s.info.Def(name); object != nil {
			params[i], _ = object.Type().(*types.TypeParam)
		}
	}
	return params
}

// typeArguments are what a generic function's type parameters stand for.
// Each list of them is made once for a function. It is nil for a function that is not generic.
type typeArguments struct {
	// applied starts with the parameters, and keeps each type that has been worked out.
	applied map[types.Type]types.Type
	// kind is the first among them, or nil.
	kind *kind
}

// apply puts the arguments into a type, as far as they decide which fields and methods its values have.
func (arguments *typeArguments) apply(t types.Type) types.Type {
	if arguments == nil || t == nil {
		return t
	}
	if arguments.applied[t] == nil {
		arguments.applied[t] = arguments.applyWithin(t)
	}
	return arguments.applied[t]
}

func (arguments *typeArguments) applyWithin(t types.Type) types.Type {
	switch t := types.Unalias(t).(type) {
	case *types.Pointer:
		return types.NewPointer(arguments.apply(t.Elem()))
	case *types.Slice:
		return types.NewSlice(arguments.apply(t.Elem()))
	case *types.Map:
		return types.NewMap(arguments.apply(t.Key()), arguments.apply(t.Elem()))
	case *types.Named:
		if t.TypeArgs().Len() == 0 {
			break
		}
		var applied []types.Type
		for argument := range t.TypeArgs().Types() {
			applied = append(applied, arguments.apply(argument))
		}
		if instance, err := types.Instantiate(nil, t.Origin(), applied, false); err == nil {
			return instance
		}
	}
	return t
}
