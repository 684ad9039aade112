package colpath

import (
	"regexp/syntax"
	"slices"
	"sync"
	"time"

	"k8s.io/apiextensions-apiserver/pkg/apiserver/validation"
	"k8s.io/kube-openapi/pkg/validation/spec"
	"k8s.io/kube-openapi/pkg/validation/strfmt"
)

// allowsTime reports whether some text that a date column can read meets the node's enum, format and pattern.
func (n Node) allowsTime() bool {
	if enum := n.EnumTexts(); len(enum) > 0 {
		return slices.ContainsFunc(enum, func(text string) bool {
			_, err := time.Parse(time.RFC3339, text)
			return err == nil
		})
	}
	pattern := n.Limits().Pattern
	if !n.FitsFormat("2024-01-15T09:30:00Z") {
		return false
	}
	return pattern == "" || patternAllowsTime(pattern)
}

// FitsFormat reports whether text has the node's format, as far as the server enforces that format.
func (n Node) FitsFormat(text string) bool {
	s := spec.Schema{SchemaProps: spec.SchemaProps{Type: []string{"string"}, Format: n.Limits().Format}}
	if s.Format == "" || validation.StripUnsupportedFormatsPostProcess(&s) != nil {
		return true
	}
	return !strfmt.Default.ContainsName(s.Format) || strfmt.Default.Validates(s.Format, text)
}

// timeShape accepts all that time.Parse does for RFC 3339, and a little more.
var timeShape = sync.OnceValue(func() *syntax.Prog {
	prog, _ := compile(`\d{4}-\d\d-\d\dT\d\d?:\d\d:\d\d([.,]\d+)?(Z|[+-]\d\d:\d\d)`)
	return prog
})

const timeAlphabet = "0123456789-+:.,TZ"

func compile(pattern string) (*syntax.Prog, error) {
	parsed, err := syntax.Parse(pattern, syntax.Perl)
	if err != nil {
		return nil, err
	}
	return syntax.Compile(parsed.Simplify())
}

// patternAllowsTime runs the pattern and the shape of a time side by side, looking for a text that both
// accept. Trying sample times would not do: a miss would prove nothing.
func patternAllowsTime(pattern string) bool {
	prog, err := compile(`(?s:.*)(?:` + pattern + `)(?s:.*)`)
	if err != nil {
		return true
	}
	type state struct {
		pattern, time uint32
		// begun is set once a character is read, and ended once the pattern has passed a $.
		begun, ended bool
	}
	seen := map[state]bool{}
	stack := []state{{pattern: uint32(prog.Start), time: uint32(timeShape().Start)}}
	for len(stack) > 0 {
		s := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if seen[s] {
			continue
		}
		seen[s] = true
		p, t := &prog.Inst[s.pattern], &timeShape().Inst[s.time]
		switch {
		case len(freeMoves(t)) > 0:
			for _, s.time = range freeMoves(t) {
				stack = append(stack, s)
			}
		case p.Op == syntax.InstEmptyWidth:
			anchor := syntax.EmptyOp(p.Arg)
			needsStart := anchor&(syntax.EmptyBeginText|syntax.EmptyBeginLine) != 0
			needsEnd := anchor&(syntax.EmptyEndText|syntax.EmptyEndLine) != 0
			if !s.begun || !needsStart {
				s.pattern = p.Out
				s.ended = s.ended || needsEnd
				stack = append(stack, s)
			}
		case len(freeMoves(p)) > 0:
			for _, s.pattern = range freeMoves(p) {
				stack = append(stack, s)
			}
		case p.Op == syntax.InstMatch && t.Op == syntax.InstMatch:
			return true
		case !s.ended && slices.ContainsFunc([]rune(timeAlphabet), func(r rune) bool { return p.MatchRune(r) && t.MatchRune(r) }):
			stack = append(stack, state{pattern: p.Out, time: t.Out, begun: true})
		}
	}
	return false
}

// freeMoves returns where an instruction leads without reading a character.
func freeMoves(inst *syntax.Inst) []uint32 {
	switch inst.Op {
	case syntax.InstAlt, syntax.InstAltMatch:
		return []uint32{inst.Out, inst.Arg}
	case syntax.InstCapture, syntax.InstNop:
		return []uint32{inst.Out}
	}
	return nil
}
