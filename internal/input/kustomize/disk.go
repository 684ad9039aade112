package kustomize

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"sync"

	"sigs.k8s.io/kustomize/api/krusty"
	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/kustomize/kyaml/filesys"

	"github.com/colvet/colvet/internal/input/detect"
	"github.com/colvet/colvet/internal/input/manifest"
	"github.com/colvet/colvet/internal/sys/listing"
	"github.com/colvet/colvet/internal/sys/repo"
	"github.com/colvet/colvet/internal/sys/yamlfile"
)

// kustomizeLock guards the OpenAPI schema that kustomize keeps in a package variable.
var kustomizeLock sync.Mutex

// confinedDisk is all that kustomize sees of the world. It holds files to our limits and encodings, and keeps
// them for tracing.
//
// kustomize's loader cannot be replaced, and fetches whatever looks like an address. But it learns addresses only
// from these files, so they are masked here, in whichever field they stand. The loader then takes one for a
// path and asks this disk for it, which refuses.
type confinedDisk struct {
	filesys.FileSystem
	ctx     context.Context
	builder *Builder
	top     *kustomization
	// outlines is set when CRDs are served without their schemas.
	outlines bool

	patches map[string]bool
	origins []manifest.Origin
	// bodies names the files with CRDs that were read, and their content.
	bodies []string
	// entersSchema is set when another file may reach into a schema, so that an outline will not do.
	entersSchema bool
	// refusal is kept because kustomize turns a failed read into "not found".
	refusal error
}

func (b *Builder) newDisk(ctx context.Context, top *kustomization, outlines bool) *confinedDisk {
	return &confinedDisk{FileSystem: filesys.MakeFsOnDisk(), ctx: ctx, builder: b, top: top, outlines: outlines, patches: map[string]bool{}}
}

// build returns the CRDs that the kustomization renders, as a stream of JSON objects.
func (d *confinedDisk) build() (output []byte, err error) {
	kustomizeLock.Lock()
	defer kustomizeLock.Unlock()
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("kustomize crashed on it: %v", cause)
		}
	}()
	opts := krusty.MakeDefaultOptions()
	opts.LoadRestrictions = types.LoadRestrictionsNone
	resources, err := krusty.MakeKustomizer(opts).Run(d, filepath.Dir(d.top.Real))
	if d.refusal != nil {
		return nil, d.refusal
	}
	if err != nil {
		return nil, errors.New(unmask(err.Error()))
	}
	for _, resource := range resources.Resources() {
		if !detect.IsDefinitionType(resource.GetApiVersion(), resource.GetKind()) {
			continue
		}
		encoded, err := resource.MarshalJSON()
		if err != nil {
			return nil, err
		}
		output = append(append(output, unmask(string(encoded))...), "\n---\n"...)
	}
	return output, nil
}

// local returns the path as it is spelt on disk. If it was masked and is not there, it was an address.
func (d *confinedDisk) local(path string) string {
	plain := unmask(path)
	if plain != path && !repo.Exists(plain) && d.refusal == nil {
		address := path[strings.LastIndex(path[:strings.Index(path, maskPrefix)], string(filepath.Separator))+1:]
		d.refusal = fmt.Errorf("%s is remote, and colvet fetches nothing; use kustomize build | colvet check -", unmask(address))
	}
	return plain
}

func (d *confinedDisk) CleanedAbs(path string) (filesys.ConfirmedDir, string, error) {
	return d.FileSystem.CleanedAbs(d.local(path))
}

func (d *confinedDisk) ReadFile(path string) ([]byte, error) {
	path = d.local(path)
	if !d.Exists(path) || d.IsDir(path) {
		return d.FileSystem.ReadFile(path)
	}
	text, err := d.read(listing.File{
		Path: filepath.Join(filepath.Dir(d.top.Path), repo.Relative(filepath.Dir(d.top.Real), path)), Real: repo.RealPath(path),
	})
	if err = cmp.Or(context.Cause(d.ctx), err); err != nil {
		d.refusal = cmp.Or(d.refusal, err)
		return nil, err
	}
	return mask(text), nil
}

// wayIntoSchema matches a path that leads into a schema, and a merge patch for v1beta1's one schema. A merge patch for
// spec.versions does not count, since it replaces the list whole.
var wayIntoSchema = regexp.MustCompile(`openAPIV3Schema(\\?/|\.)|validation"?:\s*\{?\s*"?openAPIV3Schema`)

func (d *confinedDisk) read(f listing.File) ([]byte, error) {
	m := &manifest.Manifest{}
	if !IsKustomization(filepath.Base(f.Real)) && !d.patches[f.Real] {
		m = d.builder.reader.Read(d.ctx, f, false)
	}
	o := manifest.Origin{File: &yamlfile.File{Name: f.Path}, Documents: m.Documents}
	if o.IsPlainCRD() {
		d.bodies = append(d.bodies, fmt.Sprint(f.Real, m.Bodies))
	}
	if o.IsPlainCRD() && d.outlines {
		d.origins = append(d.origins, o)
		return m.Outline, nil
	}
	file, err := yamlfile.Read(f.Real)
	if err != nil {
		return nil, err
	}
	o.Text = file.Text
	d.origins = append(d.origins, o)
	if bytes.Contains(file.Text, []byte(manifest.SchemaKey)) && wayIntoSchema.Match(file.Text) {
		d.entersSchema = true
	}
	if !IsKustomization(filepath.Base(f.Real)) {
		return withoutEscapes(d.ctx, file), nil
	}
	k := d.builder.kustomizationAt(f)
	if k.err != nil {
		return nil, fmt.Errorf("%s: %w", f.Path, k.err)
	}
	for _, patch := range k.patchFiles() {
		d.patches[patch] = true
	}
	return k.modernized()
}

// withoutEscapes rewrites the configuration of a plugin, so that an address in it can be seen.
func withoutEscapes(ctx context.Context, file *yamlfile.File) []byte {
	if !bytes.Contains(file.Text, []byte("builtin")) || !bytes.Contains(file.Text, []byte(`\`)) {
		return file.Text
	}
	objects, err := file.AllObjects(ctx)
	if err != nil {
		// It is a ConfigMap's data then, or kustomize will say what is wrong with it.
		return file.Text
	}
	var text []byte
	for _, o := range objects {
		encoded, err := o.Part.JSON(o.Node, nil)
		if err != nil {
			return file.Text
		}
		text = append(append(text, encoded...), "\n---\n"...)
	}
	return text
}

const maskPrefix = "0colvet"

// The three things by which the loader knows an address: a scheme, a user, and the one host that needs neither.
var (
	addressSign = regexp.MustCompile(`://|[A-Za-z0-9-]@|(?i:github)\.(?i:com)`)
	masks       = strings.NewReplacer(
		":", maskPrefix+"Colon",
		"/", maskPrefix+"Slash",
		"@", maskPrefix+"At",
		".", maskPrefix+"Dot",
	)
	unmask = strings.NewReplacer(
		maskPrefix+"Colon", ":",
		maskPrefix+"Slash", "/",
		maskPrefix+"At", "@",
		maskPrefix+"Dot", ".",
	).Replace
)

func mask(text []byte) []byte {
	return addressSign.ReplaceAllFunc(text, func(sign []byte) []byte { return []byte(masks.Replace(string(sign))) })
}
