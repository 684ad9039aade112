package gotypes

import (
	"cmp"
	"errors"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"iter"
	"slices"

	"sigs.k8s.io/controller-tools/pkg/markers"
)

// parsedFile is the syntax of a file. With an error, it is as much as the parser could make out.
type parsedFile struct {
	*ast.File
	err error

	attached map[ast.Node][]*ast.Comment
}

// parsed parses each file once.
func (p *Program) parsed(f *File) *parsedFile {
	if p.parsedFiles[f] == nil {
		syntax, err := parser.ParseFile(p.Files, f.Name, f.Text, parser.SkipObjectResolution|parser.AllErrors|parser.ParseComments)
		if isWhole(err) {
			err = nil
		}
		p.parsedFiles[f] = &parsedFile{File: syntax, err: err}
	}
	return p.parsedFiles[f]
}

// isWhole reports whether the parser gave all of a file. It complains of the generic methods of later Go releases, and reads on.
func isWhole(err error) bool {
	if err == nil {
		return true
	}
	list, ok := errors.AsType[scanner.ErrorList](err)
	return ok && !slices.ContainsFunc(list, func(e *scanner.Error) bool { return e.Msg != "method must have no type parameters" })
}

func (f *parsedFile) attachedTo(node ast.Node) []*ast.Comment {
	if f.attached == nil {
		f.attached = attached(f.File)
	}
	return f.attached[node]
}

// typeSpecs yields the types that the file declares at its top level, each with its doc comment.
func (f *parsedFile) typeSpecs() iter.Seq2[*ast.TypeSpec, *ast.CommentGroup] {
	return func(yield func(*ast.TypeSpec, *ast.CommentGroup) bool) {
		for _, decl := range f.Decls {
			general, _ := decl.(*ast.GenDecl)
			if general == nil || general.Tok != token.TYPE {
				continue
			}
			for _, spec := range general.Specs {
				if spec := spec.(*ast.TypeSpec); !yield(spec, cmp.Or(spec.Doc, general.Doc)) {
					return
				}
			}
		}
	}
}

// packageMarkers returns those that the file gives its package. One above a type counts too, unless it is in that type's doc comment.
func (f *parsedFile) packageMarkers() markerValues {
	found := slices.Clone(f.attachedTo(f.File))
	for spec, doc := range f.typeSpecs() {
		for _, comment := range f.attachedTo(spec) {
			isInDoc := doc != nil && slices.Contains(doc.List, comment)
			if !isInDoc && registry().Lookup(textOf(comment), markers.DescribesType) == nil {
				found = append(found, comment)
			}
		}
	}
	return commentsOf(nil, found).values(markers.DescribesPackage)
}
