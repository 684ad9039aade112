package yamlfile

import (
	"bytes"

	"go.yaml.in/yaml/v3"
)

// hasOtherBreaks reports whether the parser sees a line break in the text where editors and git see none.
func hasOtherBreaks(text []byte) bool {
	if bytes.Count(text, []byte("\r")) > bytes.Count(text, []byte("\r\n")) {
		return true
	}
	return bytes.Contains(text, []byte("\u0085")) || bytes.Contains(text, []byte("\u2028")) || bytes.Contains(text, []byte("\u2029"))
}

// renumber makes the nodes count lines by line feeds alone, as findings and edits do.
func (f *File) renumber(roots []*yaml.Node) {
	if !hasOtherBreaks(f.Text) {
		return
	}
	type start struct{ line, column int }
	// starts holds where each of the parser's lines begins.
	starts := []start{{line: 1}}
	here := starts[0]
	for i, r := range string(f.Text) {
		here.column++
		switch {
		case r == '\n':
			here = start{line: here.line + 1}
			starts = append(starts, here)
		case r == '\r' && !bytes.HasPrefix(f.Text[i:], []byte("\r\n")), r == '\u0085', r == '\u2028', r == '\u2029':
			starts = append(starts, here)
		}
	}
	var visit func(nodes []*yaml.Node)
	visit = func(nodes []*yaml.Node) {
		for _, n := range nodes {
			s := starts[min(max(n.Line, 1), len(starts))-1]
			n.Line = s.line
			n.Column += s.column
			visit(n.Content)
		}
	}
	visit(roots)
}
