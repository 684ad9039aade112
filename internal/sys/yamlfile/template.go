package yamlfile

import (
	"bytes"
	"regexp"
)

// action may start with a raw string that holds braces, which is how a chart escapes them.
var action = regexp.MustCompile("(?s)\\{\\{(?:-?\\s*`[^`]*`)?.*?\\}\\}")

// Actions returns a template's actions, in order.
func (f *File) Actions() [][]byte { return action.FindAll(f.Text, -1) }

// ActionSpans returns where each of those starts and ends.
func (f *File) ActionSpans() [][]int {
	var spans [][]int
	for from := 0; ; {
		start := bytes.Index(f.Text[from:], []byte("{{"))
		if start < 0 {
			return spans
		}
		at := action.FindIndex(f.Text[from+start:])
		if at == nil {
			return spans
		}
		spans = append(spans, []int{from + start, from + start + at[1]})
		from += start + at[1]
	}
}

// Literal returns a template as YAML, with every other character where it was. An action that has its lines to
// itself, or that starts new lines, becomes blank, and any other a word.
func (f *File) Literal() *File {
	text := bytes.Clone(f.Text)
	for _, at := range f.ActionSpans() {
		filler := byte('x')
		before := text[bytes.LastIndexByte(text[:at[0]], '\n')+1 : at[0]]
		opensLine := len(bytes.TrimSpace(before)) == 0
		startsNewLines := bytes.Contains(text[at[0]:at[1]], []byte("nindent"))
		if opensLine || startsNewLines {
			filler = ' '
		}
		for i := at[0]; i < at[1]; i++ {
			if text[i] == '\n' {
				filler = ' '
			} else if text[i] != '\r' {
				text[i] = filler
			}
		}
	}
	return &File{Name: f.Name, Text: text, LineOffset: f.LineOffset}
}
