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
	t.splices = append(t.splices, splice{start, end, with})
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
	indent, end = Indentation(t.Line(start)), start+1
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

// longestEdit is the size past which an edit is cut down from whole lines to what differs.
const longestEdit = 2000

// Edits returns the splices as replacements of whole lines, joining those that share or touch a line.
func (t *Text) Edits(file string) []model.Edit {
	lineOf := func(offset int) int { return sort.SearchInts(t.starts, offset+1) - 1 }
	var edits []model.Edit
	for splices := t.sorted(); len(splices) > 0; {
		first, end, n := min(lineOf(splices[0].start), t.Len()), 0, 0
		if splices[0].start == len(t.text) && !bytes.HasSuffix(t.text, []byte("\n")) {
			first = max(0, t.Len()-1)
		}
		for ; n < len(splices) && (n == 0 || splices[n].start <= end); n++ {
			s := splices[n]
			end = max(end, s.end)
			if s.end != t.startOf(lineOf(s.end)) || s.with != "" && !strings.HasSuffix(s.with, "\n") {
				end = max(end, t.startOf(lineOf(s.end)+1))
			}
		}
		old, now := string(t.text[t.startOf(first):end]), string(t.between(t.startOf(first), end, splices[:n]))
		e := model.Edit{Position: model.Position{File: file, Line: first + 1}, Column: 1, Old: old, New: now}
		if from := t.startOf(first); len(old) > longestEdit && lineOf(splices[0].start) == first {
			head, tail := splices[0].start-from, end-splices[n-1].end
			e.Column, e.Old, e.New = utf8.RuneCountInString(old[:head])+1, old[head:len(old)-tail], now[head:len(now)-tail]
		}
		edits, splices = append(edits, e), splices[n:]
	}
	return edits
}
