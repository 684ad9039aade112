package controller

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// Part is what is known of one place in an object. A list and its items are one part.
type Part struct {
	// Own is about the place itself, and Rest about each place under it that Fields lacks.
	Own, Rest Evidence
	// Foreign is about those that lie in another module's struct, which this part embeds.
	Foreign Evidence
	// Fields are by JSON name. Those of another module's struct are by their Go names.
	Fields map[string]*Part
	// Texts are the constants that it is given.
	Texts map[string]*Write
	// FirstText is the one of them that is given first, as far as the order of the calls tells.
	FirstText string
	// beside holds the texts again, by the text and by a field that the same item is given there.
	beside map[[2]string]*Write
	// Patterns say why it may be given the texts that they match.
	Patterns map[string]string
	// MayBeFalse is set on the status field of conditions. It has a key for each type, or pattern of types, that is
	// given a status. The value is false if that status is only ever True or Unknown.
	MayBeFalse map[string]bool
}

// Evidence is a write that can show, or else a reason why there may be one.
type Evidence struct {
	Write *Write
	Doubt string
}

// A map's values and its keys stand among its fields under these names.
const (
	AnyKey  = "\x00values"
	MapKeys = "\x00keys"
)

// AnyText stands in a pattern for any text.
const AnyText = "\x00"

// Field returns the part under a key, and adds it if need be.
func (p *Part) Field(key string) *Part {
	if p.Fields == nil {
		p.Fields = map[string]*Part{}
	}
	if p.Fields[key] == nil {
		p.Fields[key] = &Part{}
	}
	return p.Fields[key]
}

// Has returns the write of a text, and adds it if need be.
func (p *Part) Has(text string) *Write {
	if p.Texts == nil {
		p.Texts = map[string]*Write{}
	}
	if p.Texts[text] == nil {
		p.Texts[text] = &Write{}
	}
	return p.Texts[text]
}

// HasBeside returns the write of a text in an item that also gets another field, and adds it if need be.
func (p *Part) HasBeside(text, field string) *Write {
	key := [2]string{text, strings.ToLower(field)}
	if p.beside == nil {
		p.beside = map[[2]string]*Write{}
	}
	if p.beside[key] == nil {
		p.beside[key] = &Write{}
	}
	return p.beside[key]
}

// MayHave records why the part may be given a text that a pattern matches, and reports whether that is news.
func (p *Part) MayHave(pattern, why string) bool {
	if p.Patterns[pattern] != "" {
		return false
	}
	if p.Patterns == nil {
		p.Patterns = map[string]string{}
	}
	p.Patterns[pattern] = why
	return true
}

// whyMayHave returns "" if no pattern matches the text.
func (p *Part) whyMayHave(text string) string {
	var matching []string
	for pattern := range p.Patterns {
		if matches(pattern, text) {
			matching = append(matching, pattern)
		}
	}
	if len(matching) == 0 {
		return ""
	}
	return p.Patterns[slices.Min(matching)]
}

func matches(pattern, text string) bool {
	if !strings.Contains(pattern, AnyText) {
		return pattern == text
	}
	pieces := strings.Split(pattern, AnyText)
	rest, ok := strings.CutPrefix(text, pieces[0])
	if !ok {
		return false
	}
	for _, piece := range pieces[1 : len(pieces)-1] {
		if _, rest, ok = strings.Cut(rest, piece); !ok {
			return false
		}
	}
	return strings.HasSuffix(rest, pieces[len(pieces)-1])
}

// places are the parts that a path leads to. Versions of a kind, and the types that a struct embeds, may each have one.
type places []*Part

// under returns the places one key further down. For each part that has none, it has a made-up one with what holds for the rest.
func (all places) under(key string, isForeign bool) places {
	var next places
	for _, p := range all {
		rest := p.Rest
		if isForeign {
			rest = rest.or(p.Foreign)
		}
		next = append(next, &Part{Own: rest, Rest: rest, Patterns: patternsOf(rest)})
		for _, name := range slices.Sorted(maps.Keys(p.Fields)) {
			switch {
			case name == key, isGoNameOf(name, key):
				next = append(next, p.Fields[name])
			case name == AnyKey:
				next = append(next, p.valuesUnder(key))
			}
		}
	}
	return next
}

// isGoNameOf holds for "ObservedGeneration" and "observedGeneration". The fields of another module's struct are known
// only by their Go names.
func isGoNameOf(name, key string) bool {
	return strings.EqualFold(name, key) && name[:1] != strings.ToLower(name[:1])
}

// patternsOf says that a place which is filled with its whole struct may have any text.
func patternsOf(rest Evidence) map[string]string {
	if rest.Write != nil {
		return map[string]string{AnyText: "it comes with a value from elsewhere, at " + rest.Write.Pos.Where()}
	}
	if rest.Doubt != "" {
		return map[string]string{AnyText: rest.Doubt}
	}
	return nil
}

// valuesUnder returns a map's values if the key is one that it is given, and else only a doubt.
func (p *Part) valuesUnder(key string) *Part {
	values, keys := p.Fields[AnyKey], cmp.Or(p.Fields[MapKeys], &Part{})
	if keys.Texts[key] != nil || keys.whyMayHave(key) != "" {
		return values
	}
	doubt := Evidence{Doubt: "the map is written, but colvet does not see that key set"}
	if values.whole() == (Evidence{}) {
		doubt = Evidence{}
	}
	return &Part{Own: doubt, Rest: doubt}
}

func (e Evidence) or(other Evidence) Evidence {
	return Evidence{Write: cmp.Or(e.Write, other.Write), Doubt: cmp.Or(e.Doubt, other.Doubt)}
}

// whole returns the evidence for a part or anything in it.
func (p *Part) whole() Evidence {
	found := p.Own.or(p.Rest).or(p.Foreign)
	for _, name := range slices.Sorted(maps.Keys(p.Fields)) {
		found = found.or(p.Fields[name].whole())
	}
	return found
}

func (all places) whole() Evidence {
	var found Evidence
	// The made-up places come first, and tell least.
	for _, p := range slices.Backward(all) {
		found = found.or(p.whole())
	}
	return found
}

func (p *Part) isSavedByObject() bool {
	for _, inner := range p.Fields {
		if inner.isSavedByObject() {
			return true
		}
	}
	return p.Own.Write != nil && p.Own.Write.ByObject
}
