package gotypes

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"sigs.k8s.io/controller-tools/pkg/markers"
)

// declaration is the syntax of a type or a field, with the comments that hold its markers.
type declaration struct {
	// written is the type that it is declared with.
	written  ast.Expr
	comments []*ast.Comment
	doc      *ast.CommentGroup
}

// declarationOf returns the zero value for a type or a field whose source was not read.
func (p *Program) declarationOf(name types.Object) declaration {
	if found, ok := p.declarations[name]; ok || p.SourceOf(name.Pkg()) == nil {
		return found
	}
	for _, f := range p.SourceOf(name.Pkg()).Syntax {
		if f.FileStart <= name.Pos() && name.Pos() < f.FileEnd {
			p.readDeclarations(f.File)
		}
	}
	// A name that is not found is not looked for again.
	found := p.declarations[name]
	p.declarations[name] = found
	return found
}

func (p *Program) readDeclarations(file *ast.File) {
	above := attached(file)
	for _, decl := range file.Decls {
		general, _ := decl.(*ast.GenDecl)
		for i := 0; general != nil && general.Tok == token.TYPE && i < len(general.Specs); i++ {
			spec := general.Specs[i].(*ast.TypeSpec)
			p.declarations[p.Info.Defs[spec.Name]] = declaration{spec.Type, above[spec], cmp.Or(spec.Doc, general.Doc)}
			p.readFields(spec.Type)
		}
	}
}

func (p *Program) readFields(written ast.Expr) {
	for node := range ast.Preorder(written) {
		field, ok := node.(*ast.Field)
		if !ok {
			continue
		}
		names := field.Names
		if len(names) == 0 {
			names = []*ast.Ident{lastIdent(field.Type)}
		}
		for _, name := range names {
			p.declarations[p.Info.Defs[name]] = declaration{field.Type, cmp.Or(field.Doc, &ast.CommentGroup{}).List, field.Doc}
		}
	}
}

// comments are what is written above a type or a field.
type comments struct {
	doc     string
	markers []string
}

func (d declaration) asComments() comments {
	c := comments{doc: d.doc.Text()}
	for _, comment := range d.comments {
		if text := strings.TrimSpace(strings.TrimPrefix(comment.Text, "//")); strings.HasPrefix(text, "+") {
			c.markers = append(c.markers, text)
		}
	}
	return c
}

// values returns those of the markers that controller-gen can read.
func (c comments) values(target markers.TargetType) []any {
	var values []any
	for _, text := range c.markers {
		// What a list's items must be is left open.
		if definition := registry().Lookup(text, target); definition != nil && !strings.Contains(definition.Name, ":items:") {
			if value, err := definition.Parse(text); err == nil {
				values = append(values, value)
			}
		}
	}
	return values
}

// description returns the doc comment without its markers.
func (c comments) description() string {
	text, _, _ := strings.Cut(c.doc, "\n---")
	return strings.TrimSpace(
		strings.Join(slices.DeleteFunc(strings.Split(text, "\n"), func(line string) bool { return strings.HasPrefix(line, "+") }), "\n"),
	)
}

// lastIdent returns the name that an embedded type gives to its field, or nil.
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
