// Package analyzer judges printcolumn markers for go/analysis drivers, and is the module plugin "colvet" of golangci-lint.
package analyzer

import (
	"context"
	"go/ast"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/colvet/colvet/internal/sys/repo"
)

// Analyzer judges the kinds of one API package from their types and markers. It reads the nearest .colvet.yaml and the
// project's exceptions. The rules that need a controller, a CRD file or a real object are left to colvet check.
var Analyzer = &analysis.Analyzer{
	Name:             "colvet",
	Doc:              "check the columns that kubectl get prints for the kinds of an API package",
	URL:              "https://github.com/colvet/colvet/blob/main/docs/linter.md",
	Run:              run,
	RunDespiteErrors: true,
}

func run(pass *analysis.Pass) (any, error) {
	files := sourceFiles{}
	dir := ""
	for _, syntax := range pass.Files {
		if hasMarkers(syntax) {
			dir = filepath.Dir(pass.Fset.File(syntax.Pos()).Name())
		}
		files[repo.RealPath(pass.Fset.File(syntax.Pos()).Name())] = pass.Fset.File(syntax.Pos())
	}
	if dir == "" {
		return nil, nil
	}
	findings, err := judgePackage(context.Background(), dir)
	for _, f := range findings {
		if !f.Excepted {
			pass.Report(files.diagnostic(f, pass.Files[0].Package))
		}
	}
	return nil, err
}

func hasMarkers(file *ast.File) bool {
	return slices.ContainsFunc(file.Comments, func(group *ast.CommentGroup) bool { return strings.Contains(group.Text(), "+kubebuilder:") })
}
