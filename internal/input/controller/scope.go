package controller

import (
	"bytes"
	"go/types"
	"regexp"
	"slices"
	"unicode"

	"github.com/colvet/colvet/internal/input/gotypes"
)

// check type-checks the functions that speak of a status, a condition or a part of a status, and those that call
// a helper which makes conditions. The rest of a repository, which is most of it, is not even parsed.
func (s *source) check() {
	words := [][]byte{[]byte("tatus"), []byte("ondition")}
	for _, pkg := range s.Checked {
		for _, name := range pkg.Types.Scope().Names() {
			declared, isType := pkg.Types.Scope().Lookup(name).(*types.TypeName)
			if isType && s.statusStructs[gotypes.StructOf(declared.Type())] && !mentionsAny([]byte(name), words) {
				words = append(words, []byte(name))
			}
		}
	}
	reachesAPI := s.Reaching(s.Checked)
	packages := slices.DeleteFunc(slices.Clone(s.Packages), func(pkg *gotypes.Package) bool {
		return pkg.IsClient() || !reachesAPI[pkg] && !pkg.Mentions("Condition{")
	})
	helpers := s.conditionHelpers(packages)
	matters := func(text []byte) bool { return mentionsAny(text, words) || callsAny(text, helpers) }
	s.KeepBody = func(pkg *gotypes.Package, text []byte) bool { return !pkg.IsClient() && matters(text) }
	for _, pkg := range packages {
		if slices.ContainsFunc(pkg.Files, func(f *gotypes.File) bool { return matters(f.Text) }) {
			s.Check(pkg)
		}
	}
}

func mentionsAny(text []byte, words [][]byte) bool {
	return slices.ContainsFunc(words, func(word []byte) bool { return bytes.Contains(text, word) })
}

var (
	functionName    = regexp.MustCompile(`^(?:\([^)]*\) )?(\w+)`)
	conditionMakers = [][]byte{[]byte("Type:"), []byte("Type ="), []byte("Set"), []byte("Mark")}
)

// conditionHelpers returns the names of the functions that make conditions, and of those that pass such a call on
// without saying for which kind. Their callers tell the kind, or the type.
func (s *source) conditionHelpers(packages []*gotypes.Package) map[string]bool {
	var kindNames [][]byte
	for name := range s.byName {
		kindNames = append(kindNames, []byte(name))
	}
	helpers, undecided := map[string]bool{}, map[string][][]byte{}
	for _, pkg := range packages {
		for _, f := range pkg.Files {
			for _, text := range bytes.Split(f.Text, []byte("\nfunc "))[1:] {
				signature, _, _ := bytes.Cut(text, []byte("{\n"))
				name := functionName.FindSubmatch(signature)
				switch {
				case name == nil:
				case bytes.Contains(text, []byte("ondition")) && mentionsAny(text, conditionMakers):
					helpers[string(name[1])] = true
				case startsWith(string(name[1]), "set mark update add new with report record") &&
					(bytes.Contains(signature, []byte("string")) || !mentionsAny(signature, kindNames)):
					undecided[string(name[1])] = append(undecided[string(name[1])], text[len(signature):])
				}
			}
		}
	}
	for grew := true; grew; {
		grew = false
		for name, bodies := range undecided {
			if !helpers[name] && slices.ContainsFunc(bodies, func(body []byte) bool { return callsAny(body, helpers) }) {
				helpers[name], grew = true, true
			}
		}
	}
	return helpers
}

// callsAny reports whether one of the names stands before a bracket in the text.
func callsAny(text []byte, names map[string]bool) bool {
	for before := range bytes.SplitSeq(text, []byte("(")) {
		start := len(before)
		for start > 0 && (before[start-1] == '_' || unicode.IsLetter(rune(before[start-1])) || unicode.IsDigit(rune(before[start-1]))) {
			start--
		}
		if names[string(before[start:])] {
			return true
		}
	}
	return false
}
