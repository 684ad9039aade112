package gotypes

import (
	"cmp"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"strconv"
	"strings"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/sys/spell"
)

// Constant is a string constant of a package.
type Constant struct {
	Name, Value string
	// TypeName is that of its own type, if it has one.
	TypeName string
	Doc      string
	Pos      model.Position
}

// Constants returns those of the type's package, in the order of the source.
func (t *Type) Constants() []Constant { return t.Package.constants }

// TextOf returns the value of a string constant, or of a package's variable that is declared with a literal.
func (p *Program) TextOf(object types.Object) (string, bool) {
	if c, ok := object.(*types.Const); ok && c.Val().Kind() == constant.String {
		return constant.StringVal(c.Val()), true
	}
	if object == nil || object.Pkg() == nil || object.Parent() != object.Pkg().Scope() {
		return "", false
	}
	text, ok := p.literals[object]
	return text, ok
}

// readConstants takes a value from its literal where the checker has none, as for a type from another module.
func (p *Program) readConstants(pkg *Package, file *ast.File) {
	for _, declaration := range file.Decls {
		group, _ := declaration.(*ast.GenDecl)
		for i := 0; group != nil && (group.Tok == token.CONST || group.Tok == token.VAR) && i < len(group.Specs); i++ {
			spec := group.Specs[i].(*ast.ValueSpec)
			for j := range min(len(spec.Names), len(spec.Values)) {
				object := p.Info.Defs[spec.Names[j]]
				if object == nil {
					continue
				}
				if text, ok := p.literalIn(spec.Values[j]); ok {
					p.literals[object] = text
				}
				if text, ok := p.TextOf(object); ok {
					pkg.constants = append(pkg.constants, Constant{
						object.Name(), text, lastName(spec.Type), cmp.Or(spec.Doc, group.Doc).Text(), p.Position(object.Pos()),
					})
				}
			}
		}
	}
}

func (p *Program) literalIn(value ast.Expr) (string, bool) {
	switch value := value.(type) {
	case *ast.BasicLit:
		text, err := strconv.Unquote(value.Value)
		return text, err == nil && value.Kind == token.STRING
	case *ast.CallExpr:
		if name := spell.WordsOf(lastName(value.Fun)); len(value.Args) == 1 && (len(name) == 0 || name.Ends("type phase state reason")) {
			return p.literalIn(value.Args[0])
		}
	case *ast.SelectorExpr:
		return p.literalIn(value.Sel)
	case *ast.Ident:
		return p.TextOf(p.Info.Uses[value])
	}
	return "", false
}

func lastName(typeExpr ast.Expr) string {
	if typeExpr == nil {
		return ""
	}
	name := types.ExprString(typeExpr)
	return strings.TrimPrefix(name[strings.LastIndex(name, ".")+1:], "string")
}

// NameOf returns the name of a declared type, or of the one that it points to. For any other it is "".
func NameOf(t types.Type) string {
	if pointer, ok := t.(*types.Pointer); ok {
		t = pointer.Elem()
	}
	if named, ok := types.Unalias(t).(*types.Named); ok {
		return named.Obj().Name()
	}
	return ""
}
