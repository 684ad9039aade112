package exception

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/colvet/colvet/internal/edit"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/sys/yamlfile"
)

// For returns the entries that except exactly these findings. They name their versions and fixtures, so that
// the same fault in a new one still fails. expires may be empty. Each "*.GROUP" among the names gets entries for the whole group.
func For(findings []model.Finding, names []string, reason, expires string) []*Entry {
	var entries []*Entry
	byTarget := map[target]*Entry{}
	for _, f := range findings {
		e := &Entry{Resource: f.Resource, Rule: f.Rule, Column: f.Column, Fixture: f.Fixture, Reason: strings.TrimSpace(reason), Expires: expires}
		if slices.Contains(names, GroupOf(f.Resource)) {
			e.Resource = GroupOf(f.Resource)
		}
		if earlier := byTarget[e.target()]; earlier != nil {
			e = earlier
		} else {
			byTarget[e.target()] = e
			entries = append(entries, e)
		}
		if !slices.Contains(e.Versions, f.Version) {
			e.Versions = append(e.Versions, f.Version)
		}
	}
	for _, e := range entries {
		// A fixture can name anything as its version.
		if slices.ContainsFunc(e.Versions, func(v string) bool { return !plainName.MatchString(v) }) {
			e.Versions = []string{}
		}
	}
	return entries
}

// Add returns the changes that append entries to a file, or to a folder's file for each resource.
func Add(path string, entries []*Entry) ([]edit.Change, error) {
	existing, err := Load([]string{path}, nil)
	if err != nil {
		return nil, err
	}
	fileOf := map[string]string{}
	for _, old := range slices.Backward(existing) {
		fileOf[old.Resource] = old.File
	}
	isFile := namesFile(path)
	byFile := map[string][]*Entry{}
	for _, e := range entries {
		if !isResourceName(e.Resource) {
			return nil, model.Inputf("%q cannot be the name of a resource", e.Resource)
		}
		file := cmp.Or(fileOf[e.Resource], filepath.Join(path, strings.Replace(e.Resource, "*", "_all", 1)+".yaml"))
		if isFile {
			file = path
		} else if info, err := os.Lstat(file); err == nil && !info.Mode().IsRegular() && fileOf[e.Resource] == "" {
			return nil, model.Inputf("%s is not a regular file; remove it", file)
		}
		byFile[file] = append(byFile[file], e)
	}
	var changes []edit.Change
	for _, file := range slices.Sorted(maps.Keys(byFile)) {
		changes = append(changes, change(file, addition(byFile[file])))
	}
	return changes, checkDuplicates(slices.Concat(withoutCovered(entries, existing), existing))
}

// namesFile tells a file from a folder. For a path that is not there yet, it goes by the extension.
func namesFile(path string) bool {
	info, err := os.Stat(path)
	if err != nil {
		return yamlfile.HasExtension(path)
	}
	return !info.IsDir()
}

// addition is the entries to append to one file.
type addition []*Entry

// withoutCovered leaves out what another run has added since this one read the file.
func withoutCovered(entries, existing []*Entry) []*Entry {
	byTarget := map[target][]*Entry{}
	for _, old := range existing {
		byTarget[old.target()] = append(byTarget[old.target()], old)
	}
	return slices.DeleteFunc(slices.Clone(entries), func(e *Entry) bool {
		return slices.ContainsFunc(byTarget[e.target()], func(old *Entry) bool { return old.covers(e) })
	})
}

func (a addition) applied(before []*Entry) []*Entry {
	return slices.Concat(before, withoutCovered(a, before))
}

func (a addition) splice(text *edit.Text, before []*Entry, hasDocuments bool) {
	last := map[string]*Entry{}
	for _, old := range before {
		last[old.Resource] = old
	}
	documents := map[string][]string{}
	for _, e := range withoutCovered(a, before) {
		if old := last[e.Resource]; old != nil {
			_, end, indent := text.ItemSpan(old.node.Line - 1)
			text.ReplaceLines(end, end, yamlfile.Indent(e.item(), indent))
		} else if documents[e.Resource] == nil {
			documents[e.Resource] = []string{e.Document()}
		} else {
			documents[e.Resource] = append(documents[e.Resource], yamlfile.Indent(e.item(), 2))
		}
	}
	for _, resource := range slices.Sorted(maps.Keys(documents)) {
		if hasDocuments {
			text.ReplaceLines(text.Len(), text.Len(), "---\n")
		}
		text.ReplaceLines(text.Len(), text.Len(), strings.Join(documents[resource], ""))
		hasDocuments = true
	}
}

// Document spells the entry as a file of its own.
func (e *Entry) Document() string {
	return "resource: " + yamlfile.Scalar(e.Resource) + "\nexceptions:\n" + yamlfile.Indent(e.item(), 2)
}

func (e *Entry) item() string {
	text := "- rule: " + e.Rule + "\n"
	if e.Column != "" {
		text += "  column: " + yamlfile.Scalar(e.Column) + "\n"
	}
	if e.Fixture != "" {
		text += "  fixture: " + yamlfile.Scalar(e.Fixture) + "\n"
	}
	if len(e.Versions) > 0 {
		text += fmt.Sprintf("  versions: [%s]\n", strings.Join(e.Versions, ", "))
	}
	text += "  reason: " + yamlfile.Scalar(e.Reason) + "\n"
	if e.Expires != "" {
		text += "  expires: " + e.Expires + "\n"
	}
	return text
}
