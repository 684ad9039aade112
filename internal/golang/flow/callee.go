package flow

import (
	"cmp"
	"go/ast"
	"go/types"
	"regexp"
	"strings"

	"github.com/colvet/colvet/internal/golang/gotypes"
)

// callee names a function whose body is not read. Any part may be unknown.
type callee struct {
	// library is an import path without its major version.
	library string
	// typ is the receiver's.
	typ, name string
}

func (c callee) String() string {
	parts := []string{c.library[strings.LastIndex(c.library, "/")+1:], c.typ, c.name}
	if c.library == unknownCode {
		parts = parts[1:]
	}
	return cmp.Or(strings.Join(strings.Fields(strings.Join(parts, " ")), "."), "a function that was not found")
}

// majorVersion finds the /v2 of a module, so that one row serves all its versions. A path does not show where its module
// ends, so this goes by what usually follows: the end, or a folder that modules have at their root.
var majorVersion = regexp.MustCompile(`/v\d+(/(?:pkg|apis?|util)\b|$)`)

// libraryOf returns an import path as the table has it.
func libraryOf(importPath string) string {
	// An API's version, as in k8s.io/api/core/v1, stays.
	if strings.Contains(importPath, "/v") && !strings.HasSuffix(importPath, "/v1") {
		return majorVersion.ReplaceAllString(importPath, "$1")
	}
	return importPath
}

func calleeOf(importPath, typ, name string) callee {
	return callee{library: libraryOf(importPath), typ: typ, name: name}
}

func (s *solver) calleeFor(object *types.Func) callee {
	if receiver := object.Signature().Recv(); receiver != nil && namedOf(known(receiver.Type())) != nil {
		return s.calleeForType(receiver.Type(), object.Name())
	}
	return s.calleeIn(object.Pkg(), "", object.Name())
}

func (s *solver) calleeForType(receiver types.Type, name string) callee {
	named := namedOf(known(receiver))
	if named == nil {
		return callee{name: name}
	}
	return s.calleeIn(named.Obj().Pkg(), named.Obj().Name(), name)
}

func (s *solver) calleeIn(pkg *types.Package, typ, name string) callee {
	switch source := s.program.SourceOf(pkg); {
	case pkg == nil:
		return callee{library: "builtin", typ: typ, name: name}
	case source != nil && source.Generated == gotypes.Clients:
		return callee{library: generatedClients, typ: typ, name: name}
	case s.program.IsOwn(pkg):
		return callee{typ: typ, name: name}
	}
	return calleeOf(pkg.Path(), typ, name)
}

// undeclaredCallee names a function that the checker did not find.
func (s *solver) undeclaredCallee(fun ast.Expr) callee {
	from := callee{name: nameIn(fun).Name}
	if selector, ok := fun.(*ast.SelectorExpr); ok {
		from = s.calleeIn(s.importedBy(selector), "", from.name)
	}
	if from.library != "" {
		return from
	}
	// The files of conversion-gen and defaulter-gen are not read.
	switch {
	case strings.HasPrefix(from.name, "SetObjectDefaults_"):
		from.library = ownFunctions
	case strings.HasPrefix(from.name, "Convert_"), strings.HasPrefix(from.name, "autoConvert_"):
		from.library = generatedConversions
	}
	return from
}
