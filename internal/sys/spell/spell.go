// Package spell splits identifiers into words and finds the name that a typo meant.
package spell

import (
	"slices"
	"strings"
	"unicode"

	"github.com/agnivade/levenshtein"
)

// longestName keeps the quadratic edit distance away from text that is no name.
const longestName = 300

// Near returns the candidates that name could be a slip for, closest first.
func Near(name string, candidates []string) []string {
	if len(name) > longestName {
		return nil
	}
	distance := map[string]int{}
	var near []string
	for _, c := range candidates {
		if c == name || len(c) > longestName {
			continue
		}
		d := levenshtein.ComputeDistance(strings.ToLower(name), strings.ToLower(c))
		if d <= max(2, len(name)/4) && d < len(name) {
			distance[c] = d
			near = append(near, c)
		}
	}
	slices.Sort(near)
	slices.SortStableFunc(near, func(a, b string) int { return distance[a] - distance[b] })
	return near
}

// Hint is the remedy for an unknown name: the likely one, or else all of them.
func Hint(name string, candidates []string) string {
	if near := Near(name, candidates); len(near) > 0 {
		return "did you mean " + near[0] + "?"
	}
	return "use one of " + strings.Join(candidates, ", ")
}

// Split cuts an identifier at case changes and punctuation, keeping case: "podIPRange" gives pod, IP, Range.
func Split(identifier string) []string {
	var words []string
	for _, part := range strings.FieldsFunc(identifier, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		runes, start := []rune(part), 0
		for i := 1; i < len(runes); i++ {
			// The s of "podIPs" is a plural, not the start of a word.
			opensWord := i+1 < len(runes) && unicode.IsLower(runes[i+1]) && string(runes[i+1:]) != "s"
			if unicode.IsUpper(runes[i]) && (!unicode.IsUpper(runes[i-1]) || opensWord) {
				words = append(words, string(runes[start:i]))
				start = i
			}
		}
		words = append(words, string(runes[start:]))
	}
	return words
}

// Words is an identifier's words in lower case.
type Words []string

// WordsOf splits an identifier into lower-case words.
func WordsOf(identifier string) Words {
	words := Split(identifier)
	for i, w := range words {
		words[i] = strings.ToLower(w)
	}
	return words
}

// Has reports whether any of the space-separated words occurs.
func (w Words) Has(list string) bool {
	for word := range strings.FieldsSeq(list) {
		if slices.Contains(w, word) {
			return true
		}
	}
	return false
}

// Ends reports whether the last word is one of the space-separated words.
func (w Words) Ends(list string) bool { return len(w) > 0 && w[len(w)-1:].Has(list) }

// Is reports whether the words, run together, are one of the space-separated words.
func (w Words) Is(list string) bool { return Words{strings.Join(w, "")}.Has(list) }

// Title joins words with dashes, which keeps a header one field for awk and cut.
func Title(words []string) string {
	titled := make([]string, len(words))
	for i, word := range words {
		if WordsOf(word).Is("url uri ip id") {
			word = strings.ToUpper(word)
		}
		runes := []rune(word)
		titled[i] = strings.ToUpper(string(runes[:1])) + string(runes[1:])
	}
	return strings.Join(titled, "-")
}

// IsSlip reports whether two names differ by one slip of the hand: a letter added, lost or changed, or two swapped.
func IsSlip(a, b string) bool {
	if a == b || len(a) > longestName || len(b) > longestName {
		return false
	}
	for i := 0; i+1 < len(a); i++ {
		if a[:i]+a[i+1:i+2]+a[i:i+1]+a[i+2:] == b {
			return true
		}
	}
	return levenshtein.ComputeDistance(a, b) == 1
}
