package operators

import (
	"os"
	"slices"
	"strings"
)

// idiom is one link of a chain. Its templates take the variables of variables.go, and $next for the rest of the
// chain. Any other variable becomes a fresh identifier.
type idiom struct {
	name   string
	weight int
	// fits says where it can be used. Nil means anywhere.
	fits test
	// code is the statements that go where the chain has come to. Empty means $next alone.
	code string
	// decls are declared anew for each use, in the current file or else in the package named by in.
	decls string
	in    goPackage
	// needs are declared once, and shared by all the uses.
	needs []helper
	// onward is the pointer that the rest of the chain starts from, if it is another.
	onward string
	// value is the value that the rest of the chain is given, if it is another than the one in scope or in $params.
	value string
	// descends is set if onward points at the next field, and toStatus if it points at the object's status.
	descends, toStatus bool
	// keepsReconciler is set if $next is in a new function that has r and ctx, and returns only an error.
	keepsReconciler bool
}

// helper is code that chains share, whichever kind they belong to.
type helper struct {
	in    goPackage
	decls string
	// forEachKind declares it on both kinds, though only one may use it.
	forEachKind bool
}

func fitting(idioms []idiom, at place) []idiom {
	return slices.DeleteFunc(slices.Clone(idioms), func(i idiom) bool { return !i.isUsableAt(at) })
}

func (i idiom) isUsableAt(at place) bool {
	isOutOfReach := func(p goPackage) bool { return p.depth < at.file.depth }
	if i.in != (goPackage{}) && isOutOfReach(i.in) {
		return false
	}
	if slices.ContainsFunc(i.needs, func(h helper) bool { return isOutOfReach(h.in) }) {
		return false
	}
	return i.fits == nil || i.fits(at)
}

// continuesInFunction reports whether $next is inside a function that the idiom opens.
func (i idiom) continuesInFunction() bool {
	before, _, _ := strings.Cut(i.code, "$next")
	return strings.Contains(i.decls, "$next") || strings.Contains(before, "func(")
}

// use is one use of an idiom.
type use struct {
	*drawer
	idiom     idiom
	at        place
	next      func(place) string
	variables map[string]string
}

// apply draws one of the idioms, declares what it needs and returns its statements. At a chain's end, next is nil.
func (d *drawer) apply(idioms []idiom, at place, next func(place) string) string {
	chosen := weighted(d, fitting(idioms, at), func(i idiom) int { return i.weight })
	at.chain = at.after(chosen.name)
	if next == nil {
		at.column.Idioms = at.trail
	}
	u := use{d, chosen, at, next, d.variables(at)}
	for _, h := range chosen.needs {
		u.declareHelper(h)
	}
	if chosen.decls != "" {
		d.source.declare(u.declsFile(), u.expand(chosen.decls))
	}
	if chosen.code == "" {
		return u.expand("$next")
	}
	return u.expand(chosen.code)
}

func (u use) declareHelper(h helper) {
	if !h.forEachKind {
		u.source.declare(h.in.helpersFile(), u.expand(h.decls))
		return
	}
	for _, k := range u.kinds {
		u.source.declare(k.typesFile(), u.expand(strings.ReplaceAll(h.decls, "$Kind", k.goType())))
	}
}

func (u use) declsFile() file {
	if u.idiom.in == (goPackage{}) {
		return u.at.file
	}
	return u.idiom.in.helpersFile()
}

func (u use) expand(template string) string { return os.Expand(template, u.lookUp) }

func (u use) lookUp(name string) string {
	if name == "next" {
		return u.next(u.onward())
	}
	if _, known := u.variables[name]; !known {
		u.variables[name] = u.freshName(name)
	}
	return u.variables[name]
}

// onward returns the place where the rest of the chain starts.
func (u use) onward() place {
	at, i := u.at, u.idiom
	if i.descends {
		at = at.descended()
	}
	if i.toStatus {
		at.goType = u.statusType(at.kind)
	}
	if i.onward != "" {
		at.pointer = u.expand(i.onward)
	}
	if strings.Contains(i.decls, "$next") {
		at.file = u.declsFile()
	}
	switch {
	case i.value != "":
		at.value = u.expand(i.value)
	case at.value != "" && strings.Contains(i.code+i.decls, "$param"):
		at.value = u.variables["parameter"]
	}
	switch {
	case i.keepsReconciler:
		at.fail = "return err"
	case i.continuesInFunction():
		at.fail = ""
	}
	return at
}
