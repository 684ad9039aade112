// Package gotypes reads a repository's Go source. Scan takes folders and returns a Tree of their packages, as text. Tree.Load
// gives an Index of the kinds' types, with their fields and markers, and Definition makes a CRD of those. The tree's Program
// parses and type-checks each package once, when it is first asked for. Nothing is built or downloaded: most imports from
// other modules stay unresolved, and code that does not compile is fine.
package gotypes

import (
	"bytes"
	"cmp"
	"context"
	"go/parser"
	"go/token"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"golang.org/x/mod/modfile"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/sys/listing"
	"github.com/colvet/colvet/internal/sys/repo"
	"github.com/colvet/colvet/internal/sys/spell"
	"github.com/colvet/colvet/internal/sys/yamlfile"
)

// MaxSource is the most Go source that is kept for reading a controller.
const MaxSource = 64 << 20

// Tree is the Go packages of a repository, as text.
type Tree struct {
	Packages []*Package
	// TooLarge is set when the source passed MaxSource. Only API packages are kept past that.
	TooLarge bool
	// Scripts are the product's files in other languages that may patch a status.
	Scripts  []*File
	byImport map[string]*Package
	size     int
	// modules holds the paths of the product's modules, by folder.
	modules map[string]string

	// tests holds the paths of the test files, and allFiles those of the files in any language.
	tests, allFiles []string
	program         *Program

	findPrograms, findProduct, findUsed, findKinds, findEmbeddedMeta sync.Once
	kinds                                                            []Declared
	keepsEmbeddedMeta                                                bool
	inProgram, inProduct, usedByProduct                              map[*Package]bool
}

// Package is a folder of Go files, less tests and the generated code that only copies or converts.
type Package struct {
	Dir, ImportPath, Name string
	Files                 []*File
	// api is nil unless it looks like an API package.
	api *api
	// outline is nil until it is asked for.
	outline   *outline
	Generated Generated
	// role is what the names of its folders within its module suggest, and plainRole what those from the root leave no doubt of.
	role, plainRole repo.Role
	// module is the folder of its go.mod, or "".
	module     string
	isVendored bool

	mentions    map[string]bool
	readImports sync.Once
	imports     []string
}

// File is a Go file.
type File = yamlfile.File

// Root returns the folder whose Go source may concern a file: its repository, or else its Go project, or else "".
func Root(path string) string {
	if root := repo.Root(filepath.Dir(path)); root != "" {
		return speltLike(path, root)
	}
	return ProjectOf(path)
}

// ProjectOf returns the nearest folder above a file that holds a Go project, or "".
func ProjectOf(path string) string {
	for _, up := range repo.Upward(filepath.Dir(path)) {
		if slices.ContainsFunc([]string{"go.mod", "PROJECT", "api/go.mod"}, func(name string) bool { return repo.Exists(filepath.Join(up, name)) }) {
			return speltLike(path, up)
		}
	}
	return ""
}

func speltLike(path, absolute string) string {
	if filepath.IsAbs(path) {
		return absolute
	}
	return repo.Relative(".", absolute)
}

// IsSource reports whether a file of that name is read.
func IsSource(name string) bool {
	name, isGo := strings.CutSuffix(name, ".go")
	// The go command passes over these too.
	isHidden := strings.HasPrefix(name, ".") || strings.HasPrefix(name, "_")
	if !isGo || isHidden {
		return false
	}
	if strings.HasSuffix(name, "_test") || strings.HasSuffix(name, ".pb") {
		return false
	}
	words := spell.WordsOf(name)
	isBoilerplate := words.Has("generated zz") && words.Has("deepcopy conversion openapi swagger defaults")
	return !isBoilerplate && !words.Has("bindata")
}

// IsTest reports whether a file of that name holds Go tests. Only its imports are read, and its calls of colvettest.
func IsTest(name string) bool { return strings.HasSuffix(name, "_test.go") }

func newTree(ctx context.Context) *Tree {
	t := &Tree{byImport: map[string]*Package{}, modules: map[string]string{}}
	t.program = newProgram(ctx, t)
	return t
}

// Scan reads the Go files under the roots.
func Scan(ctx context.Context, lister *listing.Lister, roots []string) (*Tree, error) {
	tree := newTree(ctx)
	seen := map[string]bool{}
	for _, root := range roots {
		byDir := map[string][]listing.File{}
		for _, f := range lister.Own(ctx, root).Files {
			if !seen[f.Real] {
				byDir[f.Dir().Path] = append(byDir[f.Dir().Path], f)
				tree.allFiles = append(tree.allFiles, f.Path)
			}
			seen[f.Real] = true
		}
		for _, dir := range slices.Sorted(maps.Keys(byDir)) {
			if ctx.Err() == nil {
				tree.read(root, dir, byDir[dir])
			}
		}
	}
	return tree, model.Interrupted(ctx)
}

func (t *Tree) read(root, dir string, files []listing.File) {
	pkg := &Package{Dir: dir}
	for _, f := range files {
		if IsTest(f.Name()) {
			t.tests = append(t.tests, f.Path)
		} else if !IsSource(f.Name()) {
			if text := patchingScript(f.Path); text != nil && repo.RoleOf(repo.Relative(root, dir)) == repo.Product {
				t.Scripts = append(t.Scripts, &File{Name: f.Path, Text: text})
			}
		} else if file, err := yamlfile.Read(f.Path); err == nil && !isIgnored(file.Text) {
			pkg.Files = append(pkg.Files, file)
		}
	}
	if len(pkg.Files) == 0 {
		return
	}
	module, modulePath := moduleOf(dir)
	within := filepath.ToSlash(repo.Relative(cmp.Or(module, root), dir))
	pkg.ImportPath = path.Join(modulePath, within)
	pkg.role = repo.RoleOf(within)
	pkg.plainRole = repo.PlainRoleOf(repo.Relative(root, dir))
	if modulePath != "" && pkg.plainRole == repo.Product && repo.RoleOf(repo.Relative(root, module)) == repo.Product {
		t.modules[module] = modulePath
	}
	if module != "" {
		pkg.module = speltLike(dir, module)
	}
	t.add(pkg)
}

// moduleOf returns the folder and the path of the module that holds a folder. Before modules, a project's import
// path was nowhere in its files.
func moduleOf(dir string) (folder, modulePath string) {
	for _, up := range repo.Upward(dir) {
		if mod, err := os.ReadFile(filepath.Join(up, "go.mod")); err == nil {
			return up, modfile.ModulePath(mod)
		}
	}
	return "", ""
}

var ignoreTag = regexp.MustCompile(`(?m)^//(go:build| \+build) (ignore|tools)\s*$`)

func isIgnored(text []byte) bool {
	head, _, _ := bytes.Cut(text, []byte("\npackage "))
	return bytes.Contains(head, []byte("build ")) && ignoreTag.Match(head)
}

func (t *Tree) add(pkg *Package) {
	for _, f := range pkg.Files {
		t.size += len(f.Text)
		if pkg.Name == "" || pkg.Name == "main" {
			pkg.Name = packageName(f.Text)
		}
	}
	pkg.Generated = generatedIn(pkg.Files)
	if pkg.Generated == NotGenerated {
		pkg.api = t.apiOf(pkg)
	}
	t.TooLarge = t.size > MaxSource
	if pkg.api != nil || !t.TooLarge {
		t.Packages = append(t.Packages, pkg)
		t.byImport[pkg.ImportPath] = pkg
	}
}

func packageName(text []byte) string {
	clause, _ := parser.ParseFile(token.NewFileSet(), "", text, parser.PackageClauseOnly|parser.SkipObjectResolution)
	return clause.Name.Name
}

// Imported returns the repository's own package of that import path, or nil.
func (t *Tree) Imported(importPath string) *Package {
	if pkg := t.byImport[importPath]; pkg != nil {
		return pkg
	}
	// A project with no go.mod is taken to live at HOST/OWNER/NAME.
	parts := strings.SplitN(importPath, "/", 4)
	isOtherHost := strings.Contains(parts[0], ".") && !strings.Contains(parts[0], "k8s.io")
	if len(parts) == 4 && isOtherHost {
		return t.byImport[parts[3]]
	}
	return nil
}

// FolderOf returns the folder of a package of the current module, by its import path, or "".
func FolderOf(importPath string) string {
	module, modulePath := moduleOf(".")
	if rest, isOwn := strings.CutPrefix(importPath, modulePath+"/"); isOwn && modulePath != "" {
		return repo.Relative(".", filepath.Join(module, rest))
	}
	return ""
}
