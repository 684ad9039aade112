package flow

import (
	"go/types"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// tableIndex finds rows by library and name.
type tableIndex struct {
	effects         map[string]map[rowName]effect
	constants       map[string]constantNames
	notKnown, names map[string]bool
	// acting holds the names that have an effect in some library.
	acting map[string]bool
}

// rowName is a name in a row. Its type is "" where the row gives none.
type rowName struct{ typ, name string }

type constantNames struct {
	pattern *regexp.Regexp
	prefix  string
}

// indexed is set in init, since the effects in the table look rows up themselves.
var indexed func() *tableIndex

func init() {
	indexed = sync.OnceValue(func() *tableIndex { return indexRows(table()) })
}

func indexRows(libraries []library) *tableIndex {
	x := &tableIndex{
		effects:   map[string]map[rowName]effect{},
		constants: map[string]constantNames{},
		notKnown:  map[string]bool{},
		names:     map[string]bool{},
		acting:    map[string]bool{},
	}
	for _, l := range libraries {
		for importPath := range strings.FieldsSeq(l.importPaths) {
			x.add(libraryOf(importPath), l)
		}
	}
	return x
}

func (x *tableIndex) add(importPath string, l library) {
	if x.effects[importPath] == nil {
		x.effects[importPath] = map[rowName]effect{}
	}
	for _, r := range l.rows {
		for name := range strings.FieldsSeq(r.names) {
			dot := strings.LastIndex(name, ".")
			typ, function := name[:max(dot, 0)], name[dot+1:]
			x.names[function] = true
			x.acting[function] = x.acting[function] || r.effect != nil
			x.effects[importPath][rowName{typ: typ, name: function}] = r.effect
		}
	}
	x.notKnown[importPath] = l.isNotKnown
	if l.constants != "" {
		x.constants[importPath] = constantNames{regexp.MustCompile("^" + l.constants + "$"), l.constantPrefix}
	}
}

// enclosing yields an import path and those above it: "a.io/b/c", "a.io/b", "a.io". One of the standard library ends
// with standardLibrary: "net/url", "net", "std".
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
	if copies := deepCopyEffect(from.name); copies != nil {
		return found{effect: copies, isKnown: true, isNamed: true}
	}
	for library := range enclosing(from.library) {
		effects := indexed().effects[library]
		for _, row := range []rowName{{from.typ, from.name}, {"", from.name}, {from.typ, "*"}, {"", "*"}} {
			if effect, ok := effects[row]; ok {
				return found{effect: effect, isKnown: true, isNamed: row.name != "*"}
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

var (
	loggingNames = strings.Fields(loggingMethods)
	finderNames  = strings.Fields(finders)
)

func isLoggingMethod(name string) bool { return slices.Contains(loggingNames, name) }

// mayStoreText reports whether a function of that name, in some library, may do more with a text than read it.
func mayStoreText(name string) bool {
	return indexed().acting[name] && !slices.Contains(finderNames, name)
}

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
	for library := range enclosing(libraryOf(named.Obj().Pkg().Path())) {
		if embeddedStructs[[2]string{library, name}] {
			return true
		}
	}
	return false
}
