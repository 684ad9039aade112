package gotypes

import (
	"go/ast"
	"go/types"
)

// declaration is the syntax of a type or a field, with the comments that hold its markers.
type declaration struct {
	// written is the type that it is declared with.
	written  ast.Expr
	comments comments
}

// declarationOf returns the zero value for a type or a field whose source was not read.
func (p *Program) declarationOf(name types.Object) declaration {
	if found, ok := p.declarations[name]; ok || p.SourceOf(name.Pkg()) == nil {
		return found
	}
	if f := p.SourceOf(name.Pkg()).FileAt(name.Pos()); f != nil {
		p.readDeclarations(p.parsed(f.Source))
	}
	// A name that is not found is not looked for again.
	found := p.declarations[name]
	p.declarations[name] = found
	return found
}

func (p *Program) readDeclarations(file *parsedFile) {
	for spec, doc := range file.typeSpecs() {
		p.declarations[p.Info.Def(spec.Name)] = declaration{spec.Type, commentsOf(doc, file.attachedTo(spec))}
		for node := range ast.Preorder(spec.Type) {
			if field, ok := node.(*ast.Field); ok {
				p.readField(field, commentsOf(field.Doc, file.attachedTo(field)))
			}
		}
	}
}

func (p *Program) readField(field *ast.Field, c comments) {
	names := field.Names
	if len(names) == 0 {
		names = []*ast.Ident{lastIdent(field.Type)}
	}
	for _, name := range names {
		p.declarations[p.Info.Def(name)] = declaration{field.Type, c}
	}
}

// lastIdent returns the T in T, *T and pkg.T, or nil. That is the name which an embedded type gives to its field.
func lastIdent(written ast.Expr) *ast.Ident {
	switch e := written.(type) {
	case *ast.StarExpr:
		return lastIdent(e.X)
	case *ast.SelectorExpr:
		return e.Sel
	}
	name, _ := written.(*ast.Ident)
	return name
}
