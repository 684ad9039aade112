// Package gotypes reads the Go types that CRDs are generated from. It only parses, so the user's module
// need not compile and nothing is downloaded.
package gotypes

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/sys/repo"
	"github.com/colvet/colvet/internal/sys/yamlfile"
)

// Index holds the packages under some folders.
type Index struct {
	// Notes name the files that could be read only in part.
	Notes    []string
	files    *token.FileSet
	packages []*goPackage
}

type goPackage struct {
	dir, importPath string
	group, version  string
	types           map[string]declaration
}

type declaration struct {
	spec *ast.TypeSpec
	decl *ast.GenDecl
	file *ast.File
	pkg  *goPackage
}

// Discover returns the API folders of the Go projects that the files lie in.
func Discover(files []string) []string {
	var dirs []string
	seen := map[string]bool{}
	for _, file := range files {
		if seen[filepath.Dir(file)] || !repo.Exists(file) {
			continue
		}
		seen[filepath.Dir(file)] = true
		for _, dir := range repo.Upward(filepath.Dir(file)) {
			if !repo.Exists(filepath.Join(dir, "PROJECT")) && !repo.Exists(filepath.Join(dir, "go.mod")) && !repo.Exists(filepath.Join(dir, "api", "go.mod")) {
				continue
			}
			for _, name := range []string{"api", "apis", "pkg/apis"} {
				api := filepath.Join(dir, name)
				if !filepath.IsAbs(file) {
					api = repo.Relative(".", api)
				}
				if repo.Exists(api) && !slices.Contains(dirs, api) {
					dirs = append(dirs, api)
				}
			}
			break
		}
	}
	return dirs
}

// Load parses the Go files in and under the folders. A trailing /... is allowed, as controller-gen takes it.
func Load(dirs []string) (*Index, error) {
	index := &Index{files: token.NewFileSet()}
	for _, dir := range dirs {
		root := filepath.Clean(strings.TrimSuffix(dir, "..."))
		if info, err := os.Stat(root); err == nil && info.IsDir() {
			// The separator makes the walk enter a root that is a symlink.
			root += string(filepath.Separator)
		}
		err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil:
				return model.FileError(filepath.Clean(path), err)
			case entry.IsDir() && path != root && (slices.Contains([]string{"vendor", "testdata"}, entry.Name()) || strings.HasPrefix(entry.Name(), ".")):
				return fs.SkipDir
			case entry.IsDir() || !IsSource(entry.Name()):
				return nil
			}
			return index.parse(path)
		})
		if err != nil {
			return nil, err
		}
	}
	return index, nil
}

// IsSource reports whether a file of that name can declare API types.
func IsSource(name string) bool {
	return strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_test.go") && !strings.HasPrefix(name, "zz_generated.")
}

func (x *Index) parse(path string) error {
	text, err := yamlfile.Read(path)
	if err != nil {
		return err
	}
	file, err := parser.ParseFile(x.files, path, text.Text, parser.ParseComments|parser.SkipObjectResolution)
	if err != nil {
		x.Notes = append(x.Notes, "Go types not read: "+err.Error())
		return nil //nolint:nilerr // what is missing would read as drift, so the file is left out
	}
	pkg := x.packageIn(filepath.Dir(path), file.Name.Name)
	for _, group := range file.Comments {
		for _, comment := range group.List {
			if name, ok := strings.CutPrefix(commentText(comment), "+groupName="); ok {
				pkg.group = strings.Trim(name, `"`)
			} else if name, ok := strings.CutPrefix(commentText(comment), "+versionName="); ok {
				pkg.version = strings.Trim(name, `"`)
			}
		}
	}
	for _, decl := range file.Decls {
		if decl, ok := decl.(*ast.GenDecl); ok && decl.Tok == token.TYPE {
			for _, spec := range decl.Specs {
				spec := spec.(*ast.TypeSpec)
				pkg.types[spec.Name.Name] = declaration{spec, decl, file, pkg}
			}
		}
	}
	return nil
}

func (x *Index) packageIn(dir, name string) *goPackage {
	if i := slices.IndexFunc(x.packages, func(p *goPackage) bool { return p.dir == dir }); i >= 0 {
		return x.packages[i]
	}
	pkg := &goPackage{dir: dir, version: name, types: map[string]declaration{}}
	for _, root := range repo.Upward(dir) {
		if mod, err := os.ReadFile(filepath.Join(root, "go.mod")); err == nil {
			pkg.importPath = path.Join(modfile.ModulePath(mod), filepath.ToSlash(repo.Relative(root, dir)))
			break
		}
	}
	x.packages = append(x.packages, pkg)
	return pkg
}

// Lookup returns the Go type of a kind, or nil. A package with no +groupName serves for any group.
func (x *Index) Lookup(kind schema.GroupVersionKind) *Type {
	if x == nil {
		return nil
	}
	for _, group := range []string{kind.Group, ""} {
		for _, pkg := range x.packages {
			if d, ok := pkg.types[kind.Kind]; ok && pkg.group == group && pkg.version == kind.Version {
				return x.newType(d)
			}
		}
	}
	return nil
}

func (x *Index) position(pos token.Pos) model.Position {
	p := x.files.PositionFor(pos, false)
	return model.Position{File: p.Filename, Line: p.Line}
}

func commentText(c *ast.Comment) string { return strings.TrimSpace(strings.TrimPrefix(c.Text, "//")) }
