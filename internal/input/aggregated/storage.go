package aggregated

import (
	"go/ast"
	"slices"
	"strings"

	"github.com/colvet/colvet/internal/model"
)

// storage is what a REST storage does for kubectl get.
type storage struct {
	isKnown, isListable, isDefault bool
	convertor                      model.Position
}

// isStore holds for a literal of the generic registry's Store.
func isStore(e expr) bool {
	literal, ok := e.Expr.(*ast.CompositeLit)
	return ok && lastName(literal.Type) == "Store" && strings.HasSuffix(e.at(literal.Type).importPath(), "/registry/generic/registry")
}

// storageOf follows a value to the literals that it can be.
func (f *finder) storageOf(value expr) storage {
	var found storage
	for _, origin := range f.origins(value) {
		if s := f.storageIn(origin, 0); s.isListable || s.isKnown && !found.isListable {
			found = s
		}
	}
	return found
}

// storageIn reads a literal. What its own methods do not decide, the values that it embeds do.
func (f *finder) storageIn(e expr, depth int) storage {
	const deepest = 4
	literal, ok := e.Expr.(*ast.CompositeLit)
	if !ok || depth > deepest {
		return storage{}
	}
	f.traced[literal] = true
	if isStore(e) {
		return f.convertorOf(e.field("TableConvertor"))
	}
	pkg, name := f.packageOf(e.at(literal.Type)), lastName(literal.Type)
	if pkg == nil {
		return storage{}
	}
	s := storage{isKnown: true}
	for _, embedded := range pkg.embedded[name] {
		if embedded == "TableConvertor" {
			continue
		}
		if embedded == "Store" || embedded == "Lister" || embedded == "StandardStorage" {
			s.isKnown = false
		}
		for _, origin := range f.origins(e.fieldOrOnly(embedded)) {
			if inner := f.storageIn(origin, depth+1); inner.isListable {
				s = inner
			}
		}
	}
	if list, ok := pkg.functions[name+".List"]; ok {
		s.isKnown, s.isListable = true, !isAlwaysEmpty(list)
	}
	convertor := s
	if convert, ok := pkg.functions[name+".ConvertToTable"]; ok {
		convertor = f.convertorInMethod(convert, e)
	} else if given := e.field("TableConvertor"); given.Expr != nil {
		convertor = f.convertorOf(given)
	}
	s.isDefault, s.convertor = convertor.isDefault, convertor.convertor
	return s
}

// convertorOf is the default only if the value can be nothing else, so that a fallback is not blamed.
func (f *finder) convertorOf(value expr) storage {
	s := storage{isKnown: true, isListable: true}
	origins := f.origins(value)
	isOther := func(e expr) bool {
		call, ok := e.Expr.(*ast.CallExpr)
		return !ok || lastName(call.Fun) != "NewDefaultTableConvertor"
	}
	if s.isDefault = len(origins) > 0 && !slices.ContainsFunc(origins, isOther); s.isDefault {
		s.convertor = origins[0].position()
	} else if value.Expr != nil {
		s.convertor = value.position()
	}
	return s
}

// convertorInMethod looks through a method that does nothing but pass the call on.
func (f *finder) convertorInMethod(method function, owner expr) storage {
	own := storage{convertor: method.file.at(method.Name).position()}
	results := method.results(0)
	if len(results) != 1 {
		return own
	}
	call, _ := results[0].Expr.(*ast.CallExpr)
	if call == nil {
		return own
	}
	selector, ok := call.Fun.(*ast.SelectorExpr)
	if !ok || selector.Sel.Name != "ConvertToTable" {
		return own
	}
	inner := results[0].at(selector.X)
	if given := owner.field(lastName(selector.X)); given.Expr != nil {
		inner = given
	}
	if s := f.convertorOf(inner); s.isDefault {
		return s
	}
	return own
}

// isAlwaysEmpty holds for the List of a request API, which is there only so that clients which list everything do not fail.
func isAlwaysEmpty(list function) bool {
	return len(list.Body.List) == 1 && !slices.ContainsFunc(list.results(0), func(e expr) bool {
		switch n := e.bare().Expr.(type) {
		case *ast.CompositeLit:
			return e.bare().field("Items").Expr != nil && !isEmptyLiteral(e.bare().field("Items").Expr)
		case *ast.CallExpr:
			return lastName(n.Fun) != "NewList" && lastName(n.Fun) != "new"
		}
		return lastName(e.Expr) != "nil"
	})
}

func isEmptyLiteral(e ast.Expr) bool {
	literal, ok := e.(*ast.CompositeLit)
	return ok && len(literal.Elts) == 0
}
