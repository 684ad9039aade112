package flow

import (
	"strings"

	"github.com/colvet/colvet/internal/golang/controller"
)

// textsOf returns the texts that a trail's end may be. In each, controller.AnyText stands for what is not known.
// The parts of a joined text are followed only so many joins deep.
func (s *solver) textsOf(end trail, depth int) []string {
	const mostTexts = 64
	o := end.at.source
	switch o.how {
	case zero:
		return []string{""}
	case text:
		return []string{o.text}
	case allocated:
		return nil
	case joined:
	default:
		return []string{controller.AnyText}
	}
	texts := []string{""}
	for _, part := range o.parts {
		endings := s.textsOfPart(part, depth)
		if len(endings) == 0 || len(texts)*len(endings) > mostTexts {
			endings = []string{controller.AnyText}
		}
		var longer []string
		for _, start := range texts {
			for _, ending := range endings {
				longer = appendNew(longer, strings.ReplaceAll(start+ending, controller.AnyText+controller.AnyText, controller.AnyText))
			}
		}
		texts = longer
	}
	return texts
}

func (s *solver) textsOfPart(part *cell, depth int) []string {
	if part.source != nil && part.source.how <= text {
		return []string{part.source.text}
	}
	if depth == 0 {
		return nil
	}
	var texts []string
	for _, end := range s.valuesOf(part) {
		for _, found := range s.textsOf(end, depth-1) {
			s.spend(len(texts))
			texts = appendNew(texts, found)
		}
	}
	return texts
}

// valuesOf returns the sources of any cell's values.
func (s *solver) valuesOf(c *cell) []trail {
	s.need(c)
	return s.newTracer().newValuesOf(c)
}

// newValuesOf returns the sources of a cell's values that the tracer has not met before.
func (t *tracer) newValuesOf(c *cell) []trail {
	t.ends = nil
	t.findValues(trail{at: c, store: &step{}})
	return t.ends
}
