package fix

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/colvet/colvet/internal/edit"
	"github.com/colvet/colvet/internal/input/gotypes"
	"github.com/colvet/colvet/internal/judge/rules"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/crd"
	"github.com/colvet/colvet/internal/sys/parallel"
	"github.com/colvet/colvet/internal/sys/repo"
	"github.com/colvet/colvet/internal/sys/yamlfile"
)

// Edits collects changes to columns and markers by file. The zero value has none.
type Edits struct {
	columns map[string][]edit.ColumnEdit
	markers map[string][]edit.MarkerEdit
	// layouts holds the lists of columns that are edited, which several versions may share.
	layouts map[string]bool
}

// whyNotEditable returns an error unless a subject's columns can be changed at their true source, and in all its
// equal copies. A later copy follows its original, so it may be a generated file.
func whyNotEditable(s *rules.Subject, isCopy bool) error {
	if d := s.Version.Definition; s.Generated() && !s.FromGo() && !isCopy {
		return d.Pos.Errorf("the file is generated, and the next generation would undo an edit; " +
			"change the columns in its source, or use suggest --write --force")
	}
	for _, v := range withCopies(s.Version) {
		if v.Layout == nil || v.Layout.IsShared() || !repo.Exists(v.Layout.File) {
			return v.Definition.Pos.Errorf("the columns of %s are not written out in a plain file, so they cannot be edited; "+
				"change them in its source", v.Definition.Name)
		}
	}
	return nil
}

func withCopies(v *crd.Version) []*crd.Version {
	all := []*crd.Version{v}
	for _, d := range v.Definition.Copies {
		all = append(all, d.Version(v.Name))
	}
	return all
}

func (e *Edits) addGroup(before, after group) {
	for i := range before {
		if after[i].Change != nil {
			e.Add(before[i], after[i])
		}
	}
}

// Add records how a subject was changed, for each of its copies that a plain file holds.
func (e *Edits) Add(before, after *rules.Subject) {
	e.addColumns(before.Version, after.Change)
	if old, now := before.Go, after.Go; old != nil && (!slices.Equal(old.Markers, now.Markers) || len(old.Lost) != len(now.Lost)) {
		for _, m := range markerEdits(old, now) {
			e.markers[m.File.Name] = append(e.markers[m.File.Name], m)
		}
	}
}

func (e *Edits) addColumns(version *crd.Version, change crd.Change) {
	if e.layouts == nil {
		*e = Edits{map[string][]edit.ColumnEdit{}, map[string][]edit.MarkerEdit{}, map[string]bool{}}
	}
	for _, v := range withCopies(version) {
		if v.Layout == nil || v.Layout.IsShared() || !repo.Exists(v.Layout.File) {
			continue
		}
		file := repo.RealPath(v.Layout.File)
		if id := fmt.Sprint(file, v.Layout.LineOffset, v.Layout.Object, v.Layout.Keys); !e.layouts[id] {
			e.layouts[id] = true
			e.columns[file] = append(e.columns[file], edit.ColumnEdit{Layout: v.Layout, Old: version.Specs(), New: change})
		}
	}
}

// markerEdits returns the edit of the type's own markers, and one for each other file that loses a misplaced marker.
func markerEdits(old, now *gotypes.Type) []edit.MarkerEdit {
	own := edit.MarkerEdit{File: old.File.File, FirstLine: old.MarkerLine}
	for _, m := range old.Markers {
		own.Old = append(own.Old, m.Pos.Line)
	}
	for _, m := range now.Markers {
		own.New = append(own.New, edit.MarkerLine{
			Line: m.Pos.Line, Text: func(line string) string { return gotypes.RewriteMarker(line, m.Spec) },
		})
	}
	own.Check = func(text []byte) bool { return gotypes.Generates(text, old.Name.Name(), now.Markers) }
	var others []edit.MarkerEdit
	for _, lost := range old.Lost {
		if slices.Contains(now.Lost, lost) {
			continue
		}
		if lost.Pos.File == old.File.Name {
			own.Old = append(own.Old, lost.Pos.Line)
			continue
		}
		i := slices.IndexFunc(old.Package.Files, func(f *gotypes.File) bool { return f.Name == lost.Pos.File })
		others = append(others, edit.MarkerEdit{File: old.Package.Files[i].File, Old: []int{lost.Pos.Line}})
	}
	return append(others, own)
}

// Changes returns the changes, the Go files first. So if colvet is killed between two files, the markers are the
// ones that are right, and the next run carries on from them.
func (e *Edits) Changes() []edit.Change {
	var changes []edit.Change
	for _, file := range slices.Sorted(maps.Keys(e.markers)) {
		changes = append(changes, edit.Markers(e.markers[file]))
	}
	for _, file := range slices.Sorted(maps.Keys(e.columns)) {
		changes = append(changes, edit.Columns(e.columns[file]))
	}
	return changes
}

type splicer interface{ Splice(*edit.Text) }

func (e *Edits) asData(files *texts) []model.Edit {
	edits := []model.Edit{}
	add := func(name string, splicer splicer) {
		text := files.of(name).Fresh()
		splicer.Splice(text)
		edits = append(edits, text.Edits(name)...)
	}
	for _, file := range slices.Sorted(maps.Keys(e.markers)) {
		for _, m := range e.markers[file] {
			add(file, m)
		}
	}
	for _, file := range slices.Sorted(maps.Keys(e.columns)) {
		for _, c := range e.columns[file] {
			add(c.Layout.File, c)
		}
	}
	return edits
}

// texts reads each file once. One that cannot be read is empty.
type texts struct {
	parallel.Memo[string, *edit.Text]
}

func (t *texts) of(name string) *edit.Text {
	return t.Get(name, func() *edit.Text {
		if info, err := os.Stat(name); err == nil && info.Mode().IsRegular() {
			if file, err := yamlfile.Read(name); err == nil {
				return edit.NewText(file)
			}
		}
		return edit.NewText(yamlfile.New(name, nil))
	})
}

func (t *texts) excerpt(at model.Position) string {
	const longest = 300
	if line := strings.TrimSpace(t.of(at.File).Line(at.Line - 1)); len(line) <= longest && at.Line > 0 {
		return line
	}
	return ""
}
