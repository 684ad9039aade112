package judge

import (
	"slices"
	"strings"

	"github.com/colvet/colvet/internal/input"
	"github.com/colvet/colvet/internal/judge/rules"
	"github.com/colvet/colvet/internal/judge/suggest"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/crd"
	"github.com/colvet/colvet/internal/server"
)

// subjects joins each reading to what the source says of it.
func subjects(project *input.Project, observed *server.Observation, base []*rules.Subject) []*rules.Subject {
	before := map[string]*rules.Subject{}
	// Going backward lets the first copy of a CRD win.
	for _, s := range slices.Backward(base) {
		before[s.Table.Subject()] = s
	}
	var all []*rules.Subject
	customary := suggest.Customary(project.Definitions)
	seemsForeign := project.ForeignTest()
	for _, r := range observed.Readings {
		s := &rules.Subject{Reading: r, RoleWithoutStatus: project.RolesWithoutStatus[r.Table.Resource]}
		isPlainCRD := r.Version != nil && r.Version.Definition.Framework == ""
		// A later copy that differs is not what the markers generate, and copy-drift says so.
		if isPlainCRD && r.Original == nil {
			s.Go = project.Go.Lookup(r.Version.Kind())
			s.Marked = s.Go != nil && isMarked(project, r.Version.Definition)
		}
		if isPlainCRD {
			s.Controller = project.Controller.For(r.Version.Kind().GroupKind()).In(r.Version.Name)
			s.Customary = customary[r.Version.Definition.Group]
		}
		s.SeemsForeign = r.Version != nil && seemsForeign(r.Version.Definition)
		if old := before[r.Table.Subject()]; old != nil && old.Version != nil {
			s.Before = &old.Version.Root
			s.Controller = s.Controller.After(old.Controller)
		}
		all = append(all, s)
	}
	return all
}

// isMarked is false where a project writes the columns by hand, whatever other markers its types have.
func isMarked(project *input.Project, d *crd.Definition) bool {
	mayBeGenerated := d.Generated || !slices.ContainsFunc(d.Versions, func(v *crd.Version) bool { return len(v.Columns) > 0 })
	return !d.HasOnlySchemaGenerated && slices.ContainsFunc(d.Versions, func(v *crd.Version) bool {
		t := project.Go.Lookup(v.Kind())
		if t == nil {
			return false
		}
		hasColumnMarkers := len(t.Markers)+len(t.Lost) > 0
		wouldTakeThem := t.Marked && mayBeGenerated
		return hasColumnMarkers || wouldTakeThem
	})
}

// notesOnGoTypes says where the rules that need a Go type did not run.
func notesOnGoTypes(subjects []*rules.Subject, named []string) []model.Note {
	if len(named) > 0 && !slices.ContainsFunc(subjects, func(s *rules.Subject) bool { return s.Go != nil }) {
		return []model.Note{model.Advice("no Go type in " + strings.Join(named, ", ") + " matches a resource of this run; check the path")}
	}
	var lacking []string
	for _, s := range subjects {
		if s.Version == nil || s.Original != nil {
			continue
		}
		isGeneratedFromGo := s.Version.Definition.Generated && s.Version.Definition.Generator == ""
		if isGeneratedFromGo && s.Go == nil {
			lacking = append(lacking, s.Table.Subject())
		}
	}
	if len(lacking) == 0 {
		return nil
	}
	return []model.Note{model.Advice(model.Some(slices.Compact(slices.Sorted(slices.Values(lacking))), 3) +
		": generated, but no Go type was found, so neither markers nor a controller were read; " +
		"if the types are elsewhere, give --go-types")}
}
