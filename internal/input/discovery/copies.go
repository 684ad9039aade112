package discovery

import (
	"context"
	"slices"

	"github.com/colvet/colvet/internal/input/build"
	"github.com/colvet/colvet/internal/input/manifest"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/crd"
	"github.com/colvet/colvet/internal/sys/repo"
	"github.com/colvet/colvet/internal/sys/yamlfile"
)

// Copy is a CRD in a file that the run did not read.
type Copy struct {
	Resource string
	Pos      model.Position
	// Definition is nil if the file cannot be read without rendering it.
	Definition *crd.Definition
	// IsShipped is false for a copy among tests, examples or docs.
	IsShipped bool
}

// Copies returns the other copies of the resources, less those of past releases, which are meant to differ.
func (s *Survey) Copies(ctx context.Context, resources []string, read []*crd.Definition) []Copy {
	isRead := map[[2]string]bool{}
	for _, d := range read {
		for _, other := range append([]*crd.Definition{d}, d.Copies...) {
			isRead[[2]string{repo.RealPath(other.Pos.File), d.Name}] = true
		}
	}
	var copies []Copy
	reader, parsed := &manifest.Reader{}, map[string][]manifest.Document{}
	for _, c := range s.candidates {
		name := c.Resource.String()
		if !c.Whole || !slices.Contains(resources, name) || isRead[[2]string{c.file.Real, name}] ||
			repo.IsPastRelease(repo.Relative(s.root, c.file.Path)) {
			continue
		}
		if _, done := parsed[c.file.Real]; !done {
			if file, err := yamlfile.Read(c.file.Path); err == nil {
				parsed[c.file.Real] = reader.ParseLiteral(ctx, file)
			}
		}
		isOutput := len(build.Writing(s.evidence.Generations, c.file.Path)) > 0
		found := Copy{
			Resource:  name,
			Pos:       model.Position{File: c.file.Path, Line: c.Line},
			IsShipped: isOutput || c.role == repo.Product && !s.isPatchFolder(c),
		}
		before := len(copies)
		for _, doc := range parsed[c.file.Real] {
			if doc.Declares.String() == name && len(doc.Definitions) > 0 {
				found.Definition = doc.Definitions[0]
				copies = append(copies, found)
			}
		}
		if len(copies) == before {
			copies = append(copies, found)
		}
	}
	return copies
}
