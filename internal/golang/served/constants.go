package served

import (
	"go/ast"
	"go/constant"
	"go/types"

	"k8s.io/apimachinery/pkg/runtime/schema"
)

const schemaPath = "k8s.io/apimachinery/pkg/runtime/schema"

// folded is a string, or the parts of a GroupVersionResource or its like. What is not known is "".
type folded struct {
	schema.GroupVersionResource
	text string
}

// folder works out names that are written as constants, through variables that are set once and functions that return once.
type folder struct {
	*reader
	// at is where the name is used, which says whose vendor folder to read.
	at        ast.Node
	arguments map[types.Object]folded
	depth     int
}

// maxDepth ends the folding of a name that is made of itself.
const maxDepth = 16

func (r *reader) textOf(e ast.Expr) string { return folder{reader: r, at: e}.fold(e).text }

func (r *reader) nameOf(e ast.Expr) schema.GroupVersionResource {
	return folder{reader: r, at: e}.fold(e).GroupVersionResource
}

func (f folder) fold(e ast.Expr) folded {
	f.depth++
	if e == nil || f.depth > maxDepth {
		return folded{}
	}
	if value := f.constantOf(e); value != nil && value.Kind() == constant.String {
		return folded{text: constant.StringVal(value)}
	}
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		return f.foldVariable(f.objectOf(e))
	case *ast.SelectorExpr:
		return f.foldSelector(e)
	case *ast.CompositeLit:
		return f.foldLiteral(e)
	case *ast.CallExpr:
		return f.foldCall(e)
	}
	return folded{}
}

func (f folder) constantOf(e ast.Expr) constant.Value {
	importPath, name := f.importedName(e)
	isOfAnotherModule := importPath != "" && f.program.Imported(importPath) == nil
	if value := f.info.TypeAndValue(e).Value; value != nil || !isOfAnotherModule {
		return value
	}
	return f.program.VendoredConstant(f.packageOf(f.at), importPath, name)
}

func (f folder) foldVariable(variable types.Object) folded {
	if argument, isParameter := f.arguments[variable]; isParameter {
		return argument
	}
	if values := f.valuesOf(variable); len(values) == 1 {
		return f.fold(values[0])
	}
	return folded{}
}

func (f folder) foldSelector(e *ast.SelectorExpr) folded {
	variable := f.objectOf(e)
	if variable != nil && f.program.IsOwn(variable.Pkg()) {
		return f.foldVariable(variable)
	}
	whole := f.fold(e.X)
	return folded{text: map[string]string{"Group": whole.Group, "Version": whole.Version, "Resource": whole.Resource}[e.Sel.Name]}
}

func (f folder) foldLiteral(literal *ast.CompositeLit) folded {
	if nameIn(schemaPath, f.info.TypeOf(literal)) == "" {
		return folded{}
	}
	part := func(name string) string { return f.fold(fieldIn(literal, name)).text }
	return folded{GroupVersionResource: schema.GroupVersionResource{Group: part("Group"), Version: part("Version"), Resource: part("Resource")}}
}

func (f folder) foldCall(call *ast.CallExpr) folded {
	if function := f.declarationOf(f.objectOf(call.Fun)); function != nil {
		return f.foldResult(function, call.Args)
	}
	selector, isSelector := call.Fun.(*ast.SelectorExpr)
	if !isSelector {
		return folded{}
	}
	// A package, as in api.Resource("lamps"), folds to nothing.
	name := f.fold(selector.X)
	method := selector.Sel.Name
	setsResource := method == "WithResource" || method == "Resource"
	switch {
	case setsResource && len(call.Args) == 1:
		name.Resource = f.fold(call.Args[0]).text
	case method != "GroupResource" && method != "GroupVersion":
		return folded{}
	}
	return name
}

func (f folder) foldResult(function *ast.FuncDecl, arguments []ast.Expr) folded {
	var parameters []*ast.Ident
	for _, field := range function.Type.Params.List {
		parameters = append(parameters, field.Names...)
	}
	inner := f
	inner.arguments = map[types.Object]folded{}
	for i := range min(len(parameters), len(arguments)) {
		inner.arguments[f.info.Def(parameters[i])] = f.fold(arguments[i])
	}
	return inner.fold(onlyResultOf(function.Body))
}
