// Package input is the first stage of a run: it reads the user's files into a Project.
package input

import (
	"context"
	"slices"

	"github.com/colvet/colvet/internal/input/gotypes"
	"github.com/colvet/colvet/internal/input/source"
	"github.com/colvet/colvet/internal/model"
)

// Options says what to read.
type Options struct {
	source.Options
	Fixtures []string
	// GoTypes are the folders of API packages. With none, they are looked for if FindGo is set.
	GoTypes []string
	FindGo  bool
}

// Project is all that was read. Nothing changes it once Load has returned.
type Project struct {
	*source.Inventory
	Fixtures source.Fixtures
	Go       *gotypes.Index
	// GoTypes are the API folders that were read, given or found.
	GoTypes []string
	// Problems are the faults in files other than CRDs. The project is whole but for those files.
	Problems []error
}

// Load reads the project.
func Load(ctx context.Context, opts Options) (*Project, error) {
	inventory, err := source.Load(ctx, opts.Options)
	if err != nil {
		return nil, err
	}
	p := &Project{Inventory: inventory, GoTypes: opts.GoTypes}
	if p.Fixtures, err = source.LoadFixtures(ctx, opts.Fixtures); err != nil {
		p.Problems = append(p.Problems, err)
	}
	if len(p.GoTypes) == 0 && opts.FindGo {
		var files []string
		for _, d := range inventory.Definitions {
			files = append(files, d.Pos.File)
		}
		p.GoTypes = gotypes.Discover(files)
	}
	if p.Go, err = gotypes.Load(p.GoTypes); err != nil {
		return nil, err
	}
	return p, nil
}

// Skipped returns what was not read, as far as it may concern the selection.
func (p *Project) Skipped(selection Selection) []model.Skip {
	return slices.Concat(p.Skips(selection.Has), p.Fixtures.Skipped)
}

// AllNotes returns the notes of every part.
func (p *Project) AllNotes() []string { return slices.Concat(p.Notes, p.Fixtures.Notes, p.Go.Notes) }
