// Package libtypes gives the type checker the packages that are not in a repository. Set.DeclareType and its siblings take an
// import path and a name, and declare that in the package which Set.Package returns. The libraries that all operators use are
// linked into colvet, so their types come from reflection. Any other type is opaque: it has its name and its package, and
// nothing is known of what it holds.
package libtypes

import (
	"fmt"
	"go/constant"
	"go/token"
	"go/types"
	"path"
	"reflect"
)

// Set holds the packages of one program. It is not safe for concurrent use.
type Set struct {
	packages map[string]*types.Package
}

// NewSet returns a set whose packages are empty until their names are asked for.
func NewSet() *Set { return &Set{packages: map[string]*types.Package{}} }

// Package returns the package of an import path.
func (s *Set) Package(importPath string) *types.Package {
	if s.packages[importPath] == nil {
		s.packages[importPath] = types.NewPackage(importPath, path.Base(importPath))
		s.packages[importPath].MarkComplete()
	}
	return s.packages[importPath]
}

// Has reports whether the package is one of the set's.
func (s *Set) Has(pkg *types.Package) bool { return pkg != nil && s.packages[pkg.Path()] == pkg }

// DeclareLinked declares a name if it is a type, a function or a known constant of a linked library.
func (s *Set) DeclareLinked(importPath, name string) {
	pkg := s.Package(importPath)
	known := qualified{importPath: importPath, name: name}
	if pkg.Scope().Lookup(name) != nil {
		return
	}
	if t := linked().types[known]; t != nil {
		s.convert(t)
	} else if t := aliases[known]; t != nil {
		alias := types.NewTypeName(token.NoPos, pkg, name, nil)
		types.NewAlias(alias, s.convert(t))
		pkg.Scope().Insert(alias)
	} else if t := linked().functions[known]; t != nil {
		pkg.Scope().Insert(types.NewFunc(token.NoPos, pkg, name, s.signature(t, nil, 0)))
	} else if text := reflect.ValueOf(texts[known]); text.IsValid() {
		pkg.Scope().Insert(types.NewConst(token.NoPos, pkg, name, s.convert(text.Type()), constant.MakeString(text.String())))
	}
}

// DeclareType declares a name that the source uses as a type, with so many type arguments.
func (s *Set) DeclareType(importPath, name string, typeArguments int) types.Type {
	s.DeclareLinked(importPath, name)
	pkg := s.Package(importPath)
	if known := pkg.Scope().Lookup(name); known != nil {
		return known.Type()
	}
	named := s.newNamed(importPath, name)
	var params []*types.TypeParam
	for i := range typeArguments {
		param := types.NewTypeName(token.NoPos, pkg, fmt.Sprint("T", i), nil)
		params = append(params, types.NewTypeParam(param, anyType))
	}
	named.SetTypeParams(params)
	return named
}

// DeclareText declares a name that the source uses as the type of a string constant.
func (s *Set) DeclareText(importPath, name string) {
	named, ok := s.DeclareType(importPath, name, 0).(*types.Named)
	if ok && IsOpaque(named) {
		named.SetUnderlying(types.Typ[types.String])
	}
}

// IsOpaque reports whether a type is known only by its name, or not at all.
func IsOpaque(t types.Type) bool { return t.Underlying() == types.Typ[types.Invalid] }

func (s *Set) newNamed(importPath, name string) *types.Named {
	pkg := s.Package(importPath)
	object := types.NewTypeName(token.NoPos, pkg, name, nil)
	pkg.Scope().Insert(object)
	return types.NewNamed(object, types.Typ[types.Invalid], nil)
}

type qualified struct{ importPath, name string }

func nameOf(t reflect.Type) qualified { return qualified{t.PkgPath(), t.Name()} }
