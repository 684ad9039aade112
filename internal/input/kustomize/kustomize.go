// Package kustomize builds kustomizations in process and offline. Renderer.Render takes kustomization files and returns the
// CRDs that each gives, traced to the files and patches that they are written in. A Builder also tells, without building,
// which files a kustomization lists and patches.
package kustomize

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/api/types"

	"github.com/colvet/colvet/internal/input/detect"
	"github.com/colvet/colvet/internal/input/manifest"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/crd"
	"github.com/colvet/colvet/internal/schema/decode"
	"github.com/colvet/colvet/internal/sys/listing"
	"github.com/colvet/colvet/internal/sys/parallel"
	"github.com/colvet/colvet/internal/sys/repo"
	"github.com/colvet/colvet/internal/sys/yamlfile"
)

// Renderer builds kustomizations.
type Renderer struct{}

// Claims holds for a kustomization file.
func (Renderer) Claims(name string) bool { return IsKustomization(name) }

// Reserved returns nothing, since a kustomization's files are plain.
func (Renderer) Reserved(listing.File) []string { return nil }

// Render builds those of the kustomizations that were named or may give a CRD.
func (Renderer) Render(ctx context.Context, reader *manifest.Reader, inputs []manifest.Input) ([]manifest.Rendering, error) {
	b := NewBuilder(reader)
	var all []manifest.Rendering
	for _, f := range inputs {
		var built manifest.Rendering
		if ctx.Err() == nil && b.isWorthBuilding(ctx, f) {
			built = b.build(ctx, f.File)
		}
		if built.Err != nil {
			built.Err = fmt.Errorf("cannot render the kustomization: %w", built.Err)
		}
		// An overlay stands only for the files in its own folder. A base elsewhere can be installed as it is.
		built.Used = slices.DeleteFunc(slices.Clone(built.Used), func(at model.Position) bool { return !repo.Holds(f.Dir().Path, at.File) })
		built.Path = f.Path
		built.Patches = b.Patches(f.File)
		all = append(all, built)
	}
	return all, nil
}

// Builder builds the kustomizations of one run. It is not safe for concurrent use.
type Builder struct {
	reader         *manifest.Reader
	kustomizations parallel.Memo[string, *kustomization]
	renderings     parallel.Memo[string, manifest.Rendering]
	reaches        map[string]bool
}

// NewBuilder returns a builder that reads manifests through the reader, which must keep their outlines.
func NewBuilder(reader *manifest.Reader) *Builder {
	return &Builder{reader: reader, reaches: map[string]bool{}}
}

// Resources returns the real paths that a kustomization lists as its resources.
func (b *Builder) Resources(f listing.File) []string {
	var paths []string
	k := b.kustomizationAt(f)
	for _, name := range k.Resources {
		paths = append(paths, k.beside(name).Real)
	}
	return paths
}

// Patches returns the real paths of the files that a kustomization applies as patches.
func (b *Builder) Patches(f listing.File) []string { return b.kustomizationAt(f).patchFiles() }

var tablePart = regexp.MustCompile(crd.ColumnsKey + "|" + manifest.SchemaKey + "|/spec/versions")

// PatchesTables reports whether a kustomization, or a component of it, has a patch that names columns or a schema.
func (b *Builder) PatchesTables(f listing.File) bool {
	k := b.kustomizationAt(f)
	files := append(k.patchFiles(), f.Real)
	for _, component := range k.Components {
		if inner := b.kustomizationIn(k, component); inner != nil {
			files = append(append(files, inner.Real), inner.patchFiles()...)
		}
	}
	return slices.ContainsFunc(files, func(name string) bool {
		file, err := yamlfile.Read(name)
		return err == nil && tablePart.Match(file.Text)
	})
}

// isWorthBuilding holds for one that was named. Any other must reach a CRD, and not be a component, which means something
// only inside an overlay.
func (b *Builder) isWorthBuilding(ctx context.Context, f manifest.Input) bool {
	if f.Named {
		return true
	}
	k := b.kustomizationAt(f.File)
	return k.Kind != types.ComponentKind && b.reachesCRD(ctx, k, b.reaches)
}

// build first builds with outlines in place of the CRDs, since kustomize is slow on their schemas. Only if
// something reaches into a schema is it built again in full.
func (b *Builder) build(ctx context.Context, f listing.File) manifest.Rendering {
	k := b.kustomizationAt(f)
	disk := b.newDisk(ctx, k, true)
	output, err := disk.build()
	switch {
	case disk.refusal != nil:
		return manifest.Rendering{Err: err}
	case disk.entersSchema:
		// An error may only mean that a patch did not find its way in an outline.
		return b.buildInFull(ctx, k)
	case err != nil:
		return manifest.Rendering{Err: err}
	}
	objects, err := yamlfile.New(k.Path, output).AllObjects(ctx)
	if err != nil {
		return b.buildInFull(ctx, k)
	}
	if result, ok := untouched(objects, disk.origins); ok {
		return result
	}
	// Overlays that come to the same are read once.
	key := slices.Clone(disk.bodies)
	for _, o := range objects {
		key = append(key, fmt.Sprint(decode.Fingerprint(o.Part, o.Node), decode.UsesWebhook(o.Node)))
	}
	return b.renderings.Get(strings.Join(key, "\n"), func() manifest.Rendering {
		if whole, ok := b.reader.WithSchemas(ctx, output); ok {
			return b.reader.Trace(ctx, "kustomize", whole, disk.origins, k.Path)
		}
		return b.buildInFull(ctx, k)
	})
}

func (b *Builder) buildInFull(ctx context.Context, k *kustomization) manifest.Rendering {
	disk := b.newDisk(ctx, k, false)
	output, err := disk.build()
	if err != nil {
		return manifest.Rendering{Err: err}
	}
	return b.reader.Trace(ctx, "kustomize", output, disk.origins, k.Path)
}

// untouched returns the plain documents, or false if the build changed something that bears on a table.
func untouched(objects []yamlfile.Object, origins []manifest.Origin) (manifest.Rendering, bool) {
	var result manifest.Rendering
	plain := manifest.PlainDocuments(origins)
	for _, o := range objects {
		doc := plain[detect.Named(o.Node).String()]
		if doc.Fingerprint != decode.Fingerprint(o.Part, o.Node) {
			return manifest.Rendering{}, false
		}
		d := doc.Definitions[0].Clone()
		d.Webhook = decode.UsesWebhook(o.Node)
		doc.Definitions = []*crd.Definition{d}
		result.Documents = append(result.Documents, doc)
		result.Used = append(result.Used, doc.Pos)
	}
	return result, true
}
