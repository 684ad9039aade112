package gotypes

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// Info is what the checker has found, as types.Info has it. Each package has maps of its own: those of a whole program
// outgrow the processor's caches, and nearly every lookup then waits for memory.
type Info struct {
	// files are in the order of their positions, and last is the one that was asked about last.
	files []checkedFile
	last  checkedFile
}

type checkedFile struct {
	from, to token.Pos
	info     *types.Info
}

var noInfo = newPackageInfo()

func newPackageInfo() *types.Info {
	return &types.Info{
		Types: map[ast.Expr]types.TypeAndValue{}, Instances: map[*ast.Ident]types.Instance{},
		Uses: map[*ast.Ident]types.Object{}, Defs: map[*ast.Ident]types.Object{}, Implicits: map[ast.Node]types.Object{},
	}
}

func (x *Info) add(file *ast.File, info *types.Info) {
	i, _ := x.find(file.FileStart)
	x.files = slices.Insert(x.files, i, checkedFile{from: file.FileStart, to: file.FileEnd, info: info})
}

func (x *Info) find(pos token.Pos) (int, bool) {
	return slices.BinarySearchFunc(x.files, pos, func(f checkedFile, pos token.Pos) int {
		switch {
		case f.to < pos:
			return -1
		case f.from > pos:
			return 1
		}
		return 0
	})
}

func (x *Info) at(pos token.Pos) *types.Info {
	if pos < x.last.from || pos >= x.last.to {
		i, isFound := x.find(pos)
		if !isFound {
			return noInfo
		}
		x.last = x.files[i]
	}
	return x.last.info
}

func (x *Info) of(node ast.Node) *types.Info {
	name, isName := node.(*ast.Ident)
	isNilName := isName && name == nil
	if node == nil || isNilName {
		return noInfo
	}
	return x.at(node.Pos())
}

// TypeAndValue returns those of an expression.
func (x *Info) TypeAndValue(e ast.Expr) types.TypeAndValue { return x.of(e).Types[e] }

// TypeOf returns the type of an expression, or nil.
func (x *Info) TypeOf(e ast.Expr) types.Type { return x.of(e).TypeOf(e) }

// Use returns what a name refers to, or nil.
func (x *Info) Use(name *ast.Ident) types.Object { return x.of(name).Uses[name] }

// Def returns what a name declares, or nil.
func (x *Info) Def(name *ast.Ident) types.Object { return x.of(name).Defs[name] }

// ObjectOf returns what a name declares or refers to, or nil.
func (x *Info) ObjectOf(name *ast.Ident) types.Object { return x.of(name).ObjectOf(name) }

// Instance returns the type arguments of a generic function's or type's name.
func (x *Info) Instance(name *ast.Ident) types.Instance { return x.of(name).Instances[name] }

// Implicit returns the variable of a type switch's case, or nil.
func (x *Info) Implicit(node ast.Node) types.Object { return x.of(node).Implicits[node] }
