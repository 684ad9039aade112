package edit

import (
	"bytes"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/colvet/colvet/internal/schema/crd"
	"github.com/colvet/colvet/internal/sys/yamlfile"
)

// spliceFlow adds and removes columns in JSON, or in YAML that is written with brackets.
func (e ColumnEdit) spliceFlow(t yamlText, key, list *yaml.Node) {
	change := e.written()
	var pending []string
	var last *yaml.Node
	for _, c := range change {
		if c.From == crd.NewColumn {
			pending = append(pending, e.flowItem(c))
			continue
		}
		last = list.Content[c.From]
		for _, item := range pending {
			t.replace(t.offsetOf(last), t.offsetOf(last), e.flowLayout(t)(item, 1)+t.separatorBefore(last))
		}
		pending = nil
	}
	if key != nil && len(list.Content) == 0 && !isFlow(e.Layout.Holder) {
		// In block YAML, an empty list can only be written with brackets.
		t.replace(t.offsetOf(key)+len(key.Value)+1, t.flowEnd(list), "")
		e.addList(t, key)
		return
	}
	layOut := e.flowLayout(t)
	for i := range pending {
		pending[i] = layOut(pending[i], 1)
	}
	switch added := strings.Join(pending, ", "); {
	case key == nil:
		first := e.Layout.Holder.Content[0]
		t.replace(t.offsetOf(first), t.offsetOf(first), jsonValue(crd.ColumnsKey)+": "+layOut("["+added+"]", 0)+t.separatorBefore(first))
	case len(change) == 0:
		t.removeFlowEntry(e.Layout.Holder, key, list)
	case last == nil:
		t.replace(t.offsetOf(list), t.flowEnd(list), layOut("["+added+"]", 0))
	default:
		for _, item := range pending {
			t.replace(t.flowEnd(last), t.flowEnd(last), t.separatorBefore(last)+item)
		}
		t.removeFlowItems(list, last, change)
	}
}

// flowLayout returns a function that indents JSON as the file does, for a place so many levels below the holder's
// keys. Where those share a line, it changes nothing.
func (e ColumnEdit) flowLayout(t yamlText) func(text string, depth int) string {
	holder := e.Layout.Holder
	first := holder.Content[0]
	margin := marginOf(t.Line(t.lineOf(first)))
	step := strings.TrimPrefix(margin, marginOf(t.Line(t.lineOf(holder))))
	isIndented := isFlow(holder) && first.Line != holder.Line
	return func(text string, depth int) string {
		var indented bytes.Buffer
		if !isIndented || json.Indent(&indented, []byte(text), margin+strings.Repeat(step, depth), step) != nil {
			return text
		}
		return t.withEndings(t.lineOf(first), indented.String())
	}
}

// removeFlowItems takes each dropped item out with the comma after it, or before it if no kept one follows.
func (t yamlText) removeFlowItems(list, lastKept *yaml.Node, change crd.Change) {
	for i, item := range list.Content {
		switch {
		case change.Keeps(i):
		case t.standsAlone(item):
			// The comments on the lines around it stay.
			t.ReplaceLines(t.lineOf(item), t.lineOf(item)+1, "")
		case i < slices.Index(list.Content, lastKept):
			t.replace(t.offsetOf(item), t.offsetOf(list.Content[i+1]), "")
		default:
			t.replace(t.flowEnd(list.Content[i-1]), t.flowEnd(item), "")
		}
	}
}

// separatorBefore returns a comma, and a new line if the node starts one.
func (t yamlText) separatorBefore(n *yaml.Node) string {
	before := string(t.text[t.startOf(t.lineOf(n)):t.offsetOf(n)])
	if strings.TrimSpace(before) != "" {
		return ", "
	}
	return t.withEndings(t.lineOf(n), ",\n") + before
}

func (e ColumnEdit) flowItem(c crd.ChangedColumn) string {
	var entries []string
	for _, f := range e.changedFields(c) {
		entries = append(entries, jsonValue(f.key)+": "+jsonValue(f.value))
	}
	return "{" + strings.Join(entries, ", ") + "}"
}

func jsonValue(value any) string {
	var b strings.Builder
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value)
	return strings.TrimSpace(b.String())
}

// flowValue quotes text that brackets or commas would cut short.
func flowValue(value any) string {
	if text := blockValue(value); !strings.ContainsAny(text, ",[]{}?:") || quotedScalar.MatchString(text) {
		return text
	}
	return "'" + strings.ReplaceAll(fmt.Sprint(value), "'", "''") + "'"
}

func (t yamlText) setFlowField(item *yaml.Node, f field) {
	key, value := yamlfile.Entry(item, f.key)
	switch {
	case key == nil:
		before, _ := yamlfile.Entry(item, "type")
		t.replace(t.offsetOf(before), t.offsetOf(before), inStyleOf(before, f.key, flowValue)+": "+flowValue(f.value)+t.separatorBefore(before))
	case f.value == nil:
		t.removeFlowEntry(item, key, value)
	default:
		t.replace(t.offsetOf(value), t.flowEnd(value), inStyleOf(value, f.value, flowValue))
	}
}

var (
	commaAfter  = regexp.MustCompile(`^\s*,\s*`)
	commaBefore = regexp.MustCompile(`,\s*$`)
)

func (t yamlText) removeFlowEntry(mapping, key, value *yaml.Node) {
	start, end := t.offsetOf(key), t.flowEnd(value)
	if !isFlow(mapping) {
		t.removeEntry(key, t.lineOf(key)+1+bytes.Count(t.text[start:end], []byte("\n")))
	} else if comma := commaAfter.Find(t.text[end:]); comma != nil {
		t.replace(start, end+len(comma), "")
	} else {
		t.replace(start-len(commaBefore.Find(t.text[t.offsetOf(mapping):start])), end, "")
	}
}

var closingBracket = regexp.MustCompile(`^(?:[\s,]|#.*)*[\]}]`)

// flowEnd returns where a node inside brackets ends.
func (t yamlText) flowEnd(n *yaml.Node) int {
	start := t.offsetOf(n)
	switch {
	case n.Kind == yaml.ScalarNode || n.Kind == yaml.AliasNode:
		return min(start+max(len(n.Value), len(quotedScalar.Find(t.text[start:]))), len(t.text))
	case len(n.Content) > 0:
		start = t.flowEnd(n.Content[len(n.Content)-1])
	default:
		start = min(start+1, len(t.text))
	}
	return start + len(closingBracket.Find(t.text[start:]))
}

var restOfItem = regexp.MustCompile(`^[ \t]*(,[ \t]*)?(#.*)?\r?\n`)

// standsAlone holds for an item that has a line to itself in a list with comments. Such a list is no JSON, so it
// may end in a comma.
func (t yamlText) standsAlone(item *yaml.Node) bool {
	start, end := t.offsetOf(item), t.flowEnd(item)
	line := t.lineOf(item)
	isNearComment := strings.Contains(t.Line(line-1)+t.Line(line)+t.Line(line+1), " #")
	// In JSON, " #" could only be part of a string, and the keys would have quotes.
	hasBareKey := len(item.Content) > 0 && item.Content[0].Style == 0
	opensLine := Indentation(t.Line(line)) == item.Column-1
	if !isNearComment || !hasBareKey || !opensLine {
		return false
	}
	return !bytes.Contains(t.text[start:end], []byte("\n")) && restOfItem.Match(t.text[end:])
}
