package gotypes

import (
	"go/ast"
	"go/types"
	"path"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/colpath"
	"github.com/colvet/colvet/internal/sys/spell"
)

// maxIndirection ends the following of types that are defined in a circle.
const maxIndirection = 16

// OmittedZero is a status field whose zero value is never stored.
type OmittedZero struct {
	Pos model.Position
	// Name and GoType are as the struct declares them.
	Name, GoType string
	// Zero is "0" or "false".
	Zero string
}

// OmitsZero returns the field at the end of a status path if it is a counter or a flag that is left out
// when zero, or else nil.
func (t *Type) OmitsZero(p *colpath.Path) *OmittedZero {
	if t == nil || len(p.Targets) != 1 {
		return nil
	}
	target := p.Targets[0]
	names, least := target.FieldNames(), target.Limits().Minimum
	// A default puts the value back. For a generation or a port, 0 does mean "none".
	if len(names) < 2 || names[0] != "status" || target.Schema().Default.Object != nil || least != nil && *least > 0 ||
		spell.WordsOf(names[len(names)-1]).Ends("generation port id revision") {
		return nil
	}
	field, in := t.fieldAt(target.Steps)
	if field == nil || len(field.Names) == 0 {
		return nil
	}
	_, options := jsonTag(field)
	resolved, _ := t.index.underlying(field.Type, in, false)
	basic, ok := resolved.(*ast.Ident)
	if !ok || !slices.Contains(options, "omitempty") && !slices.Contains(options, "omitzero") {
		return nil
	}
	found := &OmittedZero{Pos: t.index.position(field.Pos()), Name: field.Names[0].Name, GoType: types.ExprString(field.Type), Zero: "0"}
	switch {
	case basic.Name == "bool":
		found.Zero = "false"
	case !strings.HasPrefix(basic.Name, "int") && !strings.HasPrefix(basic.Name, "uint") && !strings.HasPrefix(basic.Name, "float"):
		return nil
	}
	return found
}

// fieldAt returns the struct field that the steps end at, and the declaration that it stands in.
func (t *Type) fieldAt(steps []colpath.Step) (field *ast.Field, in declaration) {
	expr, in := t.root.spec.Type, t.root
	for _, step := range steps {
		field = nil
		expr, in = t.index.underlying(expr, in, true)
		switch node := expr.(type) {
		case *ast.ArrayType:
			expr = node.Elt
		case *ast.MapType:
			expr = node.Value
		default:
			if field, in = t.index.member(expr, in, step.Key, 0); field == nil {
				return nil, in
			}
			expr = field.Type
		}
	}
	return field, in
}

func (x *Index) member(expr ast.Expr, in declaration, key string, depth int) (*ast.Field, declaration) {
	expr, in = x.underlying(expr, in, true)
	node, ok := expr.(*ast.StructType)
	if !ok || depth > maxIndirection {
		return nil, in
	}
	for _, field := range node.Fields.List {
		name, options := jsonTag(field)
		if name == key {
			return field, in
		}
		if name == "" && (len(field.Names) == 0 || slices.Contains(options, "inline")) {
			if inner, innerIn := x.member(field.Type, in, key, depth+1); inner != nil {
				return inner, innerIn
			}
		}
	}
	return nil, in
}

// underlying follows type names, and pointers if told to, as far as the loaded packages go.
func (x *Index) underlying(expr ast.Expr, in declaration, throughPointers bool) (ast.Expr, declaration) {
	for range maxIndirection {
		var next declaration
		switch node := expr.(type) {
		case *ast.StarExpr:
			if throughPointers {
				expr = node.X
				continue
			}
		case *ast.Ident:
			next = in.pkg.types[node.Name]
		case *ast.SelectorExpr:
			if pkg := x.imported(in.file, types.ExprString(node.X)); pkg != nil {
				next = pkg.types[node.Sel.Name]
			}
		}
		if next.spec == nil {
			break
		}
		expr, in = next.spec.Type, next
	}
	return expr, in
}

func (x *Index) imported(file *ast.File, name string) *goPackage {
	for _, spec := range file.Imports {
		importPath, _ := strconv.Unquote(spec.Path.Value)
		if spec.Name != nil && spec.Name.Name == name || spec.Name == nil && path.Base(importPath) == name {
			if i := slices.IndexFunc(x.packages, func(p *goPackage) bool { return p.importPath == importPath }); i >= 0 {
				return x.packages[i]
			}
		}
	}
	return nil
}

func jsonTag(field *ast.Field) (name string, options []string) {
	if field.Tag == nil {
		return "", nil
	}
	tag, _ := strconv.Unquote(field.Tag.Value)
	parts := strings.Split(reflect.StructTag(tag).Get("json"), ",")
	return parts[0], parts[1:]
}
