package fix

import (
	"fmt"
	"maps"
	"slices"

	"github.com/colvet/colvet/internal/edit"
	"github.com/colvet/colvet/internal/golang/gotypes"
	"github.com/colvet/colvet/internal/judge/rules"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/crd"
	"github.com/colvet/colvet/internal/sys/repo"
)

// Edits collects changes to columns and markers by file.
type Edits struct {
	columns map[string][]edit.ColumnEdit
	markers map[string][]edit.MarkerEdit
	// layouts holds the lists of columns that are edited, which several versions may share.
	layouts map[string]bool
	// whyNotOurs tells the files that are not the project's to edit.
	whyNotOurs func(file string) string
	// Left says what stands in the way of a fix, and which copies it leaves stale.
	Left []string
	// Notes say what the user has to do after the edits.
	Notes []string
}

func (p *Planner) newEdits() Edits {
	return Edits{
		columns:    map[string][]edit.ColumnEdit{},
		markers:    map[string][]edit.MarkerEdit{},
		layouts:    map[string]bool{},
		whyNotOurs: p.whyNotOurs,
	}
}

func (e *Edits) leave(reason string) {
	if !slices.Contains(e.Left, reason) {
		e.Left = append(e.Left, reason)
	}
}

// whyNotEditable returns an error unless a subject's columns can be changed at their true source.
func (p *Planner) whyNotEditable(s *rules.Subject, editGenerated bool) error {
	d := s.Version.Definition
	// A plain file holds the CRD, with other columns than those that are served.
	isPatched := !d.FromMarkers && d.Renderer == "" && s.Version.Layout == nil
	switch {
	case s.FromGo() && s.Go.IsGenerated && !editGenerated:
		return s.Go.Pos.Errorf("the file is generated, and the next generation would undo an edit; change the columns in its source")
	case s.FromGo() && s.Go.Rival != nil:
		return s.Go.Pos.Errorf("two packages fit %s, this one and %s; name the one that generates it with --go-types", d.Name, s.Go.Rival.Dir)
	case s.FromGo() && p.whyNotOurs(s.Go.Pos.File) != "":
		return s.Go.Pos.Errorf("%s", p.whyNotOurs(s.Go.Pos.File))
	case s.FromGo() && isPatched:
		return d.Pos.Errorf("a patch changes the columns of %s, and may undo an edit of the markers; change them in the patch", d.Name)
	case s.FromGo():
		return nil
	case s.Generated() && !editGenerated:
		return d.Pos.Errorf("the file is generated, and the next generation would undo an edit; " +
			"change the columns in its source, or use suggest --write --force")
	}
	if why := whyNotWritable(s.Version, p.whyNotOurs); why != "" {
		return d.Pos.Errorf("%s; change the columns of %s in their source", why, d.Name)
	}
	return nil
}

func whyNotWritable(v *crd.Version, whyNotOurs func(string) string) string {
	if v.Layout == nil || v.Layout.IsShared() || !repo.Exists(v.Layout.File) {
		return "the columns are not written out in a plain file, so they cannot be edited"
	}
	return whyNotOurs(v.Layout.File)
}

func (e *Edits) addGroup(before, after group) {
	for i := range before {
		if after[i].Change != nil {
			e.add(before[i], after[i])
		}
		isLeftBehind := i > 0 && before.hasSameColumns(before[i]) && !after.hasSameColumns(after[i])
		if isLeftBehind {
			d := before[i].Version.Definition
			e.leaveStale(d.Pos, d.Name, "the change does not work with its schema")
		}
	}
}

// markerEdits returns the edit of the type's own markers, and one for each other file that loses a misplaced marker.
func markerEdits(old, now *gotypes.Type) []edit.MarkerEdit {
	own := edit.MarkerEdit{File: old.File, FirstLine: old.MarkerLine}
	for _, m := range old.Markers {
		own.Old = append(own.Old, m.Pos.Line)
	}
	for _, m := range now.Markers {
		own.New = append(own.New, edit.MarkerLine{
			Line: m.Pos.Line, Text: func(line string) string { return gotypes.RewriteMarker(line, m.Spec) },
		})
	}
	own.Check = func(text []byte) bool { return gotypes.Generates(text, old.Shape.Name, now.Markers) }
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
		others = append(others, edit.MarkerEdit{File: old.Package.Files[i], Old: []int{lost.Pos.Line}})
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

// add records how a subject was changed, in its markers and in each of its equal copies.
func (e *Edits) add(before, after *rules.Subject) {
	isGeneratedCopy := before.Original != nil && before.Version.Definition.Generated
	fromMarkers := before.FromGo() || isGeneratedCopy
	e.addColumns(before.Version, after.Change, fromMarkers)
	for _, d := range before.Version.Definition.Copies {
		e.addColumns(d.Version(before.Version.Name), after.Change, fromMarkers)
	}
	if before.Go != nil && markersDiffer(before.Go, after.Go) {
		for _, m := range markerEdits(before.Go, after.Go) {
			e.markers[m.File.Name] = append(e.markers[m.File.Name], m)
		}
	}
}

func markersDiffer(old, now *gotypes.Type) bool {
	return !slices.Equal(old.Markers, now.Markers) || len(old.Lost) != len(now.Lost)
}

func (e *Edits) addColumns(v *crd.Version, change crd.Change, fromMarkers bool) {
	if v.Definition.FromMarkers || slices.Equal(v.Specs(), change.Specs()) {
		return
	}
	if why := whyNotWritable(v, e.whyNotOurs); why != "" {
		e.leaveStale(v.Definition.Pos, v.Definition.Name, why)
		return
	}
	file := repo.RealPath(v.Layout.File)
	if id := fmt.Sprint(file, v.Layout.LineOffset, v.Layout.Object, v.Layout.Keys); !e.layouts[id] {
		e.layouts[id] = true
		if v.Definition.Framework == "APIResourceSchema" {
			e.note(v.Definition.Pos.Where() + ": kcp refuses a change to an APIResourceSchema, so give it a new name, and use that in its APIExport")
		}
		e.columns[file] = append(e.columns[file], edit.ColumnEdit{Layout: v.Layout, Old: v.Specs(), New: change, FromMarkers: fromMarkers})
	}
}

func (e *Edits) leaveStale(at model.Position, resource, why string) {
	e.leave(fmt.Sprintf("%s: this copy of %s is left stale: %s", at.Where(), resource, why))
}

func (e *Edits) note(text string) {
	if !slices.Contains(e.Notes, text) {
		e.Notes = append(e.Notes, text)
	}
}
