package flow

import (
	"bytes"
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/colvet/colvet/internal/golang/gotypes"
)

// spellings are the words in the strings of the code that ships. A patch or an unstructured object is not followed, but
// whatever writes a field through one must spell the field's JSON name, and a condition's type.
type spellings struct {
	*solver
	// nearKind holds the words of the declarations that name each kind.
	nearKind map[*kind]map[string]string
	// nearStatus holds those of each that has "status" as a key or in a path, by the kinds that it names. Under nil are
	// those that name none.
	nearStatus map[*kind]map[string]string
	// wholeStatus says where a status is set in a map from a value whose keys are not spelt there.
	wholeStatus map[*kind]string
	// takesKeys holds the functions that put something in a status under a key that their callers spell.
	takesKeys    map[types.Object]bool
	declarations []*declarationWords
}

// longestPatch leaves out a CRD or an OpenAPI document that is kept in a string.
const longestPatch = 4096

var (
	word        = regexp.MustCompile(`[\w.-]*\w`)
	statusPatch = regexp.MustCompile(`"status"\s*:\s*[{%]|(^|")/status(/|"|$)|(?m)^status:`)
)

func (s *solver) readSpellings() *spellings {
	x := &spellings{
		solver:      s,
		nearKind:    map[*kind]map[string]string{},
		nearStatus:  map[*kind]map[string]string{},
		wholeStatus: map[*kind]string{},
		takesKeys:   map[types.Object]bool{},
	}
	for _, pkg := range s.shipped {
		if pkg.Generated != gotypes.NotGenerated {
			continue
		}
		mayWriteStatus := s.usesAPI[pkg] || mayPatchStatus(pkg)
		if !mayWriteStatus || s.program.Check(pkg) == nil {
			continue
		}
		files := s.program.Check(pkg).Syntax
		s.program.CheckBodies(files...)
		for _, file := range files {
			x.readFile(file)
		}
	}
	x.sortByKind()
	return x
}

func mayPatchStatus(pkg *gotypes.Package) bool {
	spellsStatus := pkg.Mentions(`"status`) || pkg.Mentions(`/status`)
	return spellsStatus && pkg.Mentions("k8s.io/")
}

func (x *spellings) readFile(file *gotypes.Syntax) {
	for _, decl := range file.Decls {
		if general, ok := decl.(*ast.GenDecl); ok && general.Tok == token.IMPORT {
			continue
		}
		d := &declarationWords{spellings: x}
		if function, ok := decl.(*ast.FuncDecl); ok {
			d.function = x.info.Def(function.Name)
		}
		ast.Inspect(decl, d.visit)
		x.declarations = append(x.declarations, d)
	}
}

func (x *spellings) sortByKind() {
	for _, d := range x.declarations {
		d.hasStatusKey = d.hasStatusKey || slices.ContainsFunc(d.callees, func(callee types.Object) bool { return x.takesKeys[callee] })
		if len(d.named) == 0 && !d.hasStatusKey {
			continue
		}
		d.splitTexts()
		// The key that leads to a status does not also name a field "status" in it.
		if i := slices.IndexFunc(d.words, func(found spelling) bool { return found.text == "status" }); i >= 0 {
			first := d.words[i]
			d.words = slices.DeleteFunc(d.words, func(found spelling) bool { return found == first && !d.repeatsStatus })
		}
		for _, k := range d.named {
			x.add(x.nearKind, k, d.words)
		}
		for _, k := range d.subjects() {
			x.add(x.nearStatus, k, d.words)
			x.wholeStatus[k] = cmp.Or(x.wholeStatus[k], d.whole)
		}
	}
}

// subjects returns the kinds whose status a declaration may patch. A nil one stands for any.
func (d *declarationWords) subjects() []*kind {
	switch {
	case !d.hasStatusKey, len(d.named) == 0 && d.namesBuiltIn:
		return nil
	case len(d.named) == 0:
		return []*kind{nil}
	}
	return d.named
}

type spelling struct {
	text string
	pos  token.Pos
}

func (x *spellings) add(byKind map[*kind]map[string]string, k *kind, words []spelling) {
	if byKind[k] == nil {
		byKind[k] = map[string]string{}
	}
	x.spend(len(words))
	for _, found := range words {
		if byKind[k][found.text] == "" {
			byKind[k][found.text] = x.where(&step{pos: found.pos})
		}
	}
}

type declarationWords struct {
	*spellings
	// texts are split into words only where those may matter.
	texts, words []spelling
	lastType     types.Type
	hasStatusKey bool
	// function is nil for any other declaration.
	function types.Object
	callees  []types.Object
	whole    string
	// named are the kinds whose types it names, and namesBuiltIn is set if it names one such as Pod.
	named        []*kind
	namesBuiltIn bool
	// repeatsStatus is set if one string has the word twice.
	repeatsStatus bool
}

func (d *declarationWords) visit(node ast.Node) bool {
	switch n := node.(type) {
	case *ast.StructType:
		d.readTags(n)
		return false
	case *ast.KeyValueExpr:
		d.noteKey(n.Key, n.Value)
	case *ast.AssignStmt:
		if index, ok := n.Lhs[0].(*ast.IndexExpr); ok {
			d.noteKey(index.Index, n.Rhs[0])
		}
	case *ast.CallExpr:
		if name := nameIn(n.Fun); name != nil && isLoggingMethod(name.Name) {
			return false
		}
		d.noteNestedField(n)
		if callee, isFunction := d.info.Use(nameIn(n.Fun)).(*types.Func); isFunction {
			d.callees = append(d.callees, callee)
		}
	case *ast.BasicLit, *ast.Ident:
		text := d.textAndTypeOf(n.(ast.Expr))
		if len(text) > longestPatch {
			break
		}
		if !d.hasStatusKey && strings.Contains(text, "status") {
			d.hasStatusKey = statusPatch.MatchString(text)
		}
		d.addWords(text, n.Pos())
	}
	return true
}

// textAndTypeOf notes the type of a name, and returns its text or a literal's.
func (d *declarationWords) textAndTypeOf(e ast.Expr) string {
	name, isName := e.(*ast.Ident)
	if !isName {
		return d.textIn(e)
	}
	object := d.info.Use(name)
	if object == nil {
		object = d.info.Def(name)
	}
	switch object := object.(type) {
	case *types.Const:
		return d.textIn(e)
	case *types.Var, *types.TypeName:
		if t := object.Type(); t != d.lastType {
			d.lastType = t
			d.noteType(known(t))
		}
	}
	return ""
}

func (d *declarationWords) noteType(t types.Type) {
	held := innermost(t)
	if v := d.versionOf(held); v != nil {
		d.named = appendNew(d.named, v.kind)
	} else if d.fieldsOf(held)["ObjectMeta"] != nil && !d.isOwnType(held) {
		d.namesBuiltIn = true
	}
}

func (d *declarationWords) addWords(text string, pos token.Pos) {
	// A sentence, as in a log line, names no field. JSON, a path or a bare key may.
	isSentence := strings.Contains(text, " ") && !strings.ContainsAny(text, `"{`) && !strings.Contains(text, "status:")
	if text == "" || isSentence {
		return
	}
	d.repeatsStatus = d.repeatsStatus || strings.Count(text, "status") > 1
	d.texts = append(d.texts, spelling{text, pos})
}

func (d *declarationWords) splitTexts() {
	for _, whole := range d.texts {
		d.words = append(d.words, whole)
		if token.IsIdentifier(whole.text) {
			continue
		}
		for _, found := range word.FindAllString(whole.text, -1) {
			d.words = append(d.words, spelling{found, whole.pos})
			for part := range strings.SplitSeq(found, ".") {
				d.words = append(d.words, spelling{part, whole.pos})
			}
		}
	}
}

// textIn returns the value of a string literal or of a constant's name, or "".
func (d *declarationWords) textIn(e ast.Expr) string {
	if literal, ok := e.(*ast.BasicLit); ok && literal.Kind == token.STRING {
		text, _ := strconv.Unquote(literal.Value)
		return text
	}
	if c, ok := d.info.Use(nameIn(e)).(*types.Const); ok && isText(known(c.Type())) {
		text, _ := strconv.Unquote(c.Val().ExactString())
		return text
	}
	return ""
}

// readTags reads the struct of a patch. The kinds' own structs are followed as values.
func (d *declarationWords) readTags(n *ast.StructType) {
	for _, f := range n.Fields.List {
		ast.Inspect(f.Type, d.visit)
		if f.Tag == nil || len(f.Names) == 0 {
			continue
		}
		v, ok := d.info.Def(f.Names[0]).(*types.Var)
		if ok && d.isFieldOfAPI(v) {
			continue
		}
		name, _, _ := strings.Cut(reflect.StructTag(d.textIn(f.Tag)).Get("json"), ",")
		d.addWords(name, f.Pos())
		if name == "status" && ok && isStruct(innermost(known(v.Type()))) {
			d.hasStatusKey = true
			d.addNamesOf(innermost(known(v.Type())), f.Pos(), 0)
		}
	}
}

func (d *declarationWords) isFieldOfAPI(v *types.Var) bool {
	return d.statusFields[v] || d.program.SourceOf(v.Pkg()).IsAPI()
}

func (d *declarationWords) addNamesOf(t types.Type, pos token.Pos, depth int) {
	const mostDepth = 3
	if depth > mostDepth || d.isStatusType(t) {
		return
	}
	for _, f := range d.fieldsInOrder(t) {
		d.addWords(f.JSONName, pos)
		d.addNamesOf(innermost(known(f.Type())), pos, depth+1)
	}
}

// noteKey handles "status" as the key of a map.
func (d *declarationWords) noteKey(key, value ast.Expr) {
	if d.textIn(key) == "status" && !isScalar(known(d.info.TypeOf(value))) {
		d.hasStatusKey = true
		d.noteWhole(value)
	}
}

// noteNestedField handles unstructured.SetNestedField(object, value, "status", ...) and its like.
func (d *declarationWords) noteNestedField(call *ast.CallExpr) {
	const firstKey = 2
	name := nameIn(call.Fun)
	isSetter := name != nil && strings.HasPrefix(name.Name, "SetNested")
	if !isSetter || len(call.Args) <= firstKey || d.textIn(call.Args[firstKey]) != "status" {
		return
	}
	d.hasStatusKey = true
	if len(call.Args) == firstKey+1 {
		d.noteWhole(call.Args[1])
	} else if d.textIn(call.Args[firstKey+1]) == "" {
		d.takesKeys[d.function] = true
	}
}

func (d *declarationWords) noteWhole(value ast.Expr) {
	_, isLiteral := ast.Unparen(value).(*ast.CompositeLit)
	held := innermost(known(d.info.TypeOf(value)))
	switch {
	case isStruct(held):
		d.addNamesOf(held, value.Pos(), 0)
	case !isLiteral:
		d.whole = cmp.Or(d.whole, d.where(&step{pos: value.Pos()}))
	}
}

// addTo gives a kind the words that a patch of it may have.
func (x *spellings) addTo(k *kind) {
	k.facts.Spelt = []map[string]string{x.nearStatus[k], x.nearStatus[nil], x.scriptWords(k)}
	if k.rawSaves[bySubresource] == nil && x.noKind.rawSaves[bySubresource] == nil {
		return
	}
	k.facts.Spelt = append(k.facts.Spelt, x.nearKind[k])
	whole := x.wholeStatus[k]
	// Code for objects of any kind can only copy a status, and a kind that is saved by its type has its writes seen.
	if k.saves[bySubresource] == nil {
		whole = cmp.Or(whole, x.wholeStatus[nil])
	}
	if whole != "" {
		k.facts.Doubt = "a whole status is put in a patch or an unstructured object at " + whole
	}
}

var scriptWord = regexp.MustCompile(`status[./]([\w./]+)|["'](\w+)\\?["']`)

// scriptWords returns what is spelt in the scripts that patch a status and name the kind.
func (x *spellings) scriptWords(k *kind) map[string]string {
	words := map[string]string{}
	for _, script := range x.program.Scripts {
		if bytes.Contains(bytes.ToLower(script.Text), []byte(strings.ToLower(k.facts.Name))) {
			for _, match := range scriptWord.FindAllSubmatch(script.Text, -1) {
				for _, key := range strings.FieldsFunc(string(match[1])+string(match[2]), func(r rune) bool { return r == '.' || r == '/' }) {
					words[key] = script.Name
				}
			}
		}
	}
	return words
}
