package generate

import (
	"regexp/syntax"
	"strings"

	"github.com/colvet/colvet/internal/schema/colpath"
)

// longestText bounds text made to meet a pattern or a minimum length.
const longestText = 4096

// maxSpellerSteps bounds the work on one text, since nested repetitions multiply.
const maxSpellerSteps = 4 * longestText

// fromPattern returns texts built from the node's pattern, shortest first. Not all need match it.
func fromPattern(n colpath.Node, variant int) []string {
	parsed, err := syntax.Parse(n.Limits().Pattern, syntax.Perl)
	if err != nil || n.Limits().Pattern == "" {
		return nil
	}
	repeats := []int{0, 1, 2, 3, 5, 8}
	if least := n.Limits().MinLength; least != nil {
		length := int(max(0, min(*least, longestText)))
		repeats = append(repeats, length/4+1, length/2, length/2+1, length-2, length-1, length)
	}
	var texts []string
	for _, repeat := range repeats {
		for branch := range 3 {
			s := speller{repeat: repeat, branch: branch + variant, variant: variant}
			s.write(parsed)
			if s.Len() > 0 {
				texts = append(texts, s.String())
			}
		}
	}
	return texts
}

// speller writes one text that a regular expression matches.
type speller struct {
	strings.Builder
	// repeat is how often a repetition is taken, branch which alternative, and variant which character of a class.
	repeat, branch, variant int
	steps                   int
}

func (s *speller) write(re *syntax.Regexp) {
	s.steps++
	if s.steps > maxSpellerSteps {
		return
	}
	times := 1
	switch re.Op {
	case syntax.OpLiteral:
		s.WriteString(string(re.Rune))
	case syntax.OpCharClass:
		s.WriteRune(s.pick(re.Rune))
	case syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		s.WriteRune(s.pick([]rune{'a', 'z'}))
	case syntax.OpAlternate:
		s.write(re.Sub[s.branch%len(re.Sub)])
		return
	case syntax.OpStar:
		times = s.repeat
	case syntax.OpPlus:
		times = max(1, s.repeat)
	case syntax.OpQuest:
		times = min(1, s.repeat)
	case syntax.OpRepeat:
		times = max(re.Min, s.repeat)
		if re.Max >= 0 {
			times = min(times, re.Max)
		}
	}
	for i := 0; i < times && s.steps <= maxSpellerSteps; i++ {
		for _, sub := range re.Sub {
			s.write(sub)
		}
	}
}

// pick chooses a readable character from ranges given as pairs.
func (s *speller) pick(ranges []rune) rune {
	var readable []rune
	for _, r := range "abcdefghijklmnopqrstuvwxyz1234567890ABCDEFGHIJKLMNOPQRSTUVWXYZ-._/:+ " {
		for i := 0; i+1 < len(ranges); i += 2 {
			if ranges[i] <= r && r <= ranges[i+1] {
				readable = append(readable, r)
			}
		}
	}
	switch {
	case len(readable) > 0:
		return readable[s.variant%len(readable)]
	case len(ranges) > 0:
		return ranges[0]
	}
	return 'a'
}
