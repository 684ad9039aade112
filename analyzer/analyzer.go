// Package analyzer checks printcolumn markers for go/analysis drivers, and is the module plugin "colvet" of golangci-lint.
// The source of one API package goes in, and diagnostics with the safe fixes come out.
package analyzer

import (
	"cmp"
	"context"
	"go/ast"
	"go/token"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/colvet/colvet/internal/sys/parallel"
	"github.com/colvet/colvet/internal/sys/repo"
)

// Analyzer checks the kinds of one API package from their types and markers. It reads the nearest .colvet.yaml and the
// project's exceptions. The rules that need a controller, a CRD file or a real object are left to colvet check.
var Analyzer = &analysis.Analyzer{
	Name:             "colvet",
	Doc:              "check the columns that kubectl get prints for the kinds of an API package",
	URL:              "https://github.com/colvet/colvet/blob/main/docs/linter.md",
	Run:              run,
	RunDespiteErrors: true,
}

// run never returns an error, since that would end the whole lint run. What it cannot check, it reports.
func run(pass *analysis.Pass) (any, error) {
	files := sourceFiles{}
	// What has no line in this package is put at the package clause of a file with markers. Drivers hide generated files.
	fallback := token.NoPos
	for _, syntax := range pass.Files {
		file := pass.Fset.File(syntax.Pos())
		files[repo.RealPath(file.Name())] = file
		isBetter := !fallback.IsValid() || !ast.IsGenerated(syntax)
		if isBetter && hasMarkers(syntax) {
			fallback = syntax.Package
		}
	}
	if !fallback.IsValid() {
		return nil, nil
	}
	dir := filepath.Dir(pass.Fset.File(fallback).Name())
	result, err := parallel.Guard(func() (verdict, error) { return judgePackage(context.Background(), dir) })
	if err != nil {
		pass.Report(failure(fallback, "this package was not checked: "+err.Error()+"; then clear the linter's cache"))
	}
	for _, r := range result.refused {
		pass.Report(failure(cmp.Or(files.pos(r.at, 1), fallback), strings.TrimPrefix(r.err.Error(), r.at.Where()+": ")))
	}
	for _, f := range result.findings {
		if !f.Excepted {
			pass.Report(files.diagnostic(f, fallback))
		}
	}
	return nil, nil
}

func hasMarkers(file *ast.File) bool {
	return slices.ContainsFunc(file.Comments, func(group *ast.CommentGroup) bool { return strings.Contains(group.Text(), "+kubebuilder:") })
}
