package exception

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/colvet/colvet/internal/edit"
	"github.com/colvet/colvet/internal/sys/yamlfile"
)

// Prune returns the changes that delete what is stale.
func Prune(stale []Stale) []edit.Change {
	byFile := map[string]pruning{}
	for _, s := range stale {
		if byFile[s.File] == nil {
			byFile[s.File] = pruning{}
		}
		byFile[s.File][s.identity()] = s
	}
	var changes []edit.Change
	for _, file := range slices.Sorted(maps.Keys(byFile)) {
		changes = append(changes, change(file, byFile[file]))
	}
	return changes
}

// identity finds an entry again in a file that was read anew.
type identity struct {
	target
	versions string
}

func (e *Entry) identity() identity { return identity{e.target(), strings.Join(e.Versions, ",")} }

// pruning is what is stale in one file.
type pruning map[identity]Stale

func (s Stale) kept() []string {
	return slices.DeleteFunc(slices.Clone(s.Versions), func(v string) bool { return slices.Contains(s.Unused, v) })
}

func (p pruning) applied(before []*Entry) []*Entry {
	var after []*Entry
	for _, e := range before {
		s, isStale := p[e.identity()]
		if !isStale {
			after = append(after, e)
		} else if len(s.Unused) > 0 {
			narrowed := *e
			narrowed.Versions = s.kept()
			after = append(after, &narrowed)
		}
	}
	return after
}

func (p pruning) splice(text *edit.Text, before []*Entry, _ bool) {
	staying := map[*yaml.Node]bool{}
	for _, e := range p.applied(before) {
		staying[e.document] = true
	}
	// leading holds while every document so far is being removed.
	leading := true
	for i, e := range before {
		s, isStale := p[e.identity()]
		leading = leading && !staying[e.document]
		switch {
		case !isStale:
		case len(s.Unused) > 0:
			s.removeVersions(text, yamlfile.Get(e.node, "versions"))
		case staying[e.document]:
			removeEntry(text, e)
		case i+1 == len(before) || before[i+1].document != e.document:
			removeDocument(text, e, leading)
		}
	}
}

func removeEntry(text *edit.Text, e *Entry) {
	start, end, indent := text.ItemSpan(e.node.Line - 1)
	// The comment right above an entry is about it. A line that is indented further is the previous entry's text.
	for start > 0 && strings.HasPrefix(strings.TrimSpace(text.Line(start-1)), "#") && edit.Indentation(text.Line(start-1)) <= indent {
		start--
	}
	text.ReplaceLines(start, end, "")
}

// removeDocument takes out the document whose last entry is e, with one of the separators around it.
func removeDocument(text *edit.Text, e *Entry, leading bool) {
	_, end, _ := text.ItemSpan(e.node.Line - 1)
	// The resource may be written after the entries.
	end = max(end, yamlfile.LineOf(e.document, "resource"))
	start := e.document.Line - 1
	isSeparator := func(line int) bool { return strings.TrimSpace(text.Line(line)) == "---" }
	switch {
	case leading && isSeparator(end):
		end++
	case isSeparator(start - 1):
		start--
	case isSeparator(end):
		end++
	}
	text.ReplaceLines(start, end, "")
}

var flowList = regexp.MustCompile(`\[[^\]]*\]`)

func (s Stale) removeVersions(text *edit.Text, list *yaml.Node) {
	if list.Style&yaml.FlowStyle != 0 {
		line := text.Line(list.Line - 1)
		text.ReplaceLines(list.Line-1, list.Line, strings.Replace(line, flowList.FindString(line), "["+strings.Join(s.kept(), ", ")+"]", 1))
		return
	}
	for _, item := range list.Content {
		if slices.Contains(s.Unused, item.Value) {
			text.ReplaceLines(item.Line-1, item.Line, "")
		}
	}
}
