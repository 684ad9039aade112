package gotypes

import "go/ast"

// NamesResource is the method by which a type tells apiserver-runtime what it is served as.
const NamesResource = "GetGroupVersionResource"

// IsServedObject reports whether a type is made to be served by apiserver-runtime or a fork of it, and so is no CRD's.
// The method alone does not show that, since a CRD's type may have a helper of that name.
func (t *Tree) IsServedObject(pkg *Package, typeName string) bool {
	if !pkg.Mentions(NamesResource) {
		return false
	}
	methods := map[string]bool{}
	for _, f := range pkg.Files {
		for _, decl := range t.program.parsed(f).Decls {
			if method, isFunction := decl.(*ast.FuncDecl); isFunction && receiverOf(method) == typeName {
				methods[method.Name.Name] = true
			}
		}
	}
	if !methods[NamesResource] {
		return false
	}
	return methods["NewList"] || methods["ConvertToTable"] || t.ProductMentions(`"sigs.k8s.io/apiserver-runtime/`)
}

// receiverOf returns "" for a plain function.
func receiverOf(function *ast.FuncDecl) string {
	if function.Recv == nil || len(function.Recv.List) == 0 {
		return ""
	}
	if name := lastIdent(function.Recv.List[0].Type); name != nil {
		return name.Name
	}
	return ""
}
