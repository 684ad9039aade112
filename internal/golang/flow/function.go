package flow

import (
	"go/ast"
	"go/token"
	"go/types"

	"github.com/colvet/colvet/internal/golang/gotypes"
)

// function is a declared function, a function literal, or the variables of a file.
type function struct {
	file *gotypes.Syntax
	// object is nil for a literal, and for a file's variables.
	object   *types.Func
	receiver *ast.FieldList
	header   *ast.FuncType
	body     []ast.Node
	// outer is the function around a literal.
	outer    *function
	from, to token.Pos

	// index is made when the function is first needed.
	*index
	order         *order
	weights       map[int]int
	weightLimit   *int
	typeArguments map[string]*typeArguments
	// held are the kinds that its expressions have, once that is asked.
	held     map[*kind]bool
	readings map[*kind]int
	// isRead is set once it has an instance, and isCalled once a call in the source has reached it.
	isRead, isCalled bool
	// isRoot is set if it is read whether or not something calls it.
	isRoot bool
	// matters opens once it has something to do beside giving results.
	matters gate
	// isMentioned is set if code that runs takes it as a value.
	isMentioned bool
	isGenerated bool
	// referrers counts the functions that name it.
	referrers int
}

// index lists what a function does, in no order.
type index struct {
	// locals are the assignments to its own variables, and stores all the others.
	locals map[*types.Var][]*assignment
	stores []*assignment
	// returns holds the assignments to each result.
	returns map[int][]*assignment
	calls   []*ast.CallExpr
	// callGates has the gates of each call.
	callGates [][]*gate
	closures  []*ast.FuncLit
	// names are the functions that it names, and mentions those of them that it takes as values.
	names, mentions []*function
	// foreignLiterals are those of another module's types.
	foreignLiterals []*ast.CompositeLit
	// mislaid are the addresses of parts of a status that it puts in a list of anything.
	mislaid []ast.Expr
	// documented are the objects and statuses that it puts in a map of anything, as for a patch.
	documented   []ast.Expr
	sidePaths    []sidePath
	ifs          []*ast.IfStmt
	guards       []guard
	deferred     []*ast.CallExpr
	typeSwitches []*ast.TypeSwitchStmt
	// kinds are those whose types it names, in the order of the source.
	kinds []*kind
}

// assignment gives a target a value, or something out of it.
type assignment struct {
	pos           token.Pos
	target, value ast.Expr
	takes         taking
	// result is which of a call's results is taken.
	result int
	// sends is set if the target is a channel.
	sends bool
	// gate holds a store back.
	gate *gate
}

type taking int

const (
	takesValue taking = iota
	takesResult
	takesElement
	takesKey
	// takesCase is for the variable of a type switch, and takesComputed for x++ and the like.
	takesCase
	takesComputed
	takesZero
)

func (f *function) declares(v types.Object) bool {
	return f.header != nil && f.from <= v.Pos() && v.Pos() < f.to
}

func (f *function) isVariables() bool { return f.header == nil }

// namesIn returns one entry for each parameter or result. It is nil for one that has no name.
func namesIn(list *ast.FieldList) []*ast.Ident {
	if list == nil {
		return nil
	}
	var names []*ast.Ident
	for _, group := range list.List {
		names = append(names, group.Names...)
		if len(group.Names) == 0 {
			names = append(names, nil)
		}
	}
	return names
}

func (f *function) isVariadic() bool {
	params := f.header.Params.List
	if len(params) == 0 {
		return false
	}
	_, is := params[len(params)-1].Type.(*ast.Ellipsis)
	return is
}
