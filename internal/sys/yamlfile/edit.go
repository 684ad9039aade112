package yamlfile

import (
	"bytes"
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// Lines returns the text's lines with their endings. Line n is at index n-1.
func (f *File) Lines() []string { return slices.Collect(strings.Lines(string(f.Text))) }

// Splice returns the file with its lines from index start up to end replaced by text, whose line endings
// are made to match the file's.
func (f *File) Splice(start, end int, text string) *File {
	newline := "\n"
	if bytes.Contains(f.Text, []byte("\r\n")) {
		newline = "\r\n"
	}
	lines := f.Lines()
	start, end = min(start, len(lines)), min(end, len(lines))
	before := strings.Join(lines[:start], "")
	if before != "" && !strings.HasSuffix(before, "\n") {
		before += newline
	}
	text = strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\n", newline)
	return &File{Name: f.Name, Text: []byte(before + text + strings.Join(lines[end:], "")), encoding: f.encoding}
}

// Bytes returns the text in the encoding that the file came in.
func (f *File) Bytes() ([]byte, error) {
	if f.encoding == nil {
		return f.Text, nil
	}
	return f.encoding.NewEncoder().Bytes(f.Text)
}

// ItemSpan returns the line indexes that an item of a block list covers, from its dash on, and the
// dash's indentation. Blank lines and comments after its last value are not part of it.
func (f *File) ItemSpan(item *yaml.Node) (start, end, indent int) {
	lines := f.Lines()
	start = min(item.Line, len(lines)) - 1
	for start > 0 && !strings.HasPrefix(strings.TrimSpace(lines[start]), "-") {
		start--
	}
	indent, end = Indentation(lines[start]), start+1
	for i := end; i < len(lines); i++ {
		text := strings.TrimSpace(lines[i])
		if Indentation(lines[i]) > indent && text != "" {
			end = i + 1
		} else if text != "" && !strings.HasPrefix(text, "#") {
			break
		}
	}
	return start, end, indent
}

// Indentation counts a line's leading spaces.
func Indentation(line string) int { return len(line) - len(strings.TrimLeft(line, " ")) }

// Indent puts spaces before each line of text.
func Indent(text string, spaces int) string {
	var b strings.Builder
	for line := range strings.Lines(text) {
		b.WriteString(strings.Repeat(" ", spaces) + line)
	}
	return b.String()
}

// Scalar spells text as a one-line YAML value that reads back as the same text.
func Scalar(text string) string {
	encoded, err := yaml.Marshal(text)
	if line := strings.TrimSuffix(string(encoded), "\n"); err == nil && !lineBreak.MatchString(line) {
		return line
	}
	quoted, _ := json.Marshal(text)
	return strings.ReplaceAll(string(quoted), "\u0085", `\u0085`)
}

var lineBreak = regexp.MustCompile(`[\n\r\x{85}\x{2028}\x{2029}]`)
