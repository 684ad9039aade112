package operators

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/format"
	"go/types"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
)

// Naming is a style of new names.
type Naming string

// The styles.
const (
	// Meaningless names say nothing.
	Meaningless Naming = "meaningless"
	// Misleading names are those that controllers use, dealt out at random.
	Misleading Naming = "misleading"
)

// requiredNames are those that Go, a library or the runner looks for, and the kinds.
var requiredNames = strings.Fields("_ main Reconcile DeepCopy DeepCopyInto DeepCopyObject Items " +
	"Widget WidgetList Gadget GadgetList EntryScheme EntryReconcilers")

// Renamed returns the operator with other names for all that it declares. JSON tags stay.
func (c *Checker) Renamed(o *Operator, naming Naming, random *rand.Rand) (*Operator, error) {
	typed, err := c.check(o)
	if err != nil {
		return nil, err
	}
	// All that share a name get the same new one, so methods still satisfy interfaces and nothing is captured.
	own := map[string][]*ast.Ident{}
	taken := map[string]bool{}
	for _, parsed := range typed.files {
		for node := range ast.Preorder(parsed) {
			ident, ok := node.(*ast.Ident)
			if !ok {
				continue
			}
			if ident != parsed.Name && typed.mayRename(ident) {
				own[ident.Name] = append(own[ident.Name], ident)
			} else {
				taken[ident.Name] = true
			}
		}
	}
	oldNames := slices.Sorted(maps.Keys(own))
	random.Shuffle(len(oldNames), func(i, j int) { oldNames[i], oldNames[j] = oldNames[j], oldNames[i] })
	for _, old := range oldNames {
		name := naming.unusedName(ast.IsExported(old), taken, random)
		taken[name] = true
		for _, ident := range own[old] {
			ident.Name = name
		}
	}
	files := map[string]string{}
	for name, parsed := range typed.files {
		files[name], err = c.withNewNames(o.files[name], parsed)
		if err != nil {
			return nil, err
		}
	}
	return o.variant(string(naming), files), nil
}

func (c checked) mayRename(ident *ast.Ident) bool {
	if slices.Contains(requiredNames, ident.Name) || strings.HasPrefix(ident.Name, "Test") {
		return false
	}
	switch object := c.info.ObjectOf(ident).(type) {
	case nil:
		// The variable of a type switch has an object only in each clause.
		return true
	case *types.PkgName:
		return false
	case *types.Var:
		if object.Embedded() {
			return c.declaresType(object.Type())
		}
		return c.declares(object)
	default:
		return c.declares(object)
	}
}

func (c checked) declares(object types.Object) bool {
	return object.Pkg() != nil && c.packages[object.Pkg().Path()] != nil
}

func (c checked) declaresType(t types.Type) bool {
	if pointer, ok := t.(*types.Pointer); ok {
		t = pointer.Elem()
	}
	named, ok := t.(*types.Named)
	return ok && c.declares(named.Obj())
}

// withNewNames edits the text, since printing the tree could part a marker from its type.
func (c *Checker) withNewNames(text string, parsed *ast.File) (string, error) {
	var edited strings.Builder
	done := 0
	for _, ident := range identifiersInOrder(parsed) {
		start := c.positions.Position(ident.Pos()).Offset
		edited.WriteString(text[done:start])
		edited.WriteString(ident.Name)
		done = start + len(leadingName.FindString(text[start:]))
	}
	edited.WriteString(text[done:])
	formatted, err := format.Source([]byte(edited.String()))
	return string(formatted), err
}

var leadingName = regexp.MustCompile(`^\w+`)

func identifiersInOrder(parsed *ast.File) []*ast.Ident {
	var idents []*ast.Ident
	for node := range ast.Preorder(parsed) {
		if ident, ok := node.(*ast.Ident); ok {
			idents = append(idents, ident)
		}
	}
	slices.SortFunc(idents, func(a, b *ast.Ident) int { return cmp.Compare(a.Pos(), b.Pos()) })
	return idents
}

var (
	loadedWords = strings.Fields("ok err found phase ready state reason message conditions condition old desired patch result fixture")
	loadedVerbs = strings.Fields("get set is has find mark add remove delete clear reset update deep equal read new with init mock fake")
	loadedNouns = strings.Fields("Phase Ready Status Condition Conditions State Reason Copy True False Error Health Result Type Value Info")
)

func (n Naming) unusedName(exported bool, taken map[string]bool, random *rand.Rand) string {
	pick := func(words []string) string { return words[random.IntN(len(words))] }
	for attempt := 0; ; attempt++ {
		var name string
		switch {
		case n == Meaningless:
			name = fmt.Sprint("q", random.IntN(100_000))
		case attempt == 0:
			name = pick(loadedWords)
		case attempt < 10:
			name = pick(loadedVerbs) + pick(loadedNouns)
		default:
			name = pick(loadedVerbs) + pick(loadedNouns) + pick(loadedNouns)
		}
		if exported {
			name = strings.ToUpper(name[:1]) + name[1:]
		}
		if !taken[name] {
			return name
		}
	}
}
