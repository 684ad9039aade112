// Package spell splits identifiers into words and finds the name that a typo meant.
// WordsOf takes an identifier and returns its words. Near and Slips take a name and candidates, and return the close ones.
package spell

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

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
	words := make([]string, 0, 4)
	start := 0
	var previous rune
	for i, r := range identifier {
		isPunctuation := !unicode.IsLetter(r) && !unicode.IsDigit(r)
		isFirstCapital := unicode.IsUpper(r) && !unicode.IsUpper(previous)
		// In a run of capitals the last may open a word, as the R of IPRange does.
		opensNext := unicode.IsUpper(r) && unicode.IsUpper(previous) && opensWord(identifier[i+utf8.RuneLen(r):])
		if isPunctuation || isFirstCapital || opensNext {
			if i > start {
				words = append(words, identifier[start:i])
			}
			start = i
		}
		if isPunctuation {
			_, size := utf8.DecodeRuneInString(identifier[i:])
			start = i + size
		}
		previous = r
	}
	if start < len(identifier) {
		words = append(words, identifier[start:])
	}
	return words
}

// opensWord reports whether the capital before the rest starts a word. The s of "podIPs" is only a plural,
// and the v of "IPv4" a version.
func opensWord(rest string) bool {
	next, size := utf8.DecodeRuneInString(rest)
	after, _ := utf8.DecodeRuneInString(rest[size:])
	isPlural := next == 's' && !unicode.IsLetter(after) && !unicode.IsDigit(after)
	isVersion := next == 'v' && unicode.IsDigit(after)
	return unicode.IsLower(next) && !isPlural && !isVersion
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
	return slices.ContainsFunc(w, func(word string) bool {
		// The first test only spares most words the joining of strings in the second.
		return strings.Contains(list, word) && strings.Contains(" "+list+" ", " "+word+" ")
	})
}

// Ends reports whether the last word is one of the space-separated words.
func (w Words) Ends(list string) bool { return len(w) > 0 && w[len(w)-1:].Has(list) }

// Is reports whether the words, run together, are one of the space-separated words.
func (w Words) Is(list string) bool { return Words{strings.Join(w, "")}.Has(list) }

// Title joins words with dashes, which keeps a header one field for awk and cut.
func Title(words []string) string {
	titled := make([]string, len(words))
	for i, word := range words {
		if WordsOf(word).Is("url uri ip id tls ssl dns cpu api vpc cidr arn ttl http https uid uuid fqdn") {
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

// Slips returns the candidates that are the name mistyped. Unlike Near, it never gives another word, such as port
// for host, or available for unavailable.
func Slips(name string, candidates []string) []string {
	return slices.DeleteFunc(Near(name, candidates), func(c string) bool { return !isMistyped(name, c) })
}

func isMistyped(name, candidate string) bool {
	// Only a word this long may have two letters wrong and still be no other word.
	const longWord = 9
	a, b := Letters(name), Letters(candidate)
	switch {
	case a == b:
		return true
	case digits(a) != digits(b):
		// ipv4 is no slip for ipv6.
		return false
	case IsSlip(a, b):
		return true
	}
	return len(a) >= longWord && levenshtein.ComputeDistance(a, b) <= 2 && !Opposed(WordsOf(name), WordsOf(candidate))
}

// Letters returns the letters and digits of a text in lower case.
func Letters(text string) string { return strings.Join(WordsOf(text), "") }

func digits(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsDigit(r) }), "")
}

var opposites = [][2]string{
	{"min", "max"}, {"minimum", "maximum"}, {"first", "last"}, {"next", "last"}, {"start", "end"}, {"source", "target"}, {"src", "dst"},
	{"in", "out"}, {"incoming", "outgoing"}, {"ingress", "egress"}, {"internal", "external"}, {"local", "remote"}, {"enabled", "disabled"},
	{"old", "new"}, {"read", "write"}, {"public", "private"}, {"current", "desired"}, {"before", "after"}, {"import", "export"},
}

// Opposed reports whether one name says the opposite of the other.
func Opposed(a, b Words) bool {
	const negations = "not no non un failed failure error errors"
	if a.Has(negations) != b.Has(negations) {
		return true
	}
	for _, x := range a {
		for _, y := range b {
			// A name that has both words, such as minMax, takes no side.
			if areOpposites(x, y) && !slices.Contains(a, y) && !slices.Contains(b, x) {
				return true
			}
		}
	}
	return false
}

func areOpposites(x, y string) bool {
	isPair := slices.Contains(opposites, [2]string{x, y}) || slices.Contains(opposites, [2]string{y, x})
	negates := func(prefix string) bool { return x == prefix+y || y == prefix+x }
	return isPair || slices.ContainsFunc([]string{"un", "in", "dis", "non"}, negates)
}

// Stems returns the words less their endings, so that "updated" and "updates" are equal.
func (w Words) Stems() Words {
	stems := slices.Clone(w)
	for i, word := range stems {
		for _, ending := range []string{"ation", "ing", "ies", "ed", "es", "s", "e", "y"} {
			if stem, ok := strings.CutSuffix(word, ending); ok && len(stem) > 2 {
				stems[i] = stem
				break
			}
		}
	}
	return stems
}

// Less returns the words that are not among the others.
func (w Words) Less(others Words) Words {
	return slices.DeleteFunc(slices.Clone(w), func(word string) bool { return slices.Contains(others, word) })
}

// Shares reports whether the two have a word in common.
func (w Words) Shares(others Words) bool { return len(w.Less(others)) < len(w) }
