package operators

import (
	"context"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"maps"
	"os"
	"path"
	"slices"
	"strings"
)

// Checker type-checks operators against the libraries that they import.
type Checker struct {
	positions *token.FileSet
	libraries types.Importer
}

// NewChecker takes the libraries from the module at root.
func NewChecker(ctx context.Context, root string) (*Checker, error) {
	list := []string{"list", "-export", "-f", "{{.ImportPath}}={{.Export}}"}
	output, err := outputOf(ctx, root, "go", slices.AppendSeq(list, maps.Values(libraries))...)
	if err != nil {
		return nil, err
	}
	exports := map[string]string{}
	for line := range strings.Lines(string(output)) {
		imported, export, _ := strings.Cut(strings.TrimSpace(line), "=")
		exports[imported] = export
	}
	positions := token.NewFileSet()
	open := func(imported string) (io.ReadCloser, error) { return os.Open(exports[imported]) }
	return &Checker{positions, importer.ForCompiler(positions, "gc", open)}, nil
}

// Check returns the first type error in an operator. Unlike Run, it sees the main and the tests too.
func (c *Checker) Check(o *Operator) error {
	_, err := c.check(o)
	return err
}

// checked is an operator's syntax, and what its identifiers stand for.
type checked struct {
	files     map[string]*ast.File
	info      *types.Info
	packages  map[string]*types.Package
	libraries types.Importer
}

// Import finds the operator's own packages before the libraries.
func (c checked) Import(imported string) (*types.Package, error) {
	if own, ok := c.packages[imported]; ok {
		return own, nil
	}
	return c.libraries.Import(imported)
}

func (c *Checker) check(o *Operator) (checked, error) {
	result := checked{
		files:     map[string]*ast.File{},
		info:      &types.Info{Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{}},
		packages:  map[string]*types.Package{},
		libraries: c.libraries,
	}
	config := types.Config{Importer: result}
	for _, p := range ownPackages {
		var files []*ast.File
		for _, name := range o.filesOf(p) {
			parsed, err := parser.ParseFile(c.positions, path.Join(o.Name, name), o.files[name], parser.SkipObjectResolution)
			if err != nil {
				return checked{}, err
			}
			result.files[name] = parsed
			files = append(files, parsed)
		}
		typed, err := config.Check(path.Join(o.module(), p.dir), c.positions, files, result.info)
		if err != nil {
			return checked{}, err
		}
		result.packages[typed.Path()] = typed
	}
	return result, nil
}

// filesOf returns the paths of a package's files, in order.
func (o *Operator) filesOf(p goPackage) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(o.files)), func(name string) bool { return path.Dir(name) != p.dir })
}
