package gotypes

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/colvet/colvet/internal/golang/libtypes"
	"github.com/colvet/colvet/internal/sys/yamlfile"
)

// sourceFor returns the source of a package's import, or nil. That of another module is read from vendor/ if an API's
// types may come from it. The module cache is never read, since the verdict would then differ between machines.
func (p *Program) sourceFor(importer *Package, importPath string) *Package {
	if own := p.Imported(importPath); own != nil {
		return own
	}
	if libtypes.IsLinked(importPath) {
		return nil
	}
	if importer.api != nil || importer.isVendored || p.vendored[importPath] != nil {
		return p.vendoredFor(importer, importPath)
	}
	return nil
}

func (p *Program) vendoredFor(importer *Package, importPath string) *Package {
	pkg, isKnown := p.vendored[importPath]
	if !isKnown {
		pkg = readVendored(importer, importPath)
		p.vendored[importPath] = pkg
	}
	return pkg
}

func readVendored(importer *Package, importPath string) *Package {
	if importer.module == "" || !filepath.IsLocal(importPath) {
		return nil
	}
	dir := filepath.Join(importer.module, "vendor", filepath.FromSlash(importPath))
	pkg := &Package{Dir: dir, ImportPath: importPath, module: importer.module, isVendored: true}
	names, _ := fs.Glob(os.DirFS(dir), "*.go")
	for _, name := range names {
		if !IsSource(name) {
			continue
		}
		if file, err := yamlfile.Read(filepath.Join(dir, name)); err == nil && isBuilt(file) {
			pkg.Name = packageName(file.Text)
			pkg.Files = append(pkg.Files, file)
		}
	}
	if len(pkg.Files) == 0 {
		return nil
	}
	return pkg
}

// keepTypesAndConstants drops what a vendored file imports only for its code, or one API would lead to all of vendor/.
func keepTypesAndConstants(file *ast.File) {
	needed := map[string]bool{}
	for _, decl := range file.Decls {
		if general, ok := decl.(*ast.GenDecl); ok && general.Tok != token.VAR {
			noteQualifiers(general, needed)
		}
	}
	isUnneeded := func(spec *ast.ImportSpec) bool {
		if spec.Name != nil {
			return !needed[spec.Name.Name]
		}
		return !needed[path.Base(strings.Trim(spec.Path.Value, `"`))]
	}
	file.Imports = slices.DeleteFunc(file.Imports, isUnneeded)
	for _, decl := range file.Decls {
		if general, ok := decl.(*ast.GenDecl); ok && general.Tok == token.IMPORT {
			general.Specs = slices.DeleteFunc(general.Specs, func(spec ast.Spec) bool { return isUnneeded(spec.(*ast.ImportSpec)) })
		} else if function, ok := decl.(*ast.FuncDecl); ok {
			function.Body = nil
		}
	}
}

// noteQualifiers records the packages that a constant, or a field that is encoded as JSON, refers to.
func noteQualifiers(decl *ast.GenDecl, names map[string]bool) {
	ast.Inspect(decl, func(node ast.Node) bool {
		switch n := node.(type) {
		case *ast.Field:
			return n.Tag != nil || len(n.Names) == 0
		case *ast.InterfaceType:
			return false
		case *ast.SelectorExpr:
			names[types.ExprString(n.X)] = true
		}
		return true
	})
}

// readApart reads a vendored package for one constant or type, or returns nil. The packages that import it keep the
// stand-in that they were checked with.
func (p *Program) readApart(importer *Package, importPath string) *Checked {
	pkg, isKnown := p.vendoredApart[importPath]
	if !isKnown {
		pkg = readVendored(importer, importPath)
		p.vendoredApart[importPath] = pkg
	}
	if pkg == nil {
		return nil
	}
	return p.Check(pkg)
}

// VendoredConstant returns the value of a constant in a package that the importer's module has vendored, or nil.
func (p *Program) VendoredConstant(importer *Package, importPath, name string) constant.Value {
	if libtypes.IsLinked(importPath) {
		return nil
	}
	pkg := p.readApart(importer, importPath)
	if pkg == nil {
		return nil
	}
	if c, ok := pkg.Types.Scope().Lookup(name).(*types.Const); ok && c.Val().Kind() != constant.Unknown {
		return c.Val()
	}
	return nil
}

// RequiredVersion returns the version of a module that the package's go.mod asks for, or "".
func (p *Package) RequiredVersion(modulePath string) string {
	text, _ := os.ReadFile(filepath.Join(p.module, "go.mod"))
	if mod, err := modfile.ParseLax("go.mod", text, nil); err == nil {
		for _, r := range mod.Require {
			if r.Mod.Path == modulePath {
				return r.Mod.Version
			}
		}
	}
	return ""
}
