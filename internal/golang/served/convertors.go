package served

import (
	"go/ast"
	"go/types"
	"slices"
)

// defaultCalls returns the calls of NewDefaultTableConvertor that the values are, or nil if one may be anything else.
func (r *reader) defaultCalls(values []ast.Expr, depth int) []*ast.CallExpr {
	var calls []*ast.CallExpr
	for _, value := range values {
		if value == nil || depth > maxDepth {
			return nil
		}
		if call := r.callOf(value, restPath, "NewDefaultTableConvertor"); call != nil {
			calls = append(calls, call)
			continue
		}
		inner := r.defaultCalls(r.valuesOf(r.objectOf(value)), depth+1)
		if len(inner) == 0 {
			return nil
		}
		calls = append(calls, inner...)
	}
	return calls
}

// table says where a type's ConvertToTable gets the table. The zero value means from a storage that the type holds.
type table struct {
	// isOwn is set if it may make one itself.
	isOwn bool
	// defaults are the calls that give it the default convertor, if it can have no other.
	defaults []*ast.CallExpr
}

func (r *reader) tableOf(t *types.Named) table {
	var values []ast.Expr
	if method := memberOf(t, convertName); method != nil {
		inner := r.passedOnTo(method)
		if inner != nil && r.isStorage(r.info.TypeOf(inner)) {
			return table{}
		}
		values = []ast.Expr{inner}
	} else if embedded := embeddedConvertor(t); embedded != nil {
		values = r.valuesOf(embedded)
	} else {
		return table{}
	}
	calls := r.defaultCalls(values, 0)
	return table{isOwn: len(calls) == 0, defaults: calls}
}

// passedOnTo returns x if the only table that a method returns is x.ConvertToTable(...), or else nil.
func (r *reader) passedOnTo(method types.Object) ast.Expr {
	declaration := r.declarationOf(method)
	if declaration == nil || hasNamedResults(declaration) {
		return nil
	}
	tables := slices.DeleteFunc(resultsOf(declaration.Body), isNil)
	if len(tables) != 1 {
		return nil
	}
	if call, isCall := tables[0].(*ast.CallExpr); isCall && selected(call.Fun) == convertName {
		return ast.Unparen(call.Fun).(*ast.SelectorExpr).X
	}
	return nil
}

// hasNamedResults holds where a deferred call can change what is returned.
func hasNamedResults(function *ast.FuncDecl) bool {
	return function.Type.Results.NumFields() > 0 && len(function.Type.Results.List[0].Names) > 0
}

func isNil(e ast.Expr) bool {
	name, isName := e.(*ast.Ident)
	return isName && name.Name == "nil"
}

func embeddedConvertor(t *types.Named) *types.Var {
	if field, isField := memberOf(t, convertorName).(*types.Var); isField && field.Embedded() && !isInStore(field) {
		return field
	}
	return nil
}

func isInStore(member types.Object) bool { return member.Pkg().Path() == storePath }

// storageInterfaces are those of package rest that may hold a storage which lists.
var storageInterfaces = []string{"Storage", "StandardStorage", "Lister"}

// isStorage holds for a Store, and for the interfaces through which one is listed.
func (r *reader) isStorage(t types.Type) bool {
	if isStore(t) || slices.Contains([]string{"StandardStorage", "Lister"}, nameIn(restPath, t)) {
		return true
	}
	named := namedType(t)
	if named == nil {
		return false
	}
	own, isInterface := named.Underlying().(*types.Interface)
	if !isInterface {
		return false
	}
	return memberOf(named, "NewList") != nil || slices.ContainsFunc(slices.Collect(own.EmbeddedTypes()), r.isStorage)
}

// lists reports whether kubectl get can print rows of a struct of the repository's.
func (r *reader) lists(t *types.Named) bool {
	if list := r.declarationOf(memberOf(t, "List")); list != nil {
		return slices.ContainsFunc(resultsOf(list.Body), mayHaveItems)
	}
	return r.embeds(t, func(field *types.Var) bool { return r.isStorage(field.Type()) })
}

// embeds looks at the embedded fields of a struct of the repository's, and at theirs.
func (r *reader) embeds(t types.Type, isWanted func(*types.Var) bool) bool {
	// ownStruct gives nil for any other type, which is so passed over.
	seen := map[*types.Struct]bool{nil: true}
	for queue := []*types.Struct{r.ownStruct(t)}; len(queue) > 0; queue = queue[1:] {
		if seen[queue[0]] {
			continue
		}
		seen[queue[0]] = true
		for field := range queue[0].Fields() {
			if !field.Embedded() {
				continue
			}
			if isWanted(field) {
				return true
			}
			queue = append(queue, r.ownStruct(field.Type()))
		}
	}
	return false
}

// mayHaveItems is false for the list of a request API, which is there only so that clients which list everything do not fail.
func mayHaveItems(list ast.Expr) bool {
	switch list := ast.Unparen(list).(type) {
	case *ast.UnaryExpr:
		return mayHaveItems(list.X)
	case *ast.CompositeLit:
		items := fieldIn(list, "Items")
		written, isWritten := items.(*ast.CompositeLit)
		isEmpty := isWritten && len(written.Elts) == 0
		return items != nil && !isEmpty
	case *ast.CallExpr:
		return selected(list.Fun) != "NewList" && types.ExprString(list.Fun) != "new"
	}
	return !isNil(list)
}

// mayBeWrapped reports whether a storage of that type may be put in one that makes a table of its own. A field whose type
// is an interface of storages can hold any.
func (r *reader) mayBeWrapped(inner types.Type) bool {
	isInner := func(field *types.Var) bool {
		return namedType(field.Type()) == namedType(inner) && !r.holdsOnlyLocalStores(field)
	}
	canHold := func(field *types.Var) bool {
		t := field.Type()
		if isStore(t) || r.ownStruct(t) != nil {
			return isInner(field) || r.embeds(t, isInner)
		}
		return r.isStorage(t) || slices.Contains(storageInterfaces, nameIn(restPath, t))
	}
	return slices.ContainsFunc(r.structs, func(outer *types.Named) bool {
		return slices.ContainsFunc(slices.Collect(r.ownStruct(outer).Fields()), canHold) && r.lists(outer) && r.tableOf(outer).isOwn
	})
}
