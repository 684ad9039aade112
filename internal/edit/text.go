package edit

import (
	"bytes"
	"cmp"
	"slices"
	"sort"
	"strings"
	"unicode/utf8"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/sys/yamlfile"
)

// Text collects splices against one unchanged text, and makes them all at once. Lines are counted from 0.
type Text struct {
	text []byte
	// starts holds the offset of each line, and then of the end.
	starts  []int
	splices []splice
}

type splice struct {
	start, end int
	with       string
}

// NewText starts an edit of the file.
func NewText(file *yamlfile.File) *Text {
	t := &Text{text: file.Text, starts: []int{0}}
	for line := range bytes.Lines(file.Text) {
		t.starts = append(t.starts, t.starts[len(t.starts)-1]+len(line))
	}
	return t
}

// Fresh returns another edit of the same text.
func (t *Text) Fresh() *Text { return &Text{text: t.text, starts: t.starts} }

// Len returns the number of lines.
func (t *Text) Len() int { return len(t.starts) - 1 }

func (t *Text) startOf(line int) int { return t.starts[max(0, min(line, t.Len()))] }

// Line returns a line with its ending, or "" if there is no such line.
func (t *Text) Line(i int) string { return string(t.text[t.startOf(i):t.startOf(i+1)]) }

// offset returns where the character stands that a parser's column, counted from 1, means.
func (t *Text) offset(line, column int) int {
	at := t.startOf(line)
	for range column - 1 {
		_, size := utf8.DecodeRune(t.text[at:])
		at += size
	}
	return at
}

// withEndings gives text the line endings of the line before the given one.
func (t *Text) withEndings(line int, text string) string {
	neighbour := t.Line(max(0, line-1))
	if !strings.HasSuffix(neighbour, "\n") {
		neighbour = t.Line(0)
	}
	if strings.HasSuffix(neighbour, "\r\n") {
		return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\n", "\r\n")
	}
	return text
}

// ReplaceLines puts whole lines in place of those from start up to end.
func (t *Text) ReplaceLines(start, end int, lines string) {
	at := t.startOf(start)
	endsOpen := at == len(t.text) && at > 0 && t.text[at-1] != '\n'
	if endsOpen && lines != "" && !slices.ContainsFunc(t.splices, func(s splice) bool { return s.start == at }) {
		lines = "\n" + lines
	}
	t.replace(at, t.startOf(end), t.withEndings(start, lines))
}

func (t *Text) replace(start, end int, with string) {
	t.splices = append(t.splices, splice{start: start, end: end, with: with})
}

// Bytes returns the edited text. Splices at one place keep their order; where they overlap, the text is
// replaced once, and it is for Verify to find whether that was meant.
func (t *Text) Bytes() []byte { return t.between(0, len(t.text), t.sorted()) }

func (t *Text) sorted() []splice {
	return slices.SortedStableFunc(slices.Values(t.splices), func(a, b splice) int { return cmp.Or(a.start-b.start, a.end-b.end) })
}

func (t *Text) between(from, to int, splices []splice) []byte {
	out := make([]byte, 0, to-from)
	for _, s := range splices {
		out = append(out, t.text[from:max(from, s.start)]...)
		out = append(out, s.with...)
		from = max(from, s.end)
	}
	return append(out, t.text[from:to]...)
}

// ItemSpan returns the lines that the item of a block list on the given line covers, from its dash on, and the
// dash's indentation. Blank lines and comments after its last value are not part of it.
func (t *Text) ItemSpan(line int) (start, end, indent int) {
	start = line
	for start > 0 && !strings.HasPrefix(strings.TrimSpace(t.Line(start)), "-") {
		start--
	}
	indent = Indentation(t.Line(start))
	end = start + 1
	for i := end; i < t.Len(); i++ {
		text := strings.TrimSpace(t.Line(i))
		if Indentation(t.Line(i)) > indent && text != "" {
			end = i + 1
		} else if text != "" && !strings.HasPrefix(text, "#") {
			break
		}
	}
	return start, end, indent
}

// Indentation counts a line's leading spaces.
func Indentation(line string) int { return len(line) - len(strings.TrimLeft(line, " ")) }

// marginOf returns the spaces and tabs that a line starts with.
func marginOf(line string) string { return line[:len(line)-len(strings.TrimLeft(line, " \t"))] }

// longestEdit is the size past which an edit is cut down from whole lines to what differs.
const longestEdit = 2000

// Edits returns the splices as replacements of whole lines, joining those that share or touch a line.
func (t *Text) Edits(file string) []model.Edit {
	var edits []model.Edit
	for splices := t.sorted(); len(splices) > 0; {
		n, end := t.touching(splices)
		edits = append(edits, t.joined(file, splices[:n], end))
		splices = splices[n:]
	}
	return edits
}

func (t *Text) lineAt(offset int) int { return sort.SearchInts(t.starts, offset+1) - 1 }

// touching returns how many of the first splices belong to one edit, and the offset at which its last line ends.
func (t *Text) touching(splices []splice) (n, end int) {
	for i, s := range splices {
		if i > 0 && s.start > end {
			return i, end
		}
		end = max(end, s.end)
		endsMidLine := s.end != t.startOf(t.lineAt(s.end))
		leavesLineOpen := s.with != "" && !strings.HasSuffix(s.with, "\n")
		if endsMidLine || leavesLineOpen {
			end = max(end, t.startOf(t.lineAt(s.end)+1))
		}
	}
	return len(splices), end
}

// joined returns the splices as one edit, from the start of their first line up to end.
func (t *Text) joined(file string, splices []splice, end int) model.Edit {
	start := splices[0].start
	line := min(t.lineAt(start), t.Len())
	if start == len(t.text) && !bytes.HasSuffix(t.text, []byte("\n")) {
		// What is added to a text with no final line break changes its last line.
		line = max(0, t.Len()-1)
	}
	from := t.startOf(line)
	old := string(t.text[from:end])
	now := string(t.between(from, end, splices))
	e := model.Edit{Position: model.Position{File: file, Line: line + 1}, Column: 1, Old: old, New: now}
	if len(old) > longestEdit && t.lineAt(start) == line {
		head := start - from
		tail := end - splices[len(splices)-1].end
		e.Column = utf8.RuneCountInString(old[:head]) + 1
		e.Old = old[head : len(old)-tail]
		e.New = now[head : len(now)-tail]
	}
	return e
}
