package controller

import (
	"go/ast"
	"slices"

	"golang.org/x/tools/go/ast/inspector"

	"github.com/colvet/colvet/internal/sys/spell"
)

// site is a node of the syntax where it stands.
type site struct{ inspector.Cursor }

func (at site) expr() ast.Expr {
	e, _ := at.Node().(ast.Expr)
	return e
}

// with returns the site of a node under this one.
func (at site) with(n ast.Node) site {
	found, _ := at.FindNode(n)
	return site{found}
}

func (at site) parent() site { return site{at.Parent()} }

// bare returns the expression without brackets, & and *.
func (at site) bare() site {
	switch e := at.Node().(type) {
	case *ast.ParenExpr:
		return at.with(e.X).bare()
	case *ast.StarExpr:
		return at.with(e.X).bare()
	case *ast.UnaryExpr:
		return at.with(e.X).bare()
	}
	return at
}

// value is what a variable or a field is given.
type value struct {
	site
	// result is which of a call's results is meant, and isElement is set for each element of a list or a map.
	result    int
	isElement bool
}

func sitesOf[N ast.Node](at site, nodes []N) []site {
	sites := make([]site, len(nodes))
	for i, n := range nodes {
		sites[i] = at.with(n)
	}
	return sites
}

// valueAt returns what the name at an index on the left of an assignment gets.
func valueAt(at site, right []ast.Expr, i int) value {
	if len(right) == 1 {
		return value{site: at.with(right[0]), result: i}
	}
	return value{site: at.with(right[min(i, len(right)-1)])}
}

// nameOf returns the last name in an expression such as a.b, *a or a[T].
func nameOf(e ast.Expr) string {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		return e.Name
	case *ast.SelectorExpr:
		return e.Sel.Name
	case *ast.StarExpr:
		return nameOf(e.X)
	case *ast.UnaryExpr:
		return nameOf(e.X)
	case *ast.IndexExpr:
		return nameOf(e.X)
	case *ast.IndexListExpr:
		return nameOf(e.X)
	}
	return ""
}

func identOf(e ast.Expr) *ast.Ident {
	name, _ := e.(*ast.Ident)
	return name
}

func hasLink(links []site, name string) bool {
	return slices.ContainsFunc(links, func(link site) bool {
		selector, ok := link.Node().(*ast.SelectorExpr)
		return ok && selector.Sel.Name == name
	})
}

func startsWith(name, words string) bool {
	all := spell.WordsOf(name)
	return len(all) > 0 && all[:1].Has(words)
}
