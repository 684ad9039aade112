package generate

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/colvet/colvet/internal/schema/colpath"
	"github.com/colvet/colvet/internal/sys/spell"
)

// scalar returns a value of one of the kinds that the node accepts.
func scalar(n colpath.Node, kind colpath.Kind, name string, variant int) any {
	value := plainScalar(n, kind, name, variant)
	if accepts(n, value) {
		return value
	}
	for _, way := range choices(n.Limits()) {
		tighter := n
		for _, branch := range way {
			tighter = narrowed(tighter, branch)
		}
		for other := range 4 {
			if attempt := plainScalar(tighter, kind, name, variant+other); accepts(n, attempt) {
				return attempt
			}
		}
	}
	if kind == colpath.Integer|colpath.String {
		return number(n, name, variant)
	}
	return value
}

func plainScalar(n colpath.Node, kind colpath.Kind, name string, variant int) any {
	if enum := enumValues(n); len(enum) > 0 {
		return enum[variant%len(enum)]
	}
	preset := n.Schema().Default.Object
	hasDefault := preset != nil && preset != "" && kind != colpath.Anything
	// A condition's status tends to default to Unknown, which no healthy object shows.
	isConditionStatus := strings.HasSuffix(name, ".status")
	if variant == 0 && hasDefault && !isConditionStatus {
		return preset
	}
	switch kind {
	case colpath.Boolean:
		whenHealthy := spell.WordsOf(name).Has("ready available enabled healthy active succeeded")
		if variant%2 == 1 {
			return !whenHealthy
		}
		return whenHealthy
	case colpath.Integer, colpath.Number:
		return number(n, name, variant)
	}
	candidates := slices.Concat(formatSamples[strings.ReplaceAll(n.Limits().Format, "-", "")], plausible(name))
	if kind == colpath.Integer|colpath.String && len(candidates) == 0 {
		return number(n, name, variant)
	}
	candidates = append(candidates, namedAfter(name), Name)
	candidates = append(candidates, corrected(n, candidates)...)
	if variant > 0 {
		var numbered []string
		for _, c := range candidates {
			numbered = append(numbered, c+strconv.Itoa(variant+1))
		}
		// A status or a time repeats happily; it is names and keys that must differ.
		if !spell.WordsOf(name).Ends("status reason message") {
			candidates = slices.Concat(numbered, fromPattern(n, variant), candidates)
		}
	}
	return text(n, candidates...)
}

// enumValues orders an enum so that the value of a healthy object, or else the default, comes first.
func enumValues(n colpath.Node) []any {
	var values []any
	for _, value := range n.Limits().Enum {
		if value.Object != nil {
			values = append(values, value.Object)
		}
	}
	rank := func(value any) int {
		switch text := fmt.Sprint(value); {
		case healthRank(text) == 0:
			return 0
		case text == "":
			return 3
		case text == fmt.Sprint(n.Schema().Default.Object):
			return 1
		}
		return 2
	}
	slices.SortStableFunc(values, func(a, b any) int { return rank(a) - rank(b) })
	return values
}

// text returns the first of the wanted strings that the node accepts, or else any string that it does.
func text(n colpath.Node, wanted ...string) string {
	accepted := func(s string) bool { return accepts(n, s) }
	if i := slices.IndexFunc(wanted, accepted); i >= 0 {
		return wanted[i]
	}
	others := slices.Concat(n.EnumTexts(), formatSamples[strings.ReplaceAll(n.Limits().Format, "-", "")], commonTexts)
	if least := n.Limits().MinLength; least != nil {
		others = append(others, strings.Repeat("a", int(max(0, min(*least, longestText)))))
	}
	if i := slices.IndexFunc(others, accepted); i >= 0 {
		return others[i]
	}
	others = append(fromPattern(n, 0), "a", "")
	if i := slices.IndexFunc(others, accepted); i >= 0 {
		return others[i]
	}
	return wanted[0]
}

func number(n colpath.Node, name string, variant int) any {
	wanted := 3.0
	switch words := spell.WordsOf(name); {
	case words.Has("port"):
		wanted = 8080
	case words.Has("generation min"):
		wanted = 1
	case words.Has("max"):
		wanted = 10
	case words.Has("unavailable failed errors"):
		wanted = 0
	}
	v := n.Limits()
	shift := float64(variant)
	candidates := []float64{wanted + shift}
	for _, value := range n.EnumTexts() {
		if parsed, err := strconv.ParseFloat(value, 64); err == nil {
			candidates = append(candidates, parsed)
		}
	}
	step := 1.0
	if v.MultipleOf != nil && *v.MultipleOf > 0 {
		step = *v.MultipleOf
	}
	for i := range 10 {
		offset := shift + float64(i)
		if v.Minimum != nil {
			candidates = append(candidates, (math.Floor(*v.Minimum/step)+1+offset)*step, *v.Minimum)
		}
		if v.Maximum != nil {
			candidates = append(candidates, (math.Floor(*v.Maximum/step)-offset)*step)
		}
		candidates = append(candidates, (1+offset)*step)
	}
	if v.Minimum != nil && v.Maximum != nil {
		candidates = append(candidates, (*v.Minimum+*v.Maximum)/2)
	}
	for _, c := range candidates {
		var value any = c
		if c == math.Trunc(c) && math.Abs(c) < 1<<62 {
			value = int64(c)
		}
		if accepts(n, value) {
			return value
		}
	}
	return int64(wanted)
}

// accepts is a quick test of a candidate. The server's validator has the last word in Fixture and in the tests.
func accepts(n colpath.Node, value any) bool {
	v := n.Limits()
	if len(v.Enum) > 0 && !slices.Contains(n.EnumTexts(), colpath.EnumText(value)) {
		return false
	}
	switch value := value.(type) {
	case string:
		length := int64(utf8.RuneCountInString(value))
		isTooShort := v.MinLength != nil && length < *v.MinLength
		isTooLong := v.MaxLength != nil && length > *v.MaxLength
		if isTooShort || isTooLong {
			return false
		}
		if !n.FitsFormat(value) || !matches(v.Pattern, value) {
			return false
		}
	case int64:
		return inBounds(n, float64(value)) && passesBranches(value, n)
	case float64:
		return n.Kind()&colpath.Number != 0 && inBounds(n, value) && passesBranches(value, n)
	}
	return passesBranches(value, n)
}

func matches(pattern, text string) bool {
	if pattern == "" {
		return true
	}
	matched, _ := regexp.MatchString(pattern, text)
	return matched
}

func inBounds(n colpath.Node, value float64) bool {
	v := n.Limits()
	meetsMinimum := v.Minimum == nil || inOrder(*v.Minimum, value, v.ExclusiveMinimum)
	meetsMaximum := v.Maximum == nil || inOrder(value, *v.Maximum, v.ExclusiveMaximum)
	// A step such as 0.1 has no exact float, so a tiny remainder counts as none.
	isMultiple := v.MultipleOf == nil || math.Abs(math.Remainder(value, *v.MultipleOf)) < 1e-9
	return meetsMinimum && meetsMaximum && isMultiple
}

func inOrder(low, high float64, exclusive bool) bool {
	if exclusive {
		return low < high
	}
	return low <= high
}
