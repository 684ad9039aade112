package gotypes

import (
	"bytes"
	"cmp"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/colvet/colvet/internal/model"
)

// TestCall is a call in a test.
type TestCall struct {
	Function string
	Pos      model.Position
	// Reaches holds the test's own package, and all that the tests in its folder import, directly or not.
	Reaches map[*Package]bool
}

// TestCalls returns where the tests call the functions of a package.
func (t *Tree) TestCalls(importPath string) []TestCall {
	var calls []TestCall
	for _, file := range t.tests {
		if text, _ := os.ReadFile(file); bytes.Contains(text, []byte(importPath)) {
			calls = append(calls, callsIn(file, text, importPath)...)
		}
	}
	for i, call := range calls {
		calls[i].Reaches = t.reachedByTests(filepath.Dir(call.Pos.File))
	}
	return calls
}

func callsIn(file string, text []byte, importPath string) []TestCall {
	positions := token.NewFileSet()
	syntax, _ := parser.ParseFile(positions, file, text, parser.SkipObjectResolution)
	i := slices.IndexFunc(syntax.Imports, func(spec *ast.ImportSpec) bool { return pathOf(spec) == importPath })
	if i < 0 {
		return nil
	}
	qualifier := cmp.Or(syntax.Imports[i].Name, &ast.Ident{Name: path.Base(importPath)}).Name
	var calls []TestCall
	for node := range ast.Preorder(syntax) {
		call, isCall := node.(*ast.CallExpr)
		if !isCall {
			continue
		}
		if function, isQualified := call.Fun.(*ast.SelectorExpr); isQualified && types.ExprString(function.X) == qualifier {
			calls = append(calls, TestCall{Function: function.Sel.Name, Pos: model.Position{File: file, Line: positions.Position(call.Pos()).Line}})
		}
	}
	return calls
}

func (t *Tree) reachedByTests(dir string) map[*Package]bool {
	start := t.where(func(pkg *Package) bool { return pkg.Dir == dir })
	for _, file := range t.tests {
		if filepath.Dir(file) == dir {
			start = append(start, t.importedByTest(file)...)
		}
	}
	return closure(start, t.importsOf)
}

func (t *Tree) importedByTest(file string) []*Package {
	text, _ := os.ReadFile(file)
	return t.ownOf(importsIn(text))
}
