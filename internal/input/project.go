// Package input is the first stage of a run: it reads the user's files into a Project.
package input

import (
	"context"

	"github.com/colvet/colvet/internal/input/gotypes"
	"github.com/colvet/colvet/internal/input/source"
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
	*source.Found
	Fixtures []source.Fixture
	Go       *gotypes.Index
	// GoTypes are the API folders that were read, given or found.
	GoTypes []string
	// Problems are the faults in files other than CRDs. The project is whole but for those files.
	Problems []error
}

// Load reads the project.
func Load(ctx context.Context, opts Options) (*Project, error) {
	found, err := source.Load(ctx, opts.Options)
	if err != nil {
		return nil, err
	}
	p := &Project{Found: found, GoTypes: opts.GoTypes}
	fixtures, notes, err := source.LoadFixtures(ctx, opts.Fixtures)
	if err != nil {
		p.Problems = append(p.Problems, err)
	}
	p.Fixtures, p.Notes = fixtures, append(p.Notes, notes...)
	if len(p.GoTypes) == 0 && opts.FindGo {
		var files []string
		for _, d := range found.Definitions {
			files = append(files, d.Pos.File)
		}
		p.GoTypes = gotypes.Discover(files)
	}
	if p.Go, err = gotypes.Load(p.GoTypes); err != nil {
		return nil, err
	}
	p.Notes = append(p.Notes, p.Go.Notes...)
	return p, nil
}
