package source

import (
	"context"
	"errors"
	"slices"

	"github.com/colvet/colvet/internal/input/manifest"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/crd"
	"github.com/colvet/colvet/internal/schema/decode"
	"github.com/colvet/colvet/internal/sys/listing"
	"github.com/colvet/colvet/internal/sys/repo"
)

// collection is what reading the inputs gave, before copies and patches are told apart.
type collection struct {
	definitions []*crd.Definition
	patches     []patch
	entries     []Entry
	// What kustomizations took in is not judged on its own: patch files by their real paths, and documents by their places.
	patchFiles map[string]bool
	rendered   map[model.Position]bool
	// ignored holds the files that their charts leave out.
	ignored  map[string]bool
	failures []failure
}

// patch is a part of a CRD. It is applied if a kustomization names it.
type patch struct {
	manifest.Document
	isApplied bool
}

func (c *collection) addRendering(ctx context.Context, reader *manifest.Reader, f manifest.Input, r manifest.Rendering) {
	for _, file := range r.Patches {
		c.patchFiles[file] = true
	}
	for _, pos := range r.Used {
		c.rendered[pos] = true
	}
	for _, file := range r.Plain {
		c.addFile(manifest.Input{File: listing.File{Path: file.Name}}, reader.Parse(ctx, file))
	}
	for _, doc := range slices.Concat(r.Documents, r.Missing) {
		c.add(doc, false)
	}
	for file, reason := range r.Ignored {
		c.ignored[file] = true
		c.entries = append(c.entries, leftOut(file, reason))
	}
	// Where its missing CRDs already tell of the error, one that was only met needs no entry of its own.
	needsEntry := f.Named || len(r.Missing) == 0
	if r.Err != nil && needsEntry {
		c.failures = append(c.failures, failure{f, r})
	}
}

// failure is an input that did not render.
type failure struct {
	manifest.Input
	rendering manifest.Rendering
}

// addFailures refuses an input that was named, unless CRDs in its folder could be read without rendering it.
func (c *collection) addFailures() {
	for _, f := range c.failures {
		path := f.rendering.Path
		isInside := func(d *crd.Definition) bool { return repo.Holds(f.Dir().Path, d.Pos.File) }
		hasStandIn := !f.rendering.IsErrFinal && slices.ContainsFunc(c.definitions, isInside)
		isRefused := f.Named && !hasStandIn
		c.entries = append(c.entries, unreadable(path, isRefused, model.Inputf("%s: %w", path, f.rendering.Err)))
	}
}

func (c *collection) addFile(f manifest.Input, m *manifest.Manifest) {
	if !f.Named && c.ignored[f.Path] {
		return
	}
	if !f.Named && hasInnerExtension(f.Path) {
		c.entries = append(c.entries, unreadable(f.Path, f.Named, errors.New("may hold a CRD, but is not named as YAML or JSON; name it as an input to check it")))
		return
	}
	if m.Err != nil {
		f.Named = f.Named || m.Certain
		c.entries = append(c.entries, unreadable(f.Path, f.Named, m.Err))
		return
	}
	for _, doc := range m.Documents {
		switch {
		case f.Named:
			c.add(doc, true)
		case c.patchFiles[f.Real]:
			c.patches = append(c.patches, patch{Document: doc, isApplied: true})
		case c.rendered[doc.Pos]:
			// A rendering stands for it.
		case doc.IsPatch:
			c.patches = append(c.patches, patch{Document: doc})
		case doc.Cause == model.Refused && !m.Certain && !doc.IsDerived:
			c.entries = append(c.entries, unread(doc.Pos, doc.Declares, model.Unreadable, doc.Err))
		default:
			c.add(doc, false)
		}
	}
}

func (c *collection) add(doc manifest.Document, isNamed bool) {
	if doc.Err == nil {
		c.definitions = append(c.definitions, doc.Definitions...)
		return
	}
	cause := doc.Cause
	if !isNamed && errors.Is(doc.Err, decode.ErrNotDerived) {
		cause = model.Unreadable
	}
	e := unread(doc.Pos, doc.Declares, cause, doc.Err)
	e.holdsCRD = !doc.IsLookalike
	c.entries = append(c.entries, e)
}

// leaveOut drops what a chart or a kustomization drew from an excluded file.
func (c *collection) leaveOut(excludes []listing.Exclude) {
	isExcluded := func(file string) bool { return listing.ExcludedBy(excludes, "", file, false) != nil }
	for i, e := range c.entries {
		if e.Line > 0 && isExcluded(e.File) {
			c.entries[i] = leftOut(e.File, listing.Excluded)
		}
	}
	var kept []*crd.Definition
	for _, d := range c.definitions {
		if isExcluded(d.Pos.File) {
			c.entries = append(c.entries, leftOut(d.Pos.File, listing.Excluded))
		} else {
			kept = append(kept, d)
		}
	}
	c.definitions = kept
}
