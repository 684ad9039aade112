package gotypes

import (
	"bytes"
	"context"
	"fmt"
	"go/ast"
	"go/build"
	"go/token"
	"go/types"
	"io"
	"path/filepath"
	"slices"

	"github.com/colvet/colvet/internal/golang/libtypes"
	"github.com/colvet/colvet/internal/model"
)

// Program parses and type-checks a tree's packages as they are asked for, each once. It is not safe for concurrent use.
type Program struct {
	*Tree
	Files *token.FileSet
	Info  *Info

	ctx         context.Context
	libraries   *libtypes.Set
	parsedFiles map[*File]*parsedFile
	checked     map[*Package]*Checked
	byTypes     map[*types.Package]*Checked
	// vendored holds the packages that give types, and vendoredApart those that are read for a constant or a column.
	vendored, vendoredApart map[string]*Package
	// syntaxErrors holds the first of each file that does not parse.
	syntaxErrors map[*File]error
	declarations map[types.Object]declaration
	shapes       map[types.Type]*Shape
}

// Checked is a package whose declarations have their types. Its function bodies wait for CheckBodies.
type Checked struct {
	*Package
	Types  *types.Package
	Syntax []*Syntax

	info      *types.Info
	constants []Constant
}

// FileAt returns the file of the package that holds a position, or nil.
func (c *Checked) FileAt(pos token.Pos) *Syntax {
	for _, file := range c.Syntax {
		if file.FileStart <= pos && pos < file.FileEnd {
			return file
		}
	}
	return nil
}

// Syntax is a parsed file.
type Syntax struct {
	*ast.File
	Source  *File
	Package *Checked

	preparer       preparer
	hasTypedBodies bool
}

// Program returns the tree's one program.
func (t *Tree) Program() *Program { return t.program }

func newProgram(ctx context.Context, t *Tree) *Program {
	return &Program{
		Tree:          t,
		Files:         token.NewFileSet(),
		Info:          &Info{},
		ctx:           ctx,
		libraries:     libtypes.NewSet(),
		parsedFiles:   map[*File]*parsedFile{},
		checked:       map[*Package]*Checked{},
		byTypes:       map[*types.Package]*Checked{},
		vendored:      map[string]*Package{},
		vendoredApart: map[string]*Package{},
		syntaxErrors:  map[*File]error{},
		declarations:  map[types.Object]declaration{},
		shapes:        map[types.Type]*Shape{},
	}
}

// HasSyntaxErrors reports whether a file that was needed does not parse.
func (p *Program) HasSyntaxErrors() bool { return len(p.syntaxErrors) > 0 }

// SourceOf returns the package of the repository or its vendor folder that has the types, or nil.
func (p *Program) SourceOf(pkg *types.Package) *Checked { return p.byTypes[pkg] }

// IsOwn reports whether the types are those of a package of the repository, and not a vendored one.
func (p *Program) IsOwn(pkg *types.Package) bool {
	return p.byTypes[pkg] != nil && !p.byTypes[pkg].isVendored
}

// IfChecked returns the package if it has been checked, and else nil.
func (p *Program) IfChecked(pkg *Package) *Checked { return p.checked[pkg] }

// Check gives the package's declarations their types. It returns nil in a circle of imports, and once the context has ended.
func (p *Program) Check(pkg *Package) *Checked {
	if checked, started := p.checked[pkg]; started || p.ctx.Err() != nil {
		return checked
	}
	// An import that leads back here finds this nil, which ends the circle.
	p.checked[pkg] = nil
	checked := &Checked{Package: pkg, Types: types.NewPackage(pkg.ImportPath, pkg.Name), info: newPackageInfo()}
	// Of two declarations of one name, the checker keeps the first.
	var built, others []*ast.File
	for _, f := range pkg.Files {
		syntax, err := p.parsed(f).File, p.parsed(f).err
		if err != nil && !pkg.isVendored {
			p.syntaxErrors[f] = err
		}
		if err != nil || syntax.Name.Name != pkg.Name {
			continue
		}
		p.Info.add(syntax, checked.info)
		checked.Syntax = append(checked.Syntax, &Syntax{File: syntax, Source: f, Package: checked, preparer: p.prepare(pkg, f, syntax)})
		if isBuilt(f) {
			built = append(built, syntax)
		} else {
			others = append(others, syntax)
		}
	}
	declareAsAny(checked.Types)
	p.runChecker(checked, append(built, others...), false)
	if pkg.mayHaveDeepCopies() {
		p.declareDeepCopies(checked.Types)
	}
	p.checked[pkg] = checked
	p.byTypes[checked.Types] = checked
	return checked
}

func (p *Package) mayHaveDeepCopies() bool {
	if p.api != nil || p.isVendored {
		return true
	}
	return p.Mentions("deepcopy-gen") || p.Mentions("+kubebuilder:object")
}

// CheckBodies gives types to the code in the functions of one package's files, and in the values of their variables.
// Files that are given together take less time.
func (p *Program) CheckBodies(files ...*Syntax) {
	var unchecked []*ast.File
	for _, file := range files {
		if !file.hasTypedBodies {
			file.hasTypedBodies = true
			unchecked = append(unchecked, file.blanked())
		}
	}
	if len(unchecked) > 0 {
		p.runChecker(files[0].Package, unchecked, true)
	}
}

// blanked returns the file's code under the blank name, since its package has the real names already.
func (file *Syntax) blanked() *ast.File {
	blank := *file.File
	blank.Decls = nil
	for _, decl := range file.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			file.preparer.prepareBody(decl)
			function := *decl
			function.Name = &ast.Ident{NamePos: decl.Name.Pos(), Name: "_"}
			blank.Decls = append(blank.Decls, &function)
		case *ast.GenDecl:
			switch decl.Tok {
			case token.IMPORT:
				blank.Decls = append(blank.Decls, decl)
			case token.VAR:
				blank.Decls = append(blank.Decls, blankVariables(decl))
			}
		}
	}
	return &blank
}

func blankVariables(decl *ast.GenDecl) *ast.GenDecl {
	blank := &ast.GenDecl{TokPos: decl.TokPos, Tok: token.VAR}
	for _, spec := range decl.Specs {
		variables := *spec.(*ast.ValueSpec)
		variables.Names = slices.Clone(variables.Names)
		for i, name := range variables.Names {
			variables.Names[i] = &ast.Ident{NamePos: name.Pos(), Name: "_"}
		}
		blank.Specs = append(blank.Specs, &variables)
	}
	return blank
}

// runChecker goes on past type errors, of which there are many: most of another module's names are not declared.
func (p *Program) runChecker(pkg *Checked, files []*ast.File, withBodies bool) {
	defer func() {
		if cause := recover(); cause != nil {
			p.syntaxErrors[pkg.Files[0]] = fmt.Errorf("the type checker gave up on its package: %v", cause)
		}
	}()
	config := &types.Config{
		Importer: importer{p, pkg.Package}, IgnoreFuncBodies: !withBodies, FakeImportC: true, DisableUnusedImportCheck: true, Error: func(error) {},
	}
	_ = types.NewChecker(config, p.Files, pkg.Types, pkg.info).Files(files)
}

// importer resolves the imports of one package.
type importer struct {
	*Program
	of *Package
}

func (i importer) Import(importPath string) (*types.Package, error) {
	if importPath == "unsafe" {
		return types.Unsafe, nil
	}
	if pkg := i.sourceFor(i.of, importPath); pkg != nil && i.Check(pkg) != nil {
		return i.checked[pkg].Types, nil
	}
	return i.libraries.Package(importPath), nil
}

// isBuilt reports whether controller-gen would see the file on Linux.
func isBuilt(f *File) bool {
	target := build.Context{
		GOOS: "linux", GOARCH: "amd64", Compiler: "gc", ReleaseTags: build.Default.ReleaseTags, BuildTags: []string{"ignore_autogenerated"},
	}
	target.OpenFile = func(string) (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(f.Text)), nil }
	matches, err := target.MatchFile(filepath.Split(f.Name))
	return matches || err != nil
}

// Position returns the file and line of a place in the source.
func (p *Program) Position(pos token.Pos) model.Position {
	at := p.Files.PositionFor(pos, false)
	return model.Position{File: at.Filename, Line: at.Line}
}
