package exception

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/sys/yamlfile"
)

// For returns the entries that except exactly these findings. They name their versions, so that a new
// version with the same fault still fails.
func For(findings []model.Finding, reason string) []*Entry {
	var entries []*Entry
	for _, f := range findings {
		e := &Entry{Resource: f.Resource, Rule: f.Rule, Column: f.Column, Reason: strings.TrimSpace(reason), Versions: []string{}}
		i := slices.IndexFunc(entries, e.sameTarget)
		if i < 0 {
			i, entries = len(entries), append(entries, e)
		}
		if !slices.Contains(entries[i].Versions, f.Version) {
			entries[i].Versions = append(entries[i].Versions, f.Version)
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

// Add appends entries to a file, or to a folder's file for each resource, and returns the files written.
func Add(path string, entries []*Entry) ([]string, error) {
	existing, err := Load([]string{path}, nil)
	if err != nil {
		return nil, err
	}
	if err := checkDuplicates(slices.Concat(entries, existing)); err != nil {
		return nil, err
	}
	info, err := os.Stat(path)
	isFile := err == nil && !info.IsDir() || err != nil && yamlfile.HasExtension(path)
	var changes edits
	for _, e := range entries {
		if !plainName.MatchString(e.Resource) {
			return nil, model.Inputf("%q cannot be the name of a resource", e.Resource)
		}
		target := filepath.Join(path, e.Resource+".yaml")
		if i := slices.IndexFunc(existing, func(old *Entry) bool { return old.Resource == e.Resource }); isFile {
			target = path
		} else if i >= 0 {
			target = existing[i].File
		} else if info, err := os.Lstat(target); err == nil && !info.Mode().IsRegular() {
			return nil, model.Inputf("%s is not a regular file; remove it", target)
		}
		if err := changes.change(target, func(before []*Entry) []*Entry { return append(before, e) }, e.appendTo); err != nil {
			return nil, err
		}
	}
	return changes.save()
}

func (e *Entry) appendTo(file *yamlfile.File, entries []*Entry) *yamlfile.File {
	for _, old := range slices.Backward(entries) {
		if old.Resource == e.Resource {
			_, end, indent := file.ItemSpan(old.node)
			return file.Splice(end, end, yamlfile.Indent(e.item(), indent))
		}
	}
	text := e.Document()
	if docs, _ := file.Documents(); len(docs) > 0 {
		text = "---\n" + text
	}
	end := len(file.Lines())
	return file.Splice(end, end, text)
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
	if len(e.Versions) > 0 {
		text += fmt.Sprintf("  versions: [%s]\n", strings.Join(e.Versions, ", "))
	}
	return text + "  reason: " + yamlfile.Scalar(e.Reason) + "\n"
}
