package served

import (
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// store is a literal of the generic registry's Store, and what its function does with it.
type store struct {
	literal *ast.CompositeLit
	// convertors are all that its TableConvertor is given.
	convertors []ast.Expr
	// holders are the types that it leaves the function in, its own among them if it leaves as it is.
	holders []types.Type
	// isLost is set if another module gets it, and may change it.
	isLost bool
}

func (r *reader) readStores() []candidate {
	var stores []*store
	for c := range r.root.Preorder((*ast.CompositeLit)(nil)) {
		// An empty one only shows the compiler that a Store has some interface.
		if literal := c.Node().(*ast.CompositeLit); isStore(r.info.TypeOf(literal)) && len(literal.Elts) > 0 {
			stores = append(stores, r.readStore(c))
		}
	}
	mayBeReplaced := slices.ContainsFunc(r.untypedWrites[convertorName], func(w write) bool { return !r.isLocalStore(w.holder) })
	var all []candidate
	for _, s := range stores {
		c := r.candidateOf(s)
		group := r.servedGroup(c)
		r.noteSign(HasStorage, s.literal, group)
		r.kinds = append(r.kinds, schema.GroupKind{Group: group, Kind: c.kind.Kind})
		c.isDefault = c.isDefault && !mayBeReplaced
		if slices.ContainsFunc(s.holders, r.listsStore) || s.isLost {
			all = append(all, c)
		}
	}
	return all
}

// isLocalStore holds for a Store that is made or copied in the same function. Any other may be any Store.
func (r *reader) isLocalStore(e ast.Expr) bool {
	if e == nil || !isStore(r.info.TypeOf(e)) {
		return false
	}
	if _, isName := e.(*ast.Ident); isName {
		values := r.valuesOf(r.objectOf(e))
		if len(values) != 1 {
			return false
		}
		e = values[0]
	}
	switch e := e.(type) {
	case *ast.UnaryExpr:
		_, isLiteral := e.X.(*ast.CompositeLit)
		return isLiteral
	case *ast.CompositeLit, *ast.StarExpr:
		return true
	}
	return false
}

func (r *reader) holdsOnlyLocalStores(field *types.Var) bool {
	values := r.valuesOf(field)
	return len(values) > 0 && !slices.ContainsFunc(values, func(value ast.Expr) bool { return !r.isLocalStore(value) })
}

func (r *reader) readStore(at inspector.Cursor) *store {
	s := &store{literal: at.Node().(*ast.CompositeLit)}
	if given := fieldIn(s.literal, convertorName); given != nil {
		s.convertors = append(s.convertors, given)
	}
	variable, isNamed := r.objectOf(targetOf(outermost(at))).(*types.Var)
	if !isNamed || variable.IsField() {
		r.readUse(s, at)
		return s
	}
	for _, w := range r.untypedWrites[convertorName] {
		if r.objectOf(w.holder) == variable {
			s.convertors = append(s.convertors, w.value)
		}
	}
	scope := r.root
	for function := range at.Enclosing((*ast.FuncDecl)(nil)) {
		if variable.Kind() != types.PackageVar {
			scope = function
		}
	}
	for use := range scope.Preorder((*ast.Ident)(nil)) {
		if r.info.Use(use.Node().(*ast.Ident)) == variable {
			r.readUse(s, use)
		}
	}
	// Such a variable is there for others to take.
	if variable.Kind() == types.ResultVar || variable.Kind() == types.PackageVar {
		s.holders = append(s.holders, r.info.TypeOf(s.literal))
	}
	return s
}

// outermost steps out of &, * and brackets.
func outermost(c inspector.Cursor) inspector.Cursor {
	for {
		switch c.Parent().Node().(type) {
		case *ast.UnaryExpr, *ast.StarExpr, *ast.ParenExpr:
			c = c.Parent()
		default:
			return c
		}
	}
}

// targetOf returns what a value is assigned to, or nil.
func targetOf(value inspector.Cursor) ast.Expr {
	kind, i := value.ParentEdge()
	switch parent := value.Parent().Node().(type) {
	case *ast.AssignStmt:
		if kind == edge.AssignStmt_Rhs && i < len(parent.Lhs) {
			return parent.Lhs[i]
		}
	case *ast.ValueSpec:
		if kind == edge.ValueSpec_Values && i < len(parent.Names) {
			return parent.Names[i]
		}
	}
	return nil
}

// readUse notes where one mention of a Store takes it.
func (r *reader) readUse(s *store, use inspector.Cursor) {
	use = outermost(use)
	if _, isPair := use.Parent().Node().(*ast.KeyValueExpr); isPair {
		use = use.Parent()
	}
	holder := r.info.TypeOf(s.literal)
	switch parent := use.Parent().Node().(type) {
	case *ast.SelectorExpr, *ast.BinaryExpr:
		return
	case *ast.CompositeLit:
		if t := r.info.TypeOf(parent); elementOf(t) == nil {
			holder = t
		}
	case *ast.CallExpr:
		if !r.callsOwn(parent) {
			s.isLost = true
		}
	case *ast.AssignStmt, *ast.ValueSpec:
		_, isCopy := use.Node().(*ast.StarExpr)
		if field, isField := targetOf(use).(*ast.SelectorExpr); isField {
			holder = r.info.TypeOf(field.X)
		} else if isCopy || targetOf(use) == nil {
			return
		}
	}
	if !isStore(holder) && r.ownStruct(holder) == nil {
		s.isLost = true
	}
	s.holders = append(s.holders, holder)
}

func (r *reader) listsStore(holder types.Type) bool {
	if r.ownStruct(holder) != nil {
		return r.lists(namedType(holder))
	}
	return isStore(holder)
}

func (r *reader) candidateOf(s *store) candidate {
	c := candidate{at: s.literal, stated: r.nameOf(fieldIn(s.literal, "DefaultQualifiedResource"))}
	newFunc := fieldIn(s.literal, "NewFunc")
	if literal, isLiteral := newFunc.(*ast.FuncLit); isLiteral {
		c.kind = r.kindMadeBy(&ast.FuncDecl{Body: literal.Body})
	} else {
		c.kind = r.kindMadeBy(r.declarationOf(r.objectOf(newFunc)))
	}
	if len(s.convertors) > 0 && s.convertors[len(s.convertors)-1] != nil {
		c.at = s.convertors[len(s.convertors)-1]
	}
	// A Store with no convertor serves the default table.
	isGivenDefault := len(s.convertors) == 0 || len(r.defaultCalls(s.convertors, 0)) > 0
	c.isDefault = isGivenDefault && !s.isLost && !slices.ContainsFunc(s.holders, r.mayReplaceTable)
	return c
}

func (r *reader) mayReplaceTable(holder types.Type) bool {
	if !r.listsStore(holder) {
		return false
	}
	makesOwnTable := !isStore(holder) && r.tableOf(namedType(holder)).isOwn
	return makesOwnTable || r.mayBeWrapped(holder)
}
