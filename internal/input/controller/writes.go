package controller

import (
	"bytes"
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"reflect"
	"slices"
	"strings"

	"github.com/colvet/colvet/internal/input/gotypes"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/sys/spell"
)

// fieldKey names a field by its struct. It is the same in each version of a kind, so a write in one counts for all.
type fieldKey struct{ owner, name string }

// fieldWrites finds the writes to struct fields.
type fieldWrites struct {
	*source
	owners map[*types.Var]string
	sites  map[fieldKey][]site
	// byController holds a write outside the API packages, for each field that has one.
	byController map[fieldKey]model.Position
	// filledWhole holds the fields of structs that are decoded into or converted to.
	filledWhole map[fieldKey]bool
	// goNames and jsonNames may be written in some struct or object that could not be told.
	goNames, jsonNames map[string]bool
	patches            []string
	values             map[fieldKey][]string
}

func newFieldWrites(s *source) *fieldWrites {
	w := &fieldWrites{
		source: s, owners: map[*types.Var]string{}, sites: map[fieldKey][]site{}, byController: map[fieldKey]model.Position{},
		filledWhole: map[fieldKey]bool{}, goNames: map[string]bool{}, jsonNames: map[string]bool{}, values: map[fieldKey][]string{},
	}
	for _, pkg := range s.Checked {
		for _, name := range pkg.Types.Scope().Names() {
			if declared, ok := pkg.Types.Scope().Lookup(name).(*types.TypeName); ok && !declared.IsAlias() {
				w.nameFields(declared.Type().Underlying(), name)
			}
		}
	}
	return w
}

func (w *fieldWrites) nameFields(t types.Type, owner string) {
	if fields, ok := t.(*types.Struct); ok {
		for field := range fields.Fields() {
			w.owners[field] = cmp.Or(w.owners[field], owner)
			w.nameFields(field.Type(), owner+"."+field.Name())
		}
	}
}

func (w *fieldWrites) keyOf(object types.Object) (fieldKey, bool) {
	field, ok := object.(*types.Var)
	if !ok || !field.IsField() {
		return fieldKey{}, false
	}
	return fieldKey{w.owners[field], field.Name()}, true
}

func (w *fieldWrites) visit(n ast.Node, _ []ast.Node, at site) {
	switch n := n.(type) {
	case *ast.AssignStmt:
		for i, left := range n.Lhs {
			if value := n.Rhs[min(i, len(n.Rhs)-1)]; n.Tok != token.DEFINE && !w.isCopy(at, left, value) {
				w.write(at.with(left), value)
			}
		}
	case *ast.IncDecStmt:
		w.write(at.with(n.X), nil)
	case *ast.UnaryExpr:
		if n.Op == token.AND {
			w.write(at.with(n.X), nil)
		}
	case *ast.CompositeLit:
		w.visitLiteral(n, at)
	case *ast.CallExpr:
		w.visitCall(n, at)
	case *ast.BasicLit:
		if text, ok := w.constantText(at); ok && strings.ContainsAny(text, `"/`) && !strings.HasPrefix(text, "json:") {
			w.patches = append(w.patches, text)
		} else if tag := reflect.StructTag(text).Get("json"); tag != "" {
			// A struct that is declared inside a function is most often a patch.
			w.jsonNames[strings.Split(tag, ",")[0]] = true
		}
	}
}

// isCopy holds where a field is only passed from one object or version to another.
func (w *fieldWrites) isCopy(at site, left, right ast.Expr) bool {
	if call, ok := right.(*ast.CallExpr); ok && w.isConversion(at, call) {
		right = call.Args[0]
	}
	if nameOf(left) != nameOf(right) {
		return false
	}
	to, isField := w.keyOf(w.objectOf(at.with(left)))
	from, _ := w.keyOf(w.objectOf(at.with(right)))
	return isField && to == from
}

// write records a write to the end of a chain of selectors, and so to each field on the way.
func (w *fieldWrites) write(at site, value ast.Expr) {
	links := chain(at.expr)
	inSpec := slices.ContainsFunc(links, func(link ast.Expr) bool { return nameOf(link) == "Spec" })
	for _, link := range links {
		if index, ok := link.(*ast.IndexExpr); ok {
			name, _ := w.constantText(at.with(index.Index))
			w.jsonNames[name] = true
		}
		if _, isSelector := link.(*ast.SelectorExpr); !isSelector {
			continue
		}
		if key, ok := w.keyOf(w.objectOf(at.with(link))); ok {
			w.sites[key], value = append(w.sites[key], at.with(cmp.Or(value, link))), nil
		} else if !inSpec {
			w.goNames[nameOf(link)] = true
		}
	}
	if len(links) > 1 {
		at.in.writes = at.in.writes.plus(w.kindsOf(at)...)
	}
}

func (w *fieldWrites) visitLiteral(literal *ast.CompositeLit, at site) {
	for _, element := range literal.Elts {
		pair, hasKey := element.(*ast.KeyValueExpr)
		if !hasKey {
			if t := w.typeOf(at); t != nil && gotypes.StructOf(t) == t.Underlying() {
				w.fillWhole(t)
			}
			return
		}
		if name, ok := w.constantText(at.with(pair.Key)); ok {
			w.jsonNames[name] = true
		} else if key, ok := w.keyOf(w.objectOf(at.with(pair.Key))); ok && !w.isCopy(at, pair.Key, pair.Value) {
			w.sites[key] = append(w.sites[key], at.with(pair.Value))
		}
	}
}

func (w *fieldWrites) visitCall(call *ast.CallExpr, at site) {
	name := nameOf(call.Fun)
	words := spell.WordsOf(name)
	if method, ok := call.Fun.(*ast.SelectorExpr); ok {
		w.visitMethodCall(method, at)
	}
	switch {
	case w.isConversion(at, call):
		w.fillWhole(w.typeOf(at.with(call.Fun)))
	case words.Has("unmarshal decode unstructured convert merge copy scan transcode") && !words.Has("deep"):
		for _, argument := range call.Args {
			w.fillWhole(w.typeOf(at.with(argument)))
		}
	case startsWith(name, "set patch") && w.objectOf(at.with(call.Fun)) == nil, words.Has("patch"):
		for _, argument := range call.Args {
			text, _ := w.constantText(at.with(argument))
			w.jsonNames[text[strings.LastIndex(text, ".")+1:]] = true
		}
	case name == "FieldByName" && len(call.Args) == 1:
		text, _ := w.constantText(at.with(call.Args[0]))
		w.goNames[text] = true
	}
}

func (w *fieldWrites) visitMethodCall(method *ast.SelectorExpr, at site) {
	name := method.Sel.Name
	if field, isBuilder := strings.CutPrefix(name, "With"); isBuilder {
		w.goNames[field] = true
	}
	if call, ok := method.X.(*ast.CallExpr); ok && nameOf(call.Fun) == "Status" || name == "UpdateStatus" {
		w.analysis.storesStatus = true
	}
	if receiver := receiverOf(w.objectOf(at.with(method))); receiver != nil {
		if _, isPointer := receiver.Type().(*types.Pointer); !isPointer || startsWith(name, "get is has string") {
			return
		}
	} else if !startsWith(name, "set add insert mark unmarshal update append store init") {
		return
	}
	w.write(at.with(method.X), nil)
}

// fillWhole passes over a whole object, since decoding one only reads what the server holds.
func (w *fieldWrites) fillWhole(t types.Type) {
	if t == nil || w.kindsOfType(t) != nil || !w.statusStructs[gotypes.StructOf(t)] {
		return
	}
	for part := range gotypes.StructsUnder(t) {
		for field := range part.Fields() {
			key, _ := w.keyOf(field)
			w.filledWhole[key] = true
		}
	}
}

// finish works out what needs all the calls to be known.
func (w *fieldWrites) finish() {
	for part := range w.statusStructs {
		for field := range part.Fields() {
			key, _ := w.keyOf(field)
			i := slices.IndexFunc(w.sites[key], func(at site) bool { return w.runsInController(at.in, map[*function]bool{}) })
			if i < 0 {
				continue
			}
			w.byController[key] = w.Position(w.sites[key][i].expr.Pos())
			if spell.WordsOf(key.name).Ends("phase state status health result") && w.values[key] == nil {
				w.collectValues(key)
			}
		}
	}
}

func (w *fieldWrites) collectValues(key fieldKey) {
	values := trace{
		source: w.source, followed: map[types.Object]bool{}, computed: func([]string, site) {}, foreign: func(string, site) {},
		constant: func(text string, _ site) {
			if text != "" && !slices.Contains(w.values[key], text) {
				w.values[key] = append(w.values[key], text)
			}
		},
	}
	for _, value := range w.sites[key] {
		values.follow(value)
	}
}

// mayWrite reports whether a field could be written in a way that was not followed.
func (w *fieldWrites) mayWrite(field gotypes.Field) bool {
	key, _ := w.keyOf(field.Var)
	inPatch := func(text string) bool {
		return strings.Contains(text, `"`+field.JSONName+`"`) || strings.Contains(text, "status/") && strings.Contains(text, "/"+field.JSONName)
	}
	return w.filledWhole[key] || w.goNames[field.Name()] || w.jsonNames[field.JSONName] || slices.ContainsFunc(w.patches, inPatch) ||
		w.scriptsMention("status."+field.JSONName, `"`+field.JSONName+`"`, `"`+field.JSONName+`\"`) ||
		slices.ContainsFunc(w.Unchecked, func(body []byte) bool { return assignsTo(body, field.Name()) })
}

// assignsTo looks through code that was not checked for .name before an assignment or an increment.
func assignsTo(body []byte, name string) bool {
	for _, operator := range []string{" = ", " += ", "++"} {
		if bytes.Contains(body, []byte("."+name+operator)) {
			return true
		}
	}
	return false
}
