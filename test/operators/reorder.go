package operators

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"math/rand/v2"
	"path"
	"slices"
	"strings"
)

// Reordered returns the operator with each package's functions dealt anew among its files, and with the files and
// their declarations in another order.
func (o *Operator) Reordered(random *rand.Rand) (*Operator, error) {
	// These have a header or a name that means something.
	fixed := []string{groupFile.path(), deepCopyFile.path(), testFile.path(), entryFile.path()}
	files := maps.Clone(o.files)
	for _, p := range ownPackages {
		names := slices.DeleteFunc(o.filesOf(p), func(name string) bool { return slices.Contains(fixed, name) })
		decls := make([][]string, len(names))
		for i, name := range names {
			functions, others, err := splitDecls(o.files[name])
			if err != nil {
				return nil, err
			}
			decls[i] = append(decls[i], others...)
			for _, function := range functions {
				to := random.IntN(len(names))
				decls[to] = append(decls[to], function)
			}
			delete(files, name)
		}
		for i, rank := range random.Perm(len(names)) {
			dealt := decls[i]
			random.Shuffle(len(dealt), func(a, b int) { dealt[a], dealt[b] = dealt[b], dealt[a] })
			text, err := withImports(o.module(), "package "+p.name+"\n\n", strings.Join(dealt, "\n\n"))
			if err != nil {
				return nil, err
			}
			files[path.Join(p.dir, fmt.Sprintf("f%d_%s", rank, path.Base(names[i])))] = text
		}
	}
	return o.variant("reordered", files), nil
}

// splitDecls returns the text of each declaration but the imports, with the comments above it.
func splitDecls(text string) (functions, others []string, err error) {
	parsed, err := parser.ParseFile(token.NewFileSet(), "", text, parser.SkipObjectResolution)
	if err != nil {
		return nil, nil, err
	}
	start := parsed.Name.End()
	for _, decl := range parsed.Decls {
		declText := text[start-parsed.FileStart : decl.End()-parsed.FileStart]
		start = decl.End()
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			functions = append(functions, declText)
		case *ast.GenDecl:
			if decl.Tok != token.IMPORT {
				others = append(others, declText)
			}
		}
	}
	return functions, others, nil
}
