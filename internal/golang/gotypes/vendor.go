package gotypes

import (
	"go/types"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/colvet/colvet/internal/sys/yamlfile"
)

// IsPlumbing holds for the libraries that never put anything of their own in a custom resource's status.
func IsPlumbing(importPath string) bool {
	host, _, _ := strings.Cut(importPath, "/")
	isKnown := func(known string) bool { return strings.Contains("/"+importPath, known) }
	return host != "" && !strings.Contains(host, ".") || slices.ContainsFunc([]string{
		"/k8s.io/", "/sigs.k8s.io/controller-runtime", "/golang.org/x/", "/google.golang.org/", "/go.uber.org/", "/go.opentelemetry.io/", "/go-logr/",
		"/google/go-cmp", "/pkg/errors", "/samber/lo", "/prometheus/client_", "/logrus", "/yaml",
	}, isKnown)
}

// IsNeverRead holds for a vendored file of such a library.
func IsNeverRead(name string) bool {
	_, importPath, isVendored := strings.Cut("/"+name, "/vendor/")
	return isVendored && IsPlumbing(importPath)
}

// IsVendored reports whether the package is another module's, read from vendor/.
func (p *Package) IsVendored() bool { return p.isVendored }

// IsVendored reports whether the types are those of a vendored package.
func (p *Program) IsVendored(checked *types.Package) bool {
	return checked != nil && p.vendored[checked.Path()] != nil && p.vendored[checked.Path()].Types == checked
}

// vendoredFor returns the package as the importer's module has vendored it, or nil. The module cache is never read,
// since the verdict would then differ from one machine to the next.
func (p *Program) vendoredFor(importer *Package, importPath string) *Package {
	if pkg, isKnown := p.vendored[importPath]; isKnown || importer.module == "" || IsPlumbing(importPath) || !filepath.IsLocal(importPath) {
		return pkg
	}
	dir := filepath.Join(importer.module, "vendor", filepath.FromSlash(importPath))
	pkg := &Package{Dir: dir, ImportPath: importPath, module: importer.module, isVendored: true}
	names, _ := fs.Glob(os.DirFS(dir), "*.go")
	for _, name := range names {
		if !IsSource(name) {
			continue
		}
		if file, err := yamlfile.Read(filepath.Join(dir, name)); err == nil && isBuilt(&File{File: file}) {
			pkg.Name = packageName(file.Text)
			pkg.Files = append(pkg.Files, &File{File: file})
		}
	}
	if len(pkg.Files) == 0 {
		return nil
	}
	p.vendored[importPath] = pkg
	return pkg
}

// VendoredConstant returns the value of a string constant in a package that the importer's module has vendored.
func (p *Program) VendoredConstant(importer *Package, importPath, name string) (string, bool) {
	pkg := p.vendoredFor(importer, importPath)
	if pkg == nil || p.Check(pkg) == nil {
		return "", false
	}
	return p.TextOf(pkg.Types.Scope().Lookup(name))
}

// RequiredVersion returns the version of a module that the package's go.mod asks for, or "".
func (p *Program) RequiredVersion(pkg *Package, modulePath string) string {
	text, _ := os.ReadFile(filepath.Join(pkg.module, "go.mod"))
	if mod, err := modfile.ParseLax("go.mod", text, nil); err == nil {
		for _, r := range mod.Require {
			if r.Mod.Path == modulePath {
				return r.Mod.Version
			}
		}
	}
	return ""
}
