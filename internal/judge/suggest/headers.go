package suggest

import (
	"slices"
	"strings"

	"github.com/colvet/colvet/internal/judge/filler"
	"github.com/colvet/colvet/internal/judge/suggest/rank"
	"github.com/colvet/colvet/internal/schema/colpath"
	"github.com/colvet/colvet/internal/schema/crd"
	"github.com/colvet/colvet/internal/sys/spell"
)

// FreeHeader returns a header for a path of a kind, which neither kubectl nor any of the other columns prints. It is ""
// if there is none.
func FreeHeader(path *colpath.Path, kind string, others []crd.Spec) string {
	taken := append(slices.Clip(others), crd.Spec{Name: "Name"}, crd.Spec{Name: "Namespace"})
	for _, header := range headersOf(path, kind) {
		if header != "" && !hasName(taken, header) {
			return header
		}
	}
	return ""
}

func hasName(columns []crd.Spec, name string) bool {
	return slices.ContainsFunc(columns, func(c crd.Spec) bool { return strings.EqualFold(c.Name, name) })
}

// headersOf returns the best one first.
func headersOf(path *colpath.Path, kind string) []string {
	if filter, field := typeFilterOf(path); filter != "" {
		name, leaf := rank.OwnType(filter, kind), spell.Title(spell.Split(field))
		if field == "status" {
			return []string{name, name + "-Condition"}
		}
		return []string{leaf, name + "-" + leaf}
	}
	keys, _ := path.Prefix()
	if len(keys) == 0 {
		return nil
	}
	own := rank.OwnKeys(keys)
	headers := []string{shortHeader(own, keys[0])}
	for start := range slices.Backward(own) {
		headers = append(headers, spell.Title(spell.Split(strings.Join(own[start:], " "))))
	}
	return append(headers, qualifier(keys[0], own[len(own)-1], kind)+"-"+headers[len(headers)-1])
}

// typeFilterOf returns the type by which a path picks an item of any list, and the field that it reads there.
func typeFilterOf(path *colpath.Path) (itemType, field string) {
	if len(path.Targets) == 0 {
		return "", ""
	}
	filter, keys := filler.FilterOf(path.Targets[0]), path.Targets[0].FieldNames()
	if filter.Key != "type" {
		return "", ""
	}
	return filter.Value, keys[len(keys)-1]
}

// qualifier tells a field from the object's own name, or from its twin in the other section.
func qualifier(section, name, kind string) string {
	switch {
	case name == "name":
		return spell.Title(lastWords(spell.Split(kind), 1))
	case name == "namespace":
		return "Target"
	case section == "status":
		return "Current"
	}
	return "Desired"
}

func shortHeader(own []string, section string) string {
	// These make a header only with the name of the object that holds the field.
	const vagueWords = "type kind mode state status phase size count class strategy action family tier replicas enabled id " +
		"namespace value ready"
	name := own[len(own)-1]
	words, parent := spell.WordsOf(name), []string(nil)
	if len(own) > 1 {
		parent = lastWords(trimmed(own[len(own)-2]), 2)
	}
	switch {
	case parent != nil && words.Is("name"):
		return spell.Title(parent)
	case parent != nil && words.Is(vagueWords):
		return spell.Title(slices.Concat(parent, spell.Split(name)))
	case words.Is("replicas") && section == "spec":
		return "Desired"
	case len(words) == 2 && words.Ends("replicas") && section == "status":
		return spell.Title(words[:1])
	}
	return spell.Title(lastWords(trimmed(name), 3))
}

// trimmed returns the words of a name, less a last one that a reader does not need.
func trimmed(name string) []string {
	words := spell.Split(name)
	// A first letter is put in lower case whatever it belongs to, as in dBName.
	if len(words) > 1 && len(words[0]) == 1 {
		words = append([]string{words[0] + words[1]}, words[2:]...)
	}
	isName := len(words) > 1 && words[0] != "display" && spell.WordsOf(name).Ends("ref reference name config spec settings")
	isTime := len(words) > 2 && spell.WordsOf(name).Ends("time timestamp")
	if isName || isTime {
		return words[:len(words)-1]
	}
	return words
}

func lastWords(words []string, n int) []string { return words[max(0, len(words)-n):] }

// AgeBeside returns the Age column under a header that none of the columns has.
func AgeBeside(columns []crd.Spec) crd.Spec {
	age := crd.Age
	if hasName(columns, age.Name) {
		age.Name = "Created"
	}
	return age
}
