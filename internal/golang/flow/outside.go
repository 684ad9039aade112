package flow

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/types"
	"regexp"
	"strings"
	"sync"

	"github.com/colvet/colvet/internal/golang/gotypes"
)

// callee names a function whose body is not read. Any part may be unknown.
type callee struct {
	// library is an import path without its major version.
	library string
	// typ is the receiver's.
	typ, name string
}

func (c callee) String() string {
	parts := []string{c.library[strings.LastIndex(c.library, "/")+1:], c.typ, c.name}
	if c.library == unknownCode {
		parts = parts[1:]
	}
	return cmp.Or(strings.Join(strings.Fields(strings.Join(parts, " ")), "."), "a function that was not found")
}

var majorVersion = regexp.MustCompile(`/v\d+(/(?:pkg|apis?|util)\b|$)`)

func calleeOf(importPath, typ, name string) callee {
	// An API's version, as in k8s.io/api/core/v1, stays.
	if strings.Contains(importPath, "/v") && !strings.HasSuffix(importPath, "/v1") {
		importPath = majorVersion.ReplaceAllString(importPath, "$1")
	}
	return callee{importPath, typ, name}
}

func (s *solver) calleeFor(object *types.Func) callee {
	if receiver := object.Signature().Recv(); receiver != nil && namedOf(known(receiver.Type())) != nil {
		return s.calleeForType(receiver.Type(), object.Name())
	}
	return s.calleeIn(object.Pkg(), "", object.Name())
}

func (s *solver) calleeForType(receiver types.Type, name string) callee {
	named := namedOf(known(receiver))
	if named == nil {
		return callee{name: name}
	}
	return s.calleeIn(named.Obj().Pkg(), named.Obj().Name(), name)
}

func (s *solver) calleeIn(pkg *types.Package, typ, name string) callee {
	switch source := s.program.SourceOf(pkg); {
	case pkg == nil:
		return callee{"builtin", typ, name}
	case source != nil && source.Generated == gotypes.Clients:
		return callee{generatedClients, typ, name}
	case s.program.IsOwn(pkg):
		return callee{"", typ, name}
	}
	return calleeOf(pkg.Path(), typ, name)
}

// undeclaredCallee names a function that the checker did not find.
func (s *solver) undeclaredCallee(fun ast.Expr) callee {
	from := callee{name: nameIn(fun).Name}
	if selector, ok := fun.(*ast.SelectorExpr); ok {
		from = s.calleeIn(s.importedBy(selector), "", from.name)
	}
	// conversion-gen's files are not read.
	if from.library == "" && (strings.HasPrefix(from.name, "Convert_") || strings.HasPrefix(from.name, "autoConvert_")) {
		from.library = generatedConversions
	}
	return from
}

func isDeepCopy(name string) bool { return deepCopies()[name] != nil }

// outsideCall is a call of a function whose body is not read.
type outsideCall struct {
	*call
	from callee
	// receiver is nil unless it is a method.
	receiver *cell
	// returned fills the first result. If it is nil, that comes from outside like the others.
	returned func(result *cell)
}

// effect is what an outside function does.
type effect func(*outsideCall)

func (c *call) callOutside(from callee, receiver *cell) {
	if first := c.outside[from]; first != nil {
		c.assign(first.receiver, receiver)
		return
	}
	o := &outsideCall{call: c, from: from}
	put(&c.outside, from, o)
	if receiver != nil {
		o.receiver = c.newCell(nil)
		c.assign(o.receiver, receiver)
	}
	if row := rowOf(from); !row.isKnown {
		losesTrail(o)
	} else {
		callsFunctions(o)
		all(row.effect)(o)
	}
	c.provide(func(i int, result *cell) {
		if i == 0 && o.returned != nil {
			o.returned(result)
		} else {
			c.assign(result, o.outsideValue(result.typ))
		}
	})
}

func (o *outsideCall) outsideValue(typ types.Type) *cell {
	made := &source{how: outside, at: o.at, from: o.from}
	if o.from.library == ownFunctions && o.doubt != "" {
		// Code that nothing calls has called what it was given.
		made.how = argument
	}
	if !isOpen(typ) {
		return o.sourceCell(typ, made)
	}
	// The code may take it for an object of each kind, so one value serves all the readings of a line.
	return o.sharedCell(crowdKey{how: unknown, source: made.how, from: o.from, pos: o.at.pos, anchor: o.anchor}, typ, made)
}

// lostHere is the source of whatever the function may have written.
func (o *outsideCall) lostHere(verb string) *source {
	return &source{how: lost, at: o.at, from: o.from, why: fmt.Sprintf("%s may %s it at %s", o.from, verb, o.where(o.at))}
}

// losesTrail is the effect of every function that is not in the table.
func losesTrail(o *outsideCall) {
	why := o.lostHere("write")
	o.lose(o.receiver, why)
	for i := range o.argumentCount() {
		if o.syntax != nil && i < len(o.syntax.Args) && o.isConstantText(o.syntax.Args[i]) {
			o.addStray(o.argument(i), o.at, o.lostHere("set").why, true)
		} else if !o.isPlainArgument(i) {
			o.lose(o.argument(i), why)
		} else if o.syntax != nil && i < len(o.syntax.Args) {
			o.loseElements(o.syntax.Args[i], why)
		}
	}
	if o.syntax != nil {
		o.loseKinds(o.writtenTypeArguments(), why)
		// An object that it returns may have any status.
		o.loseKinds([]types.Type{o.resultType(0)}, why)
	}
}

// loseElements loses what is written out in a list or a map of anything, which is not followed as a value.
func (o *outsideCall) loseElements(argument ast.Expr, why *source) {
	literal, ok := argument.(*ast.CompositeLit)
	for i := 0; ok && i < len(literal.Elts); i++ {
		element := literal.Elts[i]
		if pair, isPair := element.(*ast.KeyValueExpr); isPair {
			element = pair.Value
		}
		o.lose(o.at.in.value(element), why)
	}
}

func (o *outsideCall) isConstantText(e ast.Expr) bool {
	return o.info.Types[e].Value != nil && isText(known(o.info.TypeOf(e))) && nameIn(e) != nil
}

// isPlainArgument holds for an argument through which nothing can be written.
func (o *outsideCall) isPlainArgument(i int) bool {
	t := o.argumentType(i)
	return o.isPlain(t) && !isWritable(t)
}

func (o *outsideCall) writtenTypeArguments() []types.Type {
	var written []ast.Expr
	switch e := ast.Unparen(o.syntax.Fun).(type) {
	case *ast.IndexExpr:
		written = []ast.Expr{e.Index}
	case *ast.IndexListExpr:
		written = e.Indices
	}
	var all []types.Type
	for _, e := range written {
		all = append(all, o.at.in.typeOf(e))
	}
	return all
}

// noteTypeArguments loses the kinds that a generic type of an unknown library is made for.
func (s *solver) noteTypeArguments(from callee, arguments *types.TypeList, at *step) {
	if arguments.Len() > 0 && !rowOf(from).isKnown {
		why := &source{how: lost, at: at, why: fmt.Sprintf("%s is made for the kind at %s, and may write it", from, s.where(at))}
		for argument := range arguments.Types() {
			s.loseKinds([]types.Type{known(at.in.arguments.apply(argument))}, why)
		}
	}
}

func (s *solver) loseKinds(arguments []types.Type, why *source) {
	for _, t := range arguments {
		if v := s.versionOf(innermost(t)); v != nil {
			s.taint(s.newCell(v.typ), why)
		}
	}
}

// tableIndex finds rows by library and name.
type tableIndex struct {
	effects         map[[2]string]effect
	constants       map[string]constantNames
	notKnown, names map[string]bool
}

type constantNames struct {
	pattern *regexp.Regexp
	prefix  string
}

var indexed func() tableIndex

func init() {
	indexed = sync.OnceValue(func() tableIndex {
		x := tableIndex{map[[2]string]effect{}, map[string]constantNames{}, map[string]bool{}, map[string]bool{}}
		for _, l := range table() {
			for importPath := range strings.FieldsSeq(l.importPaths) {
				for _, r := range l.rows {
					for name := range strings.FieldsSeq(r.names) {
						x.names[name[strings.LastIndex(name, ".")+1:]] = true
						x.effects[[2]string{importPath, name}] = r.effect
					}
				}
				x.notKnown[importPath] = l.isNotKnown
				if l.constants != "" {
					x.constants[importPath] = constantNames{regexp.MustCompile("^" + l.constants + "$"), l.constantPrefix}
				}
			}
		}
		return x
	})
}

// enclosing yields an import path and those above it, and last the one that stands for the standard library if it is of that.
func enclosing(importPath string) func(yield func(string) bool) {
	return func(yield func(string) bool) {
		for rest := importPath; rest != ""; {
			if !yield(rest) {
				return
			}
			slash := strings.LastIndex(rest, "/")
			if slash < 0 && !strings.Contains(rest, ".") {
				yield(standardLibrary)
			}
			rest = rest[:max(slash, 0)]
		}
	}
}

// found is what the table says of a function.
type found struct {
	effect effect
	// isKnown is set if it has a row, and isNamed if that is not the row for all the others.
	isKnown, isNamed bool
}

// rowOf looks in the nearest library that has a row for the function.
func rowOf(from callee) found {
	if copies := deepCopies()[from.name]; copies != nil {
		return found{copies, true, true}
	}
	for library := range enclosing(from.library) {
		for _, name := range []string{from.typ + "." + from.name, from.name, from.typ + ".*", "*"} {
			if effect, ok := indexed().effects[[2]string{library, name}]; ok {
				return found{effect, true, !strings.HasSuffix(name, "*")}
			}
		}
		if indexed().notKnown[library] {
			break
		}
	}
	return found{}
}

// hasRowOfName reports whether some library has a row that names a method.
func hasRowOfName(name string) bool { return indexed().names[name] }

// constantOf returns the value of a framework's constant that names a condition.
func constantOf(name callee) (string, bool) {
	for library := range enclosing(name.library) {
		if known, ok := indexed().constants[library]; ok && known.pattern.MatchString(name.name) {
			return known.prefix + known.pattern.FindStringSubmatch(name.name)[1], true
		}
	}
	return "", false
}

// isEmbedded reports whether a name in an opaque struct is that of a struct which it embeds.
func isEmbedded(whole types.Type, name string) bool {
	named := namedOf(whole)
	if named == nil || named.Obj().Pkg() == nil {
		return false
	}
	for library := range enclosing(calleeOf(named.Obj().Pkg().Path(), "", "").library) {
		if embeddedStructs[[2]string{library, name}] {
			return true
		}
	}
	return false
}
