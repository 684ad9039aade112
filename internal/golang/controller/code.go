package controller

import (
	"bytes"
	"go/ast"
	"go/token"
	"go/types"
	"iter"
	"slices"
	"strings"

	"golang.org/x/tools/go/ast/inspector"

	"github.com/colvet/colvet/internal/golang/gotypes"
	"github.com/colvet/colvet/internal/model"
)

// function is one that is declared, or a literal.
type function struct {
	site
	object types.Object
	// receiver is nil unless it is a method that names it.
	receiver   *types.Var
	params     []*types.Var
	isVariadic bool
	returns    [][]site
}

// code is the source that can touch a status, with what is needed to follow values through it.
type code struct {
	*gotypes.Program
	shapes
	syntax *inspector.Inspector
	files  map[*token.File]*file

	functions map[ast.Node]*function
	declared  map[types.Object]*function
	paramOf   map[*types.Var]*function
	// methods, calls and selectors are by name, since a call through an interface has no one callee.
	methods          map[string][]*function
	calls, selectors map[string][]site
	uses             map[types.Object][]site
	assigned         map[types.Object][]value
	// typeExprs holds the type as it is written, which is all there is to know of another module's.
	typeExprs map[types.Object]site
	// texts holds each use of a string constant, and typeSites those that are known to be a condition's type.
	texts         map[string][]site
	typeSites     map[site]bool
	followedTypes map[types.Object]bool
	// literals are the composite literals, by the name of their type.
	literals map[string][]site

	// controlled holds the kinds that each package watches, or whose status it stores.
	controlled map[*gotypes.Package]kinds

	memos
}

// file is what a Go file's names depend on.
type file struct {
	pkg *gotypes.Package
	// imports maps the names that it gives to import paths.
	imports map[string]string
}

func readCode(program *gotypes.Program, all kinds) *code {
	c := &code{
		Program: program, files: map[*token.File]*file{}, functions: map[ast.Node]*function{}, declared: map[types.Object]*function{},
		paramOf: map[*types.Var]*function{}, methods: map[string][]*function{}, calls: map[string][]site{}, selectors: map[string][]site{},
		uses: map[types.Object][]site{}, assigned: map[types.Object][]value{}, typeExprs: map[types.Object]site{},
		texts: map[string][]site{}, typeSites: map[site]bool{}, literals: map[string][]site{}, memos: newMemos(),
		followedTypes: map[types.Object]bool{}, controlled: map[*gotypes.Package]kinds{},
	}
	var syntax []*ast.File
	for _, pkg := range checkedPackages(program, all) {
		for _, f := range pkg.Files {
			if f.Syntax != nil {
				syntax = append(syntax, f.Syntax)
				c.files[c.Files.File(f.Syntax.Pos())] = &file{pkg, c.ImportsOf(f.Syntax)}
			}
		}
	}
	c.syntax, c.shapes = inspector.New(syntax), shapesOf(program, all)
	for at := range c.syntax.Root().Preorder() {
		c.record(site{at})
	}
	return c
}

// nodes yields those that can write something.
func (c *code) nodes() iter.Seq[site] {
	return func(yield func(site) bool) {
		for at := range c.syntax.Root().Preorder(&ast.AssignStmt{}, &ast.IncDecStmt{}, &ast.UnaryExpr{}, &ast.CompositeLit{}, &ast.CallExpr{},
			&ast.BasicLit{}, &ast.SelectorExpr{}, &ast.StructType{}) {
			if !yield(site{at}) {
				return
			}
		}
	}
}

// record notes where values come from and go to.
func (c *code) record(at site) {
	switch n := at.Node().(type) {
	case *ast.FuncDecl:
		if n.Body != nil {
			c.recordFunction(at, c.Info.Defs[n.Name], n.Recv, n.Type)
		}
	case *ast.FuncLit:
		c.recordFunction(at, nil, nil, n.Type)
	case *ast.ReturnStmt:
		f := c.functionAround(at)
		f.returns = append(f.returns, sitesOf(at, n.Results))
	case *ast.AssignStmt:
		for i, left := range n.Lhs {
			c.assign(at.with(left), valueAt(at, n.Rhs, i))
		}
	case *ast.ValueSpec:
		c.recordTypes(at, n.Names, n.Type)
		for i := 0; i < len(n.Names) && len(n.Values) > 0; i++ {
			c.assign(at.with(n.Names[i]), valueAt(at, n.Values, i))
		}
	case *ast.Field:
		c.recordTypes(at, n.Names, n.Type)
	case *ast.RangeStmt:
		for _, each := range []ast.Expr{n.Key, n.Value} {
			if each != nil {
				c.assign(at.with(each), value{site: at.with(n.X), isElement: true})
			}
		}
	case *ast.KeyValueExpr:
		if field, ok := c.Info.Uses[identOf(n.Key)].(*types.Var); ok && field.IsField() {
			c.assign(at.with(n.Key), value{site: at.with(n.Value)})
		}
	case *ast.CompositeLit:
		_, name := c.writtenType(at)
		c.literals[name] = append(c.literals[name], at)
	case *ast.CallExpr:
		c.calls[nameOf(n.Fun)] = append(c.calls[nameOf(n.Fun)], at)
	case *ast.SelectorExpr:
		c.selectors[n.Sel.Name] = append(c.selectors[n.Sel.Name], at)
	case *ast.BasicLit:
		c.recordText(at)
	case *ast.Ident:
		c.recordUse(at, n)
	}
}

func (c *code) recordUse(at site, name *ast.Ident) {
	used := c.Info.Uses[name]
	if selector, ok := at.Parent().Node().(*ast.SelectorExpr); ok && selector.Sel == name {
		at = at.parent()
	}
	switch used := used.(type) {
	case *types.Const:
		c.recordText(at)
	case *types.Var:
		if !used.IsField() {
			c.uses[used] = append(c.uses[used], at)
			c.recordText(at)
		}
	}
}

func (c *code) recordText(at site) {
	if text, ok := c.textOf(at); ok && !strings.ContainsAny(text, " %") {
		c.texts[text] = append(c.texts[text], at)
	}
}

func (c *code) recordTypes(at site, names []*ast.Ident, typeExpr ast.Expr) {
	for _, name := range names {
		if typeExpr != nil {
			c.typeExprs[c.Info.Defs[name]] = at.with(typeExpr)
		}
	}
}

func (c *code) recordFunction(at site, object types.Object, receiver *ast.FieldList, signature *ast.FuncType) {
	f := &function{site: at, object: object}
	c.functions[at.Node()] = f
	if object != nil {
		c.declared[object] = f
	}
	variable := func(name *ast.Ident) *types.Var {
		v, _ := c.Info.Defs[name].(*types.Var)
		if v != nil {
			c.paramOf[v] = f
		}
		return v
	}
	if receiver != nil && len(receiver.List) > 0 && object != nil {
		c.methods[object.Name()] = append(c.methods[object.Name()], f)
		if names := receiver.List[0].Names; len(names) > 0 {
			f.receiver = variable(names[0])
		}
	}
	for _, field := range signature.Params.List {
		_, f.isVariadic = field.Type.(*ast.Ellipsis)
		for _, name := range field.Names {
			f.params = append(f.params, variable(name))
		}
		if len(field.Names) == 0 {
			f.params = append(f.params, nil)
		}
	}
	if signature.Results != nil && len(signature.Results.List) > 0 {
		// A named result is returned without being spelt out.
		var named []site
		for _, field := range signature.Results.List {
			named = append(named, sitesOf(at, field.Names)...)
		}
		f.returns = append(f.returns, named)
	}
}

func (c *code) assign(left site, v value) {
	if index, ok := left.Node().(*ast.IndexExpr); ok {
		c.assign(left.with(index.X), value{site: left.with(index.Index)})
		left = left.with(index.X)
	}
	if object := c.objectOf(left.bare()); object != nil {
		c.assigned[object] = append(c.assigned[object], v)
	}
}

// functionAround returns the innermost function that holds a node, or nil.
func (c *code) functionAround(at site) *function {
	for outer := range at.Parent().Enclosing(&ast.FuncDecl{}, &ast.FuncLit{}) {
		return c.functions[outer.Node()]
	}
	return nil
}

// declarationAround returns the outermost.
func (c *code) declarationAround(at site) *function {
	var f *function
	for outer := range at.Enclosing(&ast.FuncDecl{}, &ast.FuncLit{}) {
		f = c.functions[outer.Node()]
	}
	return f
}

func (c *code) fileOf(at site) *file { return c.files[c.Files.File(at.Node().Pos())] }

func (c *code) position(at site) model.Position { return c.Position(at.Node().Pos()) }

func (c *code) where(at site) string { return c.position(at).Where() }

// scriptsMention reports whether a script that patches some status names the kind and one of the texts.
func (c *code) scriptsMention(k *Kind, texts ...string) bool {
	return slices.ContainsFunc(c.Scripts, func(script []byte) bool {
		return slices.ContainsFunc(texts, func(text string) bool { return bytes.Contains(script, []byte(text)) }) &&
			bytes.Contains(bytes.ToLower(script), []byte(strings.TrimSuffix(strings.ToLower(k.Name), "y")))
	})
}
