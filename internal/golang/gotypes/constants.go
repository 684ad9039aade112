package gotypes

import (
	"cmp"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"

	"github.com/colvet/colvet/internal/model"
)

// Constant is a string constant of a package, or a variable that is declared with one.
type Constant struct {
	Name, Value string
	// TypeName is that of its own type, if it has one.
	TypeName string
	Doc      string
	Pos      model.Position
}

func (p *Program) constantsOf(pkg *Checked) []Constant {
	if pkg.constants != nil {
		return pkg.constants
	}
	pkg.constants = []Constant{}
	for _, file := range pkg.Syntax {
		for _, declaration := range file.Decls {
			group, ok := declaration.(*ast.GenDecl)
			if !ok {
				continue
			}
			if group.Tok == token.CONST || group.Tok == token.VAR {
				pkg.constants = append(pkg.constants, p.constantsIn(group)...)
			}
		}
	}
	return pkg.constants
}

func (p *Program) constantsIn(group *ast.GenDecl) []Constant {
	var all []Constant
	for _, spec := range group.Specs {
		spec := spec.(*ast.ValueSpec)
		for i := range min(len(spec.Names), len(spec.Values)) {
			object, value := p.Info.Def(spec.Names[i]), p.Info.TypeAndValue(spec.Values[i]).Value
			if object == nil || value == nil || value.Kind() != constant.String {
				continue
			}
			c := Constant{Name: object.Name(), Value: constant.StringVal(value), Doc: cmp.Or(spec.Doc, group.Doc).Text(), Pos: p.Position(object.Pos())}
			if named, ok := object.Type().(interface{ Obj() *types.TypeName }); ok {
				c.TypeName = named.Obj().Name()
			}
			all = append(all, c)
		}
	}
	return all
}
