package yamlfile

import (
	"bytes"
	"regexp"
)

var action = regexp.MustCompile(`(?s)\{\{.*?\}\}`)

// Actions returns a template's actions, in order.
func (f *File) Actions() [][]byte { return action.FindAll(f.Text, -1) }

// Literal returns a template as YAML, with every other character where it was. An action that has its lines to
// itself becomes blank, and any other a word.
func (f *File) Literal() *File {
	text := bytes.Clone(f.Text)
	for _, at := range action.FindAllIndex(f.Text, -1) {
		filler := byte('x')
		if before := text[bytes.LastIndexByte(text[:at[0]], '\n')+1 : at[0]]; len(bytes.TrimSpace(before)) == 0 {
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
