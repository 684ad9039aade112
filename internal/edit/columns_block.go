package edit

import (
	"bytes"
	"fmt"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/colvet/colvet/internal/schema/crd"
	"github.com/colvet/colvet/internal/sys/yamlfile"
)

// yamlText is a text whose nodes count their lines from one part.
type yamlText struct {
	*Text
	lineOffset int
}

func (t yamlText) lineOf(n *yaml.Node) int { return t.lineOffset + n.Line - 1 }

func (t yamlText) offsetOf(n *yaml.Node) int { return t.offset(t.lineOf(n), n.Column) }

func isFlow(n *yaml.Node) bool { return n.Style&yaml.FlowStyle != 0 }

// Splice makes the edit in the text of its file. An odd layout gives a wrong result, which Verify refuses.
func (e ColumnEdit) Splice(text *Text) {
	t := yamlText{text, e.Layout.LineOffset}
	key, list := yamlfile.Entry(e.Layout.Holder, crd.ColumnsKey)
	for _, c := range e.written() {
		if c.From != crd.NewColumn {
			for _, f := range e.changedFields(c) {
				e.setField(t, yamlfile.Resolve(list.Content[c.From]), f)
			}
		}
	}
	// A list that is not there yet takes the style of its holder.
	usesBrackets := isFlow(e.Layout.Holder)
	if key != nil {
		usesBrackets = isFlow(list)
	}
	if usesBrackets {
		e.spliceFlow(t, key, list)
	} else {
		e.spliceBlock(t, key)
	}
	e.spliceSubresources(t)
}

func (e ColumnEdit) spliceBlock(t yamlText, key *yaml.Node) {
	items := e.Layout.Items()
	change := e.written()
	if len(items) == 0 {
		e.addList(t, key)
		return
	}
	if len(change) == 0 {
		_, end, _ := t.ItemSpan(t.lineOf(items[len(items)-1]))
		t.removeEntry(key, end)
		return
	}
	next, _, indent := t.ItemSpan(t.lineOf(items[0]))
	for _, c := range change {
		if c.From == crd.NewColumn {
			t.ReplaceLines(next, next, yamlfile.Indent(e.blockItem(c), indent))
		} else {
			_, next, _ = t.ItemSpan(t.lineOf(items[c.From]))
		}
	}
	for i, item := range items {
		if !change.Keeps(i) {
			start, end, _ := t.ItemSpan(t.lineOf(item))
			t.ReplaceLines(start, end, "")
		}
	}
}

// addList writes the first columns, and the key if it is missing.
func (e ColumnEdit) addList(t yamlText, key *yaml.Node) {
	var items strings.Builder
	for _, c := range e.written() {
		items.WriteString(yamlfile.Indent(e.blockItem(c), e.Layout.ListIndent))
	}
	if key != nil {
		// A null that is spelt out, as in "key: ~", must make way.
		if _, value := yamlfile.Entry(e.Layout.Holder, crd.ColumnsKey); value.Tag == "!!null" && value.Value != "" {
			t.replace(t.offsetOf(key)+len(key.Value)+1, t.offsetOf(value)+len(value.Value), "")
		}
		t.ReplaceLines(t.lineOf(key)+1, t.lineOf(key)+1, yamlfile.Indent(items.String(), key.Column-1))
		return
	}
	entry := crd.ColumnsKey + ":\n" + items.String()
	if name, value := yamlfile.Entry(e.Layout.Holder, "name"); name != nil && !e.Layout.Sorted {
		t.ReplaceLines(t.lineOf(value)+1, t.lineOf(value)+1, yamlfile.Indent(entry, name.Column-1))
		return
	}
	t.insertBefore(e.Layout.Holder.Content[0], entry)
}

// insertBefore puts lines in front of a key of a block mapping, which may stand after its item's dash.
func (t yamlText) insertBefore(key *yaml.Node, lines string) {
	spaces := strings.Repeat(" ", key.Column-1)
	t.replace(t.offsetOf(key), t.offsetOf(key), t.withEndings(t.lineOf(key), strings.ReplaceAll(lines, "\n", "\n"+spaces)))
}

// removeEntry takes a key of a block mapping out, with its value, which ends before the given line.
func (t yamlText) removeEntry(key *yaml.Node, end int) {
	if Indentation(t.Line(t.lineOf(key))) == key.Column-1 {
		t.ReplaceLines(t.lineOf(key), end, "")
		return
	}
	// The next key moves up beside the dash.
	t.replace(t.offsetOf(key), t.startOf(end)+Indentation(t.Line(end)), "")
}

func (e ColumnEdit) blockItem(c crd.ChangedColumn) string {
	var lines []string
	for _, f := range e.changedFields(c) {
		lines = append(lines, f.key+": "+e.spell(f, 2))
	}
	return "- " + strings.Join(lines, "\n  ") + "\n"
}

func blockValue(value any) string {
	if text, ok := value.(string); ok {
		return yamlfile.Scalar(text)
	}
	return fmt.Sprint(value)
}

func (e ColumnEdit) setField(t yamlText, item *yaml.Node, f field) {
	key, value := yamlfile.Entry(item, f.key)
	switch {
	case isFlow(item):
		t.setFlowField(item, f)
	case key == nil:
		// Generators write the type last.
		before, _ := yamlfile.Entry(item, "type")
		t.insertBefore(before, f.key+": "+e.spell(f, 0)+"\n")
	case f.value == nil:
		furtherLines := bytes.Count(t.text[t.offsetOf(value):t.blockScalarEnd(key, value)], []byte("\n"))
		t.removeEntry(key, t.lineOf(value)+1+furtherLines)
	case e.Layout.Sorted && value.Style != yaml.DoubleQuotedStyle:
		t.replace(t.offsetOf(value), t.blockScalarEnd(key, value), t.withEndings(t.lineOf(key), e.spell(f, key.Column-1)))
	default:
		t.replace(t.offsetOf(value), t.blockScalarEnd(key, value), inStyleOf(value, f.value, blockValue))
	}
}

// inStyleOf spells a value with the quotes of the one that it replaces, or else as plain says.
func inStyleOf(old *yaml.Node, value any, plain func(any) string) string {
	text, isText := value.(string)
	switch {
	case isText && old.Style == yaml.DoubleQuotedStyle:
		return jsonValue(text)
	case isText && old.Style == yaml.SingleQuotedStyle && !strings.Contains(text, "\n"):
		return "'" + strings.ReplaceAll(text, "'", "''") + "'"
	}
	return plain(value)
}

// blockScalarEnd returns where a key's value ends. It may be folded over several lines.
func (t yamlText) blockScalarEnd(key, value *yaml.Node) int {
	start := t.offsetOf(value)
	if quoted := quotedScalar.Find(t.text[start:]); quoted != nil {
		return start + len(quoted)
	}
	if value.Style == 0 && bytes.HasPrefix(t.text[start:], []byte(value.Value)) {
		return start + len(value.Value)
	}
	last := t.lineOf(value)
	for Indentation(t.Line(last+1)) >= key.Column {
		last++
	}
	return t.startOf(last) + len(strings.TrimRight(t.Line(last), "\r\n"))
}

var quotedScalar = regexp.MustCompile(`^(?s:"(?:[^"\\]|\\.)*"|'(?:[^']|'')*')`)
