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
	mayBeReplaced := slices.ContainsFunc(r.untypedWrites[convertorName], func(w write) bool { return !r.isOfLocalStore(w) })
	var all []candidate
	for _, s := range stores {
		c := r.candidateOf(s)
		r.noteSign(HasStorage, s.literal, r.servedGroup(c))
		c.isDefault = c.isDefault && !mayBeReplaced
		if slices.ContainsFunc(s.holders, r.listsStore) || s.isLost {
			all = append(all, c)
		}
	}
	return all
}

// isOfLocalStore holds for a write to a Store that its own function has made or copied. Any other may be to any Store.
func (r *reader) isOfLocalStore(w write) bool {
	variable, isName := w.holder.(*ast.Ident)
	if !isName || !isStore(r.info.TypeOf(variable)) {
		return false
	}
	values := r.valuesOf(r.objectOf(variable))
	if len(values) != 1 {
		return false
	}
	switch value := values[0].(type) {
	case *ast.UnaryExpr:
		_, isLiteral := value.X.(*ast.CompositeLit)
		return isLiteral
	case *ast.CompositeLit, *ast.StarExpr:
		return true
	}
	return false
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
	s.isLost = variable.Parent() == variable.Pkg().Scope()
	for _, w := range r.untypedWrites[convertorName] {
		if r.objectOf(w.holder) == variable {
			s.convertors = append(s.convertors, w.value)
		}
	}
	for function := range at.Enclosing((*ast.FuncDecl)(nil)) {
		for use := range function.Preorder((*ast.Ident)(nil)) {
			if r.info.Use(use.Node().(*ast.Ident)) == variable {
				r.readUse(s, use)
			}
		}
	}
	if variable.Kind() == types.ResultVar {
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
	switch kind, i := value.ParentEdge(); kind {
	case edge.AssignStmt_Rhs:
		return value.Parent().Node().(*ast.AssignStmt).Lhs[i]
	case edge.ValueSpec_Values:
		return value.Parent().Node().(*ast.ValueSpec).Names[i]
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
		callee := r.objectOf(parent.Fun)
		s.isLost = s.isLost || callee == nil || !r.program.IsOwn(callee.Pkg())
	case *ast.AssignStmt, *ast.ValueSpec:
		_, isCopy := use.Node().(*ast.StarExpr)
		if field, isField := targetOf(use).(*ast.SelectorExpr); isField {
			holder = r.info.TypeOf(field.X)
		} else if isCopy || targetOf(use) == nil {
			return
		}
	}
	s.isLost = s.isLost || !isStore(holder) && r.ownStruct(holder) == nil
	s.holders = append(s.holders, holder)
}

func (r *reader) listsStore(holder types.Type) bool {
	return isStore(holder) || r.ownStruct(holder) != nil && r.lists(namedType(holder))
}

func (r *reader) candidateOf(s *store) candidate {
	c := candidate{at: s.literal, stated: []schema.GroupVersionResource{r.nameOf(fieldIn(s.literal, "DefaultQualifiedResource"))}}
	switch newFunc := fieldIn(s.literal, "NewFunc"); function := newFunc.(type) {
	case *ast.FuncLit:
		c.kind = r.kindMadeBy(function.Body)
	default:
		if declaration := r.declarationOf(r.objectOf(newFunc)); declaration != nil {
			c.kind = r.kindMadeBy(declaration.Body)
		}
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
	return r.listsStore(holder) && (r.mayBeWrapped(holder) || !isStore(holder) && r.tableOf(namedType(holder)).isOwn)
}
