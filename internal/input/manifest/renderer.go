package manifest

import (
	"context"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/sys/listing"
	"github.com/colvet/colvet/internal/sys/yamlfile"
)

// Input is a manifest, or a file that a renderer claims.
type Input struct {
	listing.File
	// Named is set when the user named it. What goes wrong with it is then a refusal, not a skip.
	Named bool
}

// Renderer makes CRDs of what is more than a plain file, as Helm and kustomize do.
type Renderer interface {
	// Claims reports whether a file of that name is an input of the renderer's.
	Claims(name string) bool
	// Reserved returns the folders beside such a file that only the renderer can read.
	Reserved(f listing.File) []string
	// Render returns one rendering for each input. The error is for what must end the run.
	Render(ctx context.Context, reader *Reader, inputs []Input) ([]Rendering, error)
}

// Rendering is what one input of a renderer declares.
type Rendering struct {
	// Path is the file or the folder by which users know the input.
	Path      string
	Documents []Document
	// Plain are the files that can be read without the renderer, where it did not run or failed.
	Plain []*yamlfile.File
	// Missing are the CRDs in its files that it did not give.
	Missing []Document
	// Used are the plain documents that it stands for, and Patches the real paths of the files that it applies.
	Used    []model.Position
	Patches []string
	// Ignored gives the reason for each file that it leaves out.
	Ignored map[string]listing.Reason
	// Err is why it could not be rendered. With IsErrFinal the user's own settings may be the cause, so no other source will do.
	Err        error
	IsErrFinal bool
}
