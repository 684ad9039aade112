package flow

import (
	"go/ast"
	"go/token"
	"go/types"
)

// span is a part of a function's source.
type span struct{ from, to token.Pos }

func spanOf(node ast.Node) span { return span{node.Pos(), node.End()} }

func (s span) holds(pos token.Pos) bool { return s.from <= pos && pos < s.to }

// sidePath is a block that a reviewer would not look at first. It ranks the lines that fill a column, and decides no verdict.
type sidePath struct {
	span
	weight int
}

// The weights of side paths. Those around a line add up, and the line with the least is named.
const (
	earlyExit   = 1
	elseBranch  = 1
	notTrue     = 1
	defaulting  = 2
	librarySets = 3
	unusualPath = 4
)

func (s *solver) sidePathsOf(n *ast.IfStmt) []sidePath {
	var all []sidePath
	add := func(block ast.Node, weight int) { all = append(all, sidePath{spanOf(block), weight}) }
	whenTrue, whenFalse := s.weigh(n.Cond)
	if whenTrue == 0 && endsInReturn(n.Body) {
		whenTrue = earlyExit
	}
	add(n.Body, whenTrue)
	if n.Else != nil {
		if whenTrue == 0 {
			whenFalse = max(whenFalse, elseBranch)
		}
		add(n.Else, whenFalse)
	}
	return all
}

func endsInReturn(block *ast.BlockStmt) bool {
	if len(block.List) == 0 {
		return false
	}
	_, is := block.List[len(block.List)-1].(*ast.ReturnStmt)
	return is
}

// weigh says how unusual it is for a condition to hold, and not to hold.
func (s *solver) weigh(condition ast.Expr) (whenTrue, whenFalse int) {
	switch e := ast.Unparen(condition).(type) {
	case *ast.UnaryExpr:
		whenFalse, whenTrue = s.weigh(e.X)
	case *ast.CallExpr:
		if selects(e.Fun, "IsZero") && selectsDeletion(e.Fun) {
			whenFalse = unusualPath
		}
	case *ast.BinaryExpr:
		switch e.Op {
		case token.LAND:
			left, _ := s.weigh(e.X)
			right, _ := s.weigh(e.Y)
			whenTrue = max(left, right)
		case token.EQL:
			whenTrue, whenFalse = s.weighZero(e)
		case token.NEQ:
			whenFalse, whenTrue = s.weighZero(e)
		}
	}
	return whenTrue, whenFalse
}

// weighZero says how unusual it is for a value to be zero, and not to be.
func (s *solver) weighZero(comparison *ast.BinaryExpr) (whenZero, otherwise int) {
	switch against := types.ExprString(comparison.Y); {
	case against != "nil" && against != `""` && against != "0":
		return 0, 0
	case selectsDeletion(comparison.X):
		return 0, unusualPath
	case selects(comparison.X, "Status"):
		return defaulting, 0
	case against == "nil" && s.mayBeError(comparison.X):
		return 0, unusualPath
	}
	return 0, 0
}

func (s *solver) mayBeError(e ast.Expr) bool {
	t := known(s.info.TypeOf(e))
	return t == nil || t == types.Universe.Lookup("error").Type()
}

func selectsDeletion(e ast.Expr) bool {
	return selects(e, "DeletionTimestamp") || selects(e, "GetDeletionTimestamp")
}

func selects(e ast.Expr, name string) bool {
	for node := range ast.Preorder(e) {
		if selector, ok := node.(*ast.SelectorExpr); ok && selector.Sel.Name == name {
			return true
		}
	}
	return false
}

// weighValues says how far a call or a literal is from the usual value, if it makes a condition that is not true.
func (s *solver) weighValues(maker ast.Expr, values []ast.Expr) int {
	weight := s.weighStatus(maker)
	for _, value := range values {
		weight = max(weight, s.weighStatus(value))
	}
	return weight
}

func (s *solver) weighStatus(e ast.Expr) int {
	if pair, ok := e.(*ast.KeyValueExpr); ok {
		e = pair.Value
	}
	spelt, _ := s.textOf(e)
	if name, ok := e.(*ast.SelectorExpr); ok && spelt == "" && s.info.Use(name.Sel) == nil {
		// The constants and helpers of Kubernetes' libraries are known only by name.
		spelt = name.Sel.Name
	}
	switch spelt {
	case "False", "ConditionFalse", "MarkFalse", "FalseCondition", "Unavailable", "Creating", "Deleting":
		return notTrue
	case "Unknown", "ConditionUnknown", "MarkUnknown", "UnknownCondition":
		return defaulting
	}
	return 0
}

// isOfZero holds for ptr.To(0), new(string) and the like.
func (s *solver) isOfZero(e ast.Expr) bool {
	call, ok := e.(*ast.CallExpr)
	if !ok || len(call.Args) != 1 {
		return false
	}
	argument := s.info.TypeAndValue(call.Args[0])
	isZeroValue := argument.Value != nil && isZero(argument.Value)
	return argument.IsType() || isZeroValue
}
