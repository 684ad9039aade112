package gotypes

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"slices"
	"strings"

	"github.com/colvet/colvet/internal/sys/repo"
)

// ImportPaths returns what the package's files import.
func (p *Package) ImportPaths() []string {
	p.readImports.Do(func() {
		for _, f := range p.Files {
			p.imports = append(p.imports, importsIn(f.Text)...)
		}
		p.imports = slices.Compact(slices.Sorted(slices.Values(p.imports)))
	})
	return p.imports
}

func importsIn(text []byte) []string {
	var paths []string
	header, _ := parser.ParseFile(token.NewFileSet(), "", text, parser.ImportsOnly|parser.SkipObjectResolution)
	for _, spec := range header.Imports {
		paths = append(paths, strings.Trim(spec.Path.Value, `"`))
	}
	return paths
}

func pathOf(spec *ast.ImportSpec) string { return strings.Trim(spec.Path.Value, "\"`") }

// importsOf returns the repository's own packages that one imports.
func (t *Tree) importsOf(pkg *Package) []*Package { return t.ownOf(pkg.ImportPaths()) }

func (t *Tree) ownOf(importPaths []string) []*Package {
	var imported []*Package
	for _, importPath := range importPaths {
		if other := t.Imported(importPath); other != nil {
			imported = append(imported, other)
		}
	}
	return imported
}

// closure returns the packages and all that the steps lead to from them.
func closure(start []*Package, step func(*Package) []*Package) map[*Package]bool {
	reached := map[*Package]bool{}
	for queue := slices.Clone(start); len(queue) > 0; queue = queue[1:] {
		if pkg := queue[0]; !reached[pkg] {
			reached[pkg] = true
			queue = append(queue, step(pkg)...)
		}
	}
	return reached
}

// Reaching returns the packages that import one of the given ones, directly or not.
func (t *Tree) Reaching(targets []*Package) map[*Package]bool {
	importers := map[*Package][]*Package{}
	for _, pkg := range t.Packages {
		for _, imported := range t.importsOf(pkg) {
			importers[imported] = append(importers[imported], pkg)
		}
	}
	return closure(targets, func(pkg *Package) []*Package { return importers[pkg] })
}

// InProgram reports whether one of the repository's programs imports the package, directly or not.
func (t *Tree) InProgram(pkg *Package) bool {
	t.findPrograms.Do(func() {
		t.inProgram = closure(t.where(func(p *Package) bool { return p.Name == "main" }), t.importsOf)
	})
	return t.inProgram[pkg]
}

// IsProduct is false only for a package that neither a program nor the product imports, in a folder that its own module keeps for tests,
// examples or the like.
func (t *Tree) IsProduct(pkg *Package) bool {
	t.findProduct.Do(func() {
		t.inProduct = closure(t.where(func(p *Package) bool { return p.role == repo.Product }), t.importsOf)
	})
	return t.inProduct[pkg] || pkg.isInGroupFolder() || t.InProgram(pkg)
}

// IsOnlyForTestsOrExamples holds for a package in a folder that is plainly for those, if nothing outside such folders imports it.
func (t *Tree) IsOnlyForTestsOrExamples(pkg *Package) bool {
	t.findUsed.Do(func() {
		t.usedByProduct = closure(t.where(func(p *Package) bool { return p.plainRole == repo.Product }), t.importsOf)
	})
	return !t.usedByProduct[pkg] && !pkg.isInGroupFolder()
}

// isInGroupFolder holds where a folder such as samples is named after its API group, and so says nothing of a role.
func (p *Package) isInGroupFolder() bool {
	return p.role == repo.Example && p.api != nil && slices.ContainsFunc(p.api.groups, func(group string) bool {
		return strings.HasPrefix(group, filepath.Base(filepath.Dir(p.Dir))+".")
	})
}
