package source

import (
	"context"
	"errors"
	"slices"

	"github.com/colvet/colvet/internal/input/helm"
	"github.com/colvet/colvet/internal/input/kustomize"
	"github.com/colvet/colvet/internal/input/manifest"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/crd"
	"github.com/colvet/colvet/internal/schema/decode"
	"github.com/colvet/colvet/internal/sys/listing"
)

// collection is what reading the inputs gave, before copies and patches are told apart.
type collection struct {
	definitions []*crd.Definition
	patches     []patch
	entries     []Entry
	// What kustomizations took in is not judged on its own: patch files by their real paths, and documents by their places.
	patchFiles map[string]bool
	rendered   map[model.Position]bool
	// notInChart holds the files that their charts ignore.
	notInChart map[string]bool
}

// patch is a part of a CRD. It is applied if a kustomization names it.
type patch struct {
	manifest.Document
	isApplied bool
}

func (c *collection) addKustomizations(ctx context.Context, builder *kustomize.Builder, all []Input) {
	for _, f := range all {
		for _, file := range builder.Patches(f.File) {
			c.patchFiles[file] = true
		}
		if ctx.Err() != nil || !f.Named && !builder.MayGiveCRD(ctx, f.File) {
			continue
		}
		built := builder.Build(ctx, f.File)
		if built.Err != nil {
			c.entries = append(c.entries, f.unreadable(model.Inputf("%s: cannot render the kustomization: %w", f.Path, built.Err)))
		}
		for _, doc := range built.Documents {
			c.add(doc, false)
		}
		for _, pos := range built.Used {
			c.rendered[pos] = true
		}
	}
}

func (c *collection) addChart(ctx context.Context, reader *manifest.Reader, f Input, chart helm.Result) {
	for _, file := range chart.Plain {
		c.addFile(Input{File: listing.File{Path: file.Name}}, reader.Parse(ctx, file))
	}
	for _, doc := range chart.Rendered {
		c.add(doc, false)
	}
	for _, file := range chart.Ignored {
		c.notInChart[file] = true
		c.entries = append(c.entries, leftOut(file, "ignored by Helm"))
	}
	if chart.Err != nil && (f.Named || len(chart.Missing) == 0) {
		c.entries = append(c.entries, f.unreadable(model.Inputf("%s: cannot render the chart: %w", f.Path, chart.Err)))
		return
	}
	for _, doc := range chart.Missing {
		c.add(doc, false)
	}
}

func (c *collection) addFile(f Input, m *manifest.Manifest) {
	if !f.Named && c.notInChart[f.Path] {
		return
	}
	if !f.Named && hasInnerExtension(f.Path) {
		c.entries = append(c.entries, f.unreadable(errors.New("may hold a CRD, but is not named as YAML or JSON; name it as an input to check it")))
		return
	}
	if m.Err != nil {
		f.Named = f.Named || m.Certain
		c.entries = append(c.entries, f.unreadable(m.Err))
		return
	}
	for _, doc := range m.Documents {
		switch {
		case f.Named:
			c.add(doc, true)
		case c.patchFiles[f.Real]:
			c.patches = append(c.patches, patch{doc, true})
		case c.rendered[doc.Pos]:
		case doc.IsPatch:
			c.patches = append(c.patches, patch{doc, false})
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
	e.holdsCRD = !doc.IsEmbedded
	c.entries = append(c.entries, e)
}

// keepOnly drops what a bundle or a chart holds beside the resources that it was chosen for.
func (c *collection) keepOnly(wants func(file string, r model.Resource) bool) {
	c.definitions = slices.DeleteFunc(c.definitions, func(d *crd.Definition) bool { return !wants(d.Pos.File, d.Resource()) })
	c.patches = slices.DeleteFunc(c.patches, func(p patch) bool { return !wants(p.Pos.File, p.Declares) })
	c.entries = slices.DeleteFunc(c.entries, func(e Entry) bool { return !wants(e.File, e.Declares) })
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
