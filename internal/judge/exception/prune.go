package exception

import (
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/colvet/colvet/internal/sys/yamlfile"
)

// Prune deletes what is stale, and returns the files changed or removed.
func Prune(stale []Stale) ([]string, error) {
	var changes edits
	for _, s := range stale {
		if err := changes.change(s.File, s.without, s.removeFrom); err != nil {
			return nil, err
		}
	}
	return changes.save()
}

func (s Stale) indexIn(entries []*Entry) int {
	return slices.IndexFunc(entries, func(e *Entry) bool { return e.sameTarget(s.Entry) && slices.Equal(e.Versions, s.Versions) })
}

func (s Stale) kept() []string {
	return slices.DeleteFunc(slices.Clone(s.Versions), func(v string) bool { return slices.Contains(s.Unused, v) })
}

func (s Stale) without(entries []*Entry) []*Entry {
	i := s.indexIn(entries)
	if i < 0 {
		return entries
	} else if len(s.Unused) == 0 {
		return slices.Delete(entries, i, i+1)
	}
	entries[i].Versions = s.kept()
	return entries
}

func (s Stale) removeFrom(file *yamlfile.File, entries []*Entry) *yamlfile.File {
	i := s.indexIn(entries)
	if i < 0 {
		return file
	}
	e := entries[i]
	if len(s.Unused) > 0 {
		return s.removeVersions(file, yamlfile.Get(e.node, "versions"))
	}
	lines := file.Lines()
	start, end, _ := file.ItemSpan(e.node)
	if len(yamlfile.Items(e.document, "exceptions")) > 1 {
		// The comment right above an entry is about it.
		for start > 0 && strings.HasPrefix(strings.TrimSpace(lines[start-1]), "#") {
			start--
		}
		return file.Splice(start, end, "")
	}
	start, end = min(e.document.Line, len(lines))-1, max(end, yamlfile.LineOf(e.document, "resource"))
	if start > 0 && strings.TrimSpace(lines[start-1]) == "---" {
		start--
	} else if end < len(lines) && strings.TrimSpace(lines[end]) == "---" {
		end++
	}
	return file.Splice(start, end, "")
}

var flowList = regexp.MustCompile(`\[[^\]]*\]`)

func (s Stale) removeVersions(file *yamlfile.File, list *yaml.Node) *yamlfile.File {
	if lines := file.Lines(); list.Style&yaml.FlowStyle != 0 && list.Line <= len(lines) {
		line := lines[list.Line-1]
		return file.Splice(list.Line-1, list.Line, strings.Replace(line, flowList.FindString(line), "["+strings.Join(s.kept(), ", ")+"]", 1))
	}
	for _, item := range slices.Backward(list.Content) {
		if slices.Contains(s.Unused, item.Value) {
			file = file.Splice(item.Line-1, item.Line, "")
		}
	}
	return file
}
