package controller

import (
	"cmp"
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ast/edge"

	"github.com/colvet/colvet/internal/golang/gotypes"
)

// kinds is a small set.
type kinds []*Kind

func (set kinds) plus(more ...*Kind) kinds { return union(set, more) }

func (set kinds) has(k *Kind) bool {
	return slices.ContainsFunc(set, func(other *Kind) bool { return other.record == k.record })
}

func union[S ~[]E, E comparable](set S, more []E) S {
	for _, item := range more {
		if !slices.Contains(set, item) {
			set = append(slices.Clip(set), item)
		}
	}
	return set
}

// reach is the objects that an expression stands for, or that a value ends up in.
type reach struct {
	// sure are the kinds that the code shows, and maybe those that it could be where the trail was lost.
	sure, maybe kinds
	// isElsewhere is set for an object of some other kind.
	isElsewhere bool
	// links are what only a function's callers can tell. Keeping them open is what keeps one caller's kind apart
	// from another's.
	links []link
}

// link is the object that a parameter is given, or else the place where a function's result goes.
type link struct {
	param    *types.Var
	resultOf *function
}

func (r reach) plus(other reach) reach {
	return reach{r.sure.plus(other.sure...), r.maybe.plus(other.maybe...), r.isElsewhere || other.isElsewhere, union(r.links, other.links)}
}

func (r reach) isEmpty() bool { return len(r.sure)+len(r.maybe)+len(r.links) == 0 && !r.isElsewhere }

func (r reach) mayBe(k *Kind) bool { return r.sure.has(k) || r.maybe.has(k) }

func (r reach) possible() kinds { return r.sure.plus(r.maybe...) }

// atCall closes the links that lead out of a function by what one call of it says.
func (c *code) atCall(r reach, f *function, call site) reach {
	closed := reach{sure: r.sure, maybe: r.maybe, isElsewhere: r.isElsewhere}
	for _, l := range r.links {
		switch {
		case l.resultOf == f:
			closed = closed.plus(c.flow(call))
		case l.param != nil && c.paramOf[l.param] == f:
			for _, argument := range c.argumentsAt(call, l.param) {
				closed = closed.plus(c.ownerOf(argument))
			}
		default:
			closed.links = union(closed.links, []link{l})
		}
	}
	return closed
}

// resolve closes every link, by all the callers.
func (c *code) resolve(r reach) reach {
	closed := reach{sure: r.sure, maybe: r.maybe, isElsewhere: r.isElsewhere}
	for _, l := range r.links {
		closed = closed.plus(c.resolved.get(l, func() (all reach) {
			f := cmp.Or(l.resultOf, c.paramOf[l.param])
			for _, call := range c.callsOf(f) {
				all = all.plus(c.resolve(c.atCall(reach{links: []link{l}}, f, call)))
			}
			if len(c.callsOf(f)) == 0 {
				return c.withoutCallers(f, l)
			}
			return all
		}))
	}
	return closed
}

// withoutCallers answers for a function that only another module calls, or none.
func (c *code) withoutCallers(f *function, l link) reach {
	if call := f.parent(); f.ParentEdgeKind() == edge.CallExpr_Args && l.param != nil {
		// A callback works on what is handed over with it.
		if found := c.resolve(c.firstOwner(c.operandsOf(call), f.site)); !found.isEmpty() {
			return found
		}
	}
	if f.object != nil && f.receiver == nil && len(c.selectors[f.object.Name()]) == 0 && !f.object.Exported() {
		return reach{}
	}
	return c.lost(f.site)
}

// lost answers where a trail ends: it may lead to any kind that the code around it handles.
func (c *code) lost(at site) reach {
	f := c.declarationAround(at)
	if f == nil {
		return reach{}
	}
	return reach{maybe: c.handledBy(f)}
}

// handledBy returns the kinds that a function names, or else those of its callers, or else of its package.
func (c *code) handledBy(f *function) kinds {
	return c.handled.get(f, func() kinds {
		found := c.namedIn(f.site)
		if len(found) > 0 {
			return found
		}
		for _, call := range c.callsOf(f) {
			if caller := c.declarationAround(call); caller != nil {
				found = found.plus(c.handledBy(caller)...)
			}
		}
		if len(c.callsOf(f)) > 0 {
			return found
		}
		if found = c.givenToPackage(c.fileOf(f.site).pkg); len(found) == 0 && c.handlesObjects(f.site) {
			return c.all
		}
		return found
	})
}

// namedIn returns the kinds whose objects or statuses the code under a node has at hand.
func (c *code) namedIn(at site) kinds {
	var found kinds
	for name := range at.Preorder(&ast.Ident{}) {
		object := cmp.Or(c.Info.Uses[name.Node().(*ast.Ident)], c.Info.Defs[name.Node().(*ast.Ident)])
		if _, isFunction := object.(*types.Func); object == nil || isFunction {
			continue
		}
		t := known(c.typeOfObject(object))
		own, _ := c.rootOf(t)
		found = found.plus(own...).plus(c.soleOwner(t)...)
	}
	return found
}

// givenToPackage returns the kinds that are named where a package's functions and types are used, as generic
// reconcilers are set up.
func (c *code) givenToPackage(pkg *gotypes.Package) kinds {
	return c.given.get(pkg, func() (found kinds) {
		for _, name := range pkg.Types.Scope().Names() {
			for _, use := range slices.Concat(c.calls[name], c.literals[name]) {
				var named ast.Expr
				switch n := use.Node().(type) {
				case *ast.CallExpr:
					named = n.Fun
				case *ast.CompositeLit:
					named = n.Type
				}
				if named == nil {
					continue
				}
				if object := c.objectOf(use.with(named)); object != nil && object.Pkg() == pkg.Types {
					found = found.plus(c.namedIn(use)...).plus(c.instantiating(c.declarationAround(use))...)
				}
			}
		}
		return found
	})
}

// handlesObjects holds in a file that imports a way to handle objects of any kind.
func (c *code) handlesObjects(at site) bool {
	for _, importPath := range c.fileOf(at).imports {
		if strings.HasSuffix(importPath, "/unstructured") || strings.HasSuffix(importPath, "controller-runtime/pkg/client") {
			return true
		}
	}
	for name := range at.Preorder(&ast.SelectorExpr{}) {
		if nameOf(name.Node().(ast.Expr)) == "Unstructured" {
			return true
		}
	}
	return false
}

// instantiating returns the kinds that are named in the calls of a generic function.
func (c *code) instantiating(f *function) kinds {
	if f == nil || f.object == nil || f.Node().(*ast.FuncDecl).Type.TypeParams == nil {
		return nil
	}
	return c.instances.get(f, func() (found kinds) {
		for _, call := range c.callsOf(f) {
			found = found.plus(c.namedIn(call)...).plus(c.instantiating(c.declarationAround(call))...)
		}
		return found
	})
}

// nearby keeps the kinds that the code around a value, or its callers, handle. A value that is no constant passes
// through much that has nothing to do with it.
func (c *code) nearby(to reach, from site) reach {
	f := c.declarationAround(from)
	if f == nil {
		return to
	}
	near := c.controlled[c.fileOf(from).pkg].plus(c.handledBy(f)...)
	for _, call := range c.callsOf(f) {
		near = near.plus(c.lost(call).maybe...)
	}
	return among(to, c.servedBy(from, near))
}

// servedBy keeps the kinds that the code at a place can work for: those that its function names, and those whose
// controller imports its package or was not found.
func (c *code) servedBy(at site, candidates kinds) kinds {
	pkg, named := c.fileOf(at).pkg, c.namedIn(c.declarationOrFile(at))
	importers := c.importers.get(pkg, func() map[*gotypes.Package]bool { return c.Reaching([]*gotypes.Package{pkg}) })
	return slices.DeleteFunc(slices.Clone(candidates), func(k *Kind) bool {
		isControlled := false
		for controller, own := range c.controlled {
			if own.has(k) && importers[controller] {
				return false
			}
			isControlled = isControlled || own.has(k)
		}
		return isControlled && !named.has(k)
	})
}
