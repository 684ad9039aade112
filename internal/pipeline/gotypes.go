package pipeline

import (
	"strings"

	"github.com/colvet/colvet/internal/input/gotypes"
	"github.com/colvet/colvet/internal/judge/rules"
)

func (r *run) goTypeFolders() []string {
	if len(r.GoTypes) > 0 || !r.owned() {
		return r.GoTypes
	}
	var files []string
	for _, d := range r.found.Definitions {
		files = append(files, d.Pos.File)
	}
	return gotypes.Discover(files)
}

func (r *run) attachGoTypes(dirs []string, subjects []*rules.Subject) error {
	index, err := gotypes.Load(dirs)
	if err != nil {
		return err
	}
	r.note(index.Notes...)
	matched := false
	for _, s := range subjects {
		// A later copy that differs is not what the markers generate, and copy-drift says so.
		if s.Version == nil || s.Original != nil {
			continue
		}
		// Some projects write both their types and their CRDs by hand. A type that was only found is then no source.
		goType, d := index.Lookup(s.Version.Kind()), s.Version.Definition
		if goType != nil && (len(r.GoTypes) > 0 || d.Generated || goType.Marked || len(goType.Lost) > 0) {
			s.Go, d.Generated, matched = goType, true, true
		}
	}
	if len(r.GoTypes) > 0 && !matched {
		r.note("no Go type in " + strings.Join(r.GoTypes, ", ") + " matches a resource of this run")
	}
	return nil
}
