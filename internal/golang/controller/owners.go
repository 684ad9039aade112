package controller

import (
	"go/ast"
	"go/types"
	"regexp"
	"slices"
	"strings"

	"github.com/colvet/colvet/internal/golang/gotypes"
)

// ownerOf returns the objects of which an expression is the whole, the status or a part of that.
func (c *code) ownerOf(at site) reach {
	links := c.chain(at)
	for i, part := range links {
		t := c.typeOf(part)
		if own, isRoot := c.rootOf(t); isRoot {
			if i > 0 && !c.entersStatus(links[i-1]) {
				return reach{isElsewhere: true}
			}
			return reach{sure: own, isElsewhere: len(own) == 0}
		}
		if own := c.soleOwner(t); own != nil {
			return reach{sure: own}
		}
		if name, isApply := strings.CutSuffix(gotypes.NameOf(t), "ApplyConfiguration"); isApply && len(c.withStruct(name)) == 1 {
			return reach{sure: c.withStruct(name)}
		}
		if isForeignObject(c.foreignTypeOf(part)) && !c.isInStatus(part) && (i == 0 || hasLink(links[:i], "Status")) {
			return reach{isElsewhere: true}
		}
		// A field of one of the controller's own structs holds whatever is put there.
		if field, ok := c.objectOf(part).(*types.Var); ok && field.IsField() && c.inStatus[c.structOf[field]] == nil && !c.isAPIField(field) {
			return c.ownerOfVariable(field).plus(c.byTypeArguments(part, t))
		}
	}
	root := links[len(links)-1]
	variable, _ := c.objectOf(root).(*types.Var)
	if found := c.byTypeArguments(
		root,
		c.typeOf(root),
	); c.paramOf[variable] == nil && (!isCall(root) || len(c.calleesOf(root)) == 0) &&
		!found.isEmpty() {
		return found
	}
	return c.ownerOfRoot(root)
}

// entersStatus is false for the spec and the metadata of an object.
func (c *code) entersStatus(part site) bool {
	field, ok := c.objectOf(part).(*types.Var)
	return nameOf(part.expr()) == "Status" || ok && field.Name() != "Spec" && c.inStatus[gotypes.StructOf(field.Type())] != nil
}

func (c *code) isAPIField(field *types.Var) bool {
	_, isInRoot := c.shared[c.structOf[field]]
	return isInRoot || c.IsVendored(field.Pkg()) ||
		field.Name() == "Status" && c.structOf[field] != nil && c.inStatus[gotypes.StructOf(field.Type())] != nil
}

var apiPackage = regexp.MustCompile(`/v\d+((alpha|beta)\d+)?$`)

// isForeignObject holds for a type of another project's API, such as a Pod, but not for a part that any API may use.
func isForeignObject(t foreignName) bool {
	return apiPackage.MatchString(t.importPath) && strings.Contains(t.importPath, "/api") && !strings.Contains(t.importPath, "apimachinery") &&
		!strings.Contains(t.name, "Condition") && !strings.HasPrefix(t.name, "Mark")
}

func (c *code) ownerOfRoot(root site) reach {
	switch e := root.Node().(type) {
	case *ast.Ident, *ast.SelectorExpr:
		if variable, ok := c.objectOf(root).(*types.Var); ok {
			return c.ownerOfVariable(variable)
		}
	case *ast.TypeAssertExpr:
		return c.ownerOf(root.with(e.X))
	case *ast.CompositeLit:
		// A wrapper stands for the object in it.
		return c.firstOwner(elementsOf(root), site{})
	case *ast.CallExpr:
		return c.ownerOfResult(root)
	}
	return reach{}
}

func elementsOf(literal site) []site {
	var values []site
	for _, element := range literal.Node().(*ast.CompositeLit).Elts {
		if pair, ok := element.(*ast.KeyValueExpr); ok {
			element = pair.Value
		}
		values = append(values, literal.with(element))
	}
	return values
}

func (c *code) ownerOfResult(call site) reach {
	if c.isDynamic(call) {
		// A getter gives a part of what it is called on.
		receiver, _ := c.receiverOf(call)
		if found := c.ownerOf(receiver); !found.isEmpty() && len(found.links) == 0 || c.isGetterOfKinds(call) {
			return found
		}
	}
	var found reach
	for _, f := range c.calleesOf(call) {
		returned := c.resultOwners.get(f, func() (all reach) {
			for _, result := range f.results(0) {
				all = all.plus(c.ownerOf(result.site))
			}
			return all
		})
		found = found.plus(c.atCall(returned, f, call))
	}
	if len(c.calleesOf(call)) > 0 {
		return found
	}
	return c.firstOwner(c.operandsOf(call), site{})
}

// isGetterOfKinds holds for a call whose callees are methods of the kinds themselves.
func (c *code) isGetterOfKinds(call site) bool {
	return slices.ContainsFunc(c.calleesOf(call), func(f *function) bool { return c.fileOf(f.site).pkg.IsAPI() })
}

// firstOwner returns the owner of the first of the expressions that has one, less the one to pass over. One that
// the code shows comes before one that only the callers could.
func (c *code) firstOwner(operands []site, passOver site) reach {
	var open reach
	for _, operand := range operands {
		if operand == passOver || !c.mayHoldObject(operand) {
			continue
		}
		found := c.ownerOf(operand)
		if len(found.sure) > 0 || found.isElsewhere {
			return found
		}
		open = open.plus(found)
	}
	return open
}

// mayHoldObject is false for text, numbers, contexts, clients and the like.
func (c *code) mayHoldObject(at site) bool {
	if _, isLiteral := at.Node().(*ast.BasicLit); isLiteral || c.functions[at.Node()] != nil {
		return false
	}
	if t := c.typeOf(at); t != nil {
		basic, isBasic := t.Underlying().(*types.Basic)
		return (!isBasic || basic.Kind() == types.Invalid) && t != types.Universe.Lookup("error").Type()
	}
	name := c.foreignTypeOf(at)
	return name.importPath != "context" && !strings.Contains(name.importPath, "log") && name.name != "Client" && c.foreignOf(at).name == ""
}

func (c *code) ownerOfVariable(variable *types.Var) reach {
	return c.variableOwners.get(variable, func() (found reach) {
		if c.paramOf[variable] != nil {
			return reach{links: []link{{param: variable}}}
		}
		for _, v := range c.assigned[variable] {
			if v.result == 0 {
				found = found.plus(c.ownerOf(v.site))
			}
		}
		if variable.IsField() {
			found = c.resolve(found)
		}
		if found.isEmpty() || len(found.sure) == 0 && c.isBuiltUp(variable) {
			// It was made here, so it belongs wherever it is put later.
			found = found.plus(c.flowOfVariable(variable))
		}
		return found
	})
}

// isBuiltUp holds for a variable that starts empty or as a literal.
func (c *code) isBuiltUp(variable *types.Var) bool {
	values := c.assigned[variable]
	if len(values) == 0 {
		return true
	}
	_, isLiteral := values[0].bare().Node().(*ast.CompositeLit)
	return isLiteral
}

// byTypeArguments answers for a value of a type parameter: it is of the kinds that the generic code is set up with.
func (c *code) byTypeArguments(at site, t types.Type) reach {
	if _, isGeneric := t.(*types.TypeParam); !isGeneric {
		return reach{}
	}
	return reach{sure: c.givenToPackage(c.fileOf(at).pkg)}
}
