package controller

import (
	"cmp"
	"fmt"
	"go/ast"
	"path"
	"slices"
	"strings"

	"golang.org/x/tools/go/ast/edge"

	"github.com/colvet/colvet/internal/golang/gotypes"
)

// indexCalls records the calls that watch a kind, store it, or hand it to a library.
func (c *code) indexCalls(call site) {
	n, ok := call.Node().(*ast.CallExpr)
	if !ok {
		return
	}
	c.indexDecoding(call, n)
	name, pkg := nameOf(n.Fun), c.fileOf(call).pkg
	objects := func() reach { return c.resolve(c.firstOwner(sitesOf(call, n.Args), site{})) }
	switch library := c.libraryOf(call); {
	case name == "For" && len(n.Args) > 0 && !c.fileOf(call).pkg.IsAPI():
		for _, k := range objects().sure {
			k.isReconciled = true
			c.controlled[pkg] = c.controlled[pkg].plus(k)
		}
	case c.savesStatus(call, n):
		to := objects()
		if to.isEmpty() {
			to = c.lost(call)
		}
		c.controlled[pkg] = c.controlled[pkg].plus(to.possible()...)
		for _, k := range to.possible() {
			k.statusSave = cmp.Or(k.statusSave, c.position(call))
		}
	case name == "Update" && len(c.calleesOf(call)) == 0:
		for _, k := range objects().sure {
			if c.changesStatusBefore(call, k) {
				k.plainUpdate = cmp.Or(k.plainUpdate, c.position(call))
			}
		}
	case name == "AddKnownTypes" || name == "Register" || name == "AddToScheme" || name == "Install":
		// A scheme learns the type, and sees no object.
	case library != "" && len(c.calleesOf(call)) == 0 && (!gotypes.IsPlumbing(library) || name == "CreateOrPatch") && c.runs(call) && !isFrameworkWithTable(library, name):
		for _, k := range c.resolve(c.firstOwner(c.operandsOf(call), site{})).sure {
			k.library = cmp.Or(k.library, fmt.Sprintf("the object is handed to %s at %s, which may set it", path.Base(library), c.where(call)))
		}
	}
}

// isFrameworkWithTable holds for a framework's helper whose effect is known.
func isFrameworkWithTable(library, name string) bool {
	return isFramework(library) && (isConditionHelper(name, library) || startsWith(name, "get is has manage"))
}

func (c *code) savesStatus(call site, n *ast.CallExpr) bool {
	name := nameOf(n.Fun)
	if name == "UpdateStatus" || name == "ApplyStatus" || name == "PatchStatus" {
		return len(c.calleesOf(call)) == 0
	}
	if name == "Status" && len(n.Args) == 0 {
		// The writer is kept for later.
		return call.ParentEdgeKind() != edge.SelectorExpr_X && c.objectOf(call.with(n.Fun)) == nil && c.handlesObjects(call)
	}
	if name != "Update" && name != "Patch" && name != "Apply" {
		return false
	}
	if receiver, ok := c.receiverOf(call); ok {
		if inner, isCall := receiver.Node().(*ast.CallExpr); isCall && (nameOf(inner.Fun) == "Status" || nameOf(inner.Fun) == "SubResource") {
			return true
		}
		if strings.Contains(strings.ToLower(nameOf(receiver.expr())+c.foreignTypeOf(receiver).name), "status") {
			return true
		}
	}
	return slices.ContainsFunc(sitesOf(call, n.Args), func(argument site) bool {
		text, _ := c.textOf(argument)
		return text == "status"
	})
}

// changesStatusBefore reports whether the function around a call has assigned to a kind's status by then.
func (c *code) changesStatusBefore(call site, k *Kind) bool {
	for statement := range c.declarationOrFile(call).Preorder(&ast.AssignStmt{}) {
		left := site{statement.ChildAt(edge.AssignStmt_Lhs, 0)}
		if left.Node().Pos() < call.Node().Pos() && hasLink(c.chain(left), "Status") && c.ownerOf(left).sure.has(k) {
			return true
		}
	}
	return false
}
