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

// declaration is a type's syntax, with the comments that hold its markers.
type declaration struct {
	spec     *ast.TypeSpec
	comments []*ast.Comment
	doc      *ast.CommentGroup
	file     *ast.File
}

// declarationOf returns the zero value for a type whose source was not read.
func (p *Program) declarationOf(name types.Object) declaration {
	if found, ok := p.declarations[name]; ok || name == nil {
		return found
	}
	for _, pkg := range p.Checked {
		for _, f := range pkg.Files {
			if f.Syntax != nil && f.Syntax.FileStart <= name.Pos() && name.Pos() < f.Syntax.FileEnd {
				p.readDeclarations(f.Syntax)
			}
		}
	}
	return p.declarations[name]
}

func (p *Program) readDeclarations(file *ast.File) {
	comments := attached(file)
	for _, decl := range file.Decls {
		general, _ := decl.(*ast.GenDecl)
		for i := 0; general != nil && general.Tok == token.TYPE && i < len(general.Specs); i++ {
			spec := general.Specs[i].(*ast.TypeSpec)
			p.declarations[p.Info.Defs[spec.Name]] = declaration{spec, comments[spec], cmp.Or(spec.Doc, general.Doc), file}
		}
	}
}

// markersIn returns the values of the markers that controller-gen can read in the comments.
func markersIn(comments []*ast.Comment, target markers.TargetType) []any {
	var values []any
	for _, comment := range comments {
		text := strings.TrimSpace(strings.TrimPrefix(comment.Text, "//"))
		if !strings.HasPrefix(text, "+") {
			continue
		}
		// What a list's items must be is left open.
		if definition := registry().Lookup(text, target); definition != nil && !strings.Contains(definition.Name, ":items:") {
			if value, err := definition.Parse(text); err == nil {
				values = append(values, value)
			}
		}
	}
	return values
}

// descriptionIn returns a doc comment without its markers.
func descriptionIn(doc *ast.CommentGroup) string {
	text, _, _ := strings.Cut(doc.Text(), "\n---")
	return strings.TrimSpace(
		strings.Join(slices.DeleteFunc(strings.Split(text, "\n"), func(line string) bool { return strings.HasPrefix(line, "+") }), "\n"),
	)
}
