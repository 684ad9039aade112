package controller

import (
	"go/ast"
	"go/types"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/tools/go/ast/edge"

	"github.com/colvet/colvet/internal/golang/gotypes"
)

// indexPatches records the fields that a node may write by their JSON names: in a patch, or an unstructured object.
func (c *code) indexPatches(at site) {
	switch n := at.Node().(type) {
	case *ast.BasicLit:
		if call, ok := at.Parent().Node().(*ast.CallExpr); ok && n.Value == `"Status"` && nameOf(call.Fun) == "FieldByName" {
			doubtWhole(c.lost(at).maybe, fieldKey{}, "the status is reached by reflection at "+c.where(at))
		}
		if !strings.Contains(n.Value, "status") {
			return
		}
		text, _ := c.textOf(at)
		if text == "status" {
			c.indexStatusKey(at)
		} else if patchText.MatchString(text) && at.ParentEdgeKind() != edge.Field_Tag && at.ParentEdgeKind() != edge.ImportSpec_Path {
			c.doubtNames(at, jsonName.FindAllString(text, -1), strings.Contains(text, `"status":%`) || strings.Contains(text, `"status": %`))
		}
	case *ast.StructType:
		// A struct of the controller's own with a status is there to be sent.
		for _, field := range n.Fields.List {
			if field.Tag != nil && strings.Contains(field.Tag.Value, `json:"status`) && len(field.Names) > 0 && !c.fileOf(at).pkg.IsAPI() {
				if object := c.Info.Defs[field.Names[0]]; object != nil {
					c.doubtStruct(at.with(field), object.Type())
				}
			}
		}
	}
}

var (
	patchText = regexp.MustCompile(`"status"\s*:\s*[{%]|(^|")/status/`)
	jsonName  = regexp.MustCompile(`\w+`)
)

// indexStatusKey handles the key "status" in a map, an index or the path of a nested field.
func (c *code) indexStatusKey(key site) {
	outer := key.parent()
	var under []site
	switch n := outer.Node().(type) {
	case *ast.KeyValueExpr:
		if n.Key == key.Node() && !c.isText(outer.with(n.Value)) {
			under = []site{outer.with(n.Value)}
		}
	case *ast.IndexExpr:
		// The map may be taken out and filled anywhere in the function.
		for use := range c.declarationOrFile(key).Preorder(&ast.IndexExpr{}, &ast.KeyValueExpr{}) {
			if use.ParentEdgeKind() == edge.AssignStmt_Lhs {
				under = append(under, site{use.ChildAt(edge.IndexExpr_Index, -1)})
			} else if use.ParentEdgeKind() == edge.CompositeLit_Elts && outer.ParentEdgeKind() == edge.AssignStmt_Lhs {
				under = append(under, site{use.ChildAt(edge.KeyValueExpr_Key, -1)})
			}
		}
	case *ast.CallExpr:
		if name := nameOf(n.Fun); startsWith(name, "set") || startsWith(name, "put") {
			if under = sitesOf(outer, n.Args[key.ParentEdgeIndex()+1:]); len(under) == 0 && len(n.Args) > 2 {
				under = []site{outer.with(n.Args[1])}
			}
		}
	}
	var names []string
	for _, o := range c.originsOf(under...) {
		names = append(names, o.text)
	}
	c.doubtNames(key, names, false)
	for _, at := range under {
		if t := c.typeOf(at); t != nil {
			c.doubtStruct(at, t)
		}
	}
}

// doubtStruct records the fields of a struct that stands for a status, and is none of the kinds' own.
func (c *code) doubtStruct(at site, t types.Type) {
	if c.inStatus[gotypes.StructOf(t)] != nil {
		return
	}
	var names []string
	for part := range gotypes.StructsUnder(t) {
		fields, _ := gotypes.FieldsOf(part)
		for _, field := range fields {
			names = append(names, field.JSONName)
		}
	}
	c.doubtNames(at, names, false)
}

func (c *code) doubtNames(at site, names []string, isAnyField bool) {
	if len(names) == 0 {
		return
	}
	on, why := c.patchedBy(at), "it may be written by a patch or an unstructured object at "+c.where(at)
	for _, name := range names {
		doubtField(on, foreignKey(name), why)
	}
	if slices.Contains(names, "conditions") {
		doubtConditions(on, why, func(name string) bool { return slices.Contains(names, name) })
	}
	// With a typed status, the fields in it are seen where they are written.
	if isAnyField && len(c.namedIn(c.declarationOrFile(at))) == 0 {
		doubtWhole(on, fieldKey{}, why)
	}
}

// patchedBy returns the kinds that a patch may be for. One that is declared outside any function is for those that its file names.
func (c *code) patchedBy(at site) kinds {
	if f := c.declarationAround(at); f != nil {
		if len(c.namedIn(f.site)) == 0 && c.namesForeignObject(f.site) {
			return nil
		}
		return c.lost(at).maybe
	}
	for whole := range at.Enclosing(&ast.File{}) {
		return c.namedIn(site{whole})
	}
	return nil
}

func (c *code) namesForeignObject(at site) bool {
	for name := range at.Preorder(&ast.SelectorExpr{}) {
		if isForeignObject(c.foreignOf(site{name})) {
			return true
		}
	}
	return false
}
