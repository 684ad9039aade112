package source

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"sigs.k8s.io/kustomize/api/krusty"
	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/kustomize/kyaml/filesys"
	"sigs.k8s.io/yaml"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/crd"
	"github.com/colvet/colvet/internal/sys/repo"
	"github.com/colvet/colvet/internal/sys/yamlfile"
)

// kustomizeLock guards the OpenAPI schema that kustomize keeps in a package variable.
var kustomizeLock sync.Mutex

// renderKustomization builds a kustomization, and adds its patches and the CRD files that it covers to consumed.
func renderKustomization(e entry, consumed map[string]bool) (Found, error) {
	dir := filepath.Dir(e.path)
	disk := &offlineDisk{FileSystem: filesys.MakeFsOnDisk(), dir: dir, patches: map[string]bool{}}
	output, err := disk.build()
	maps.Copy(consumed, disk.patches)
	if err != nil {
		err = model.Inputf("%s: cannot render the kustomization: %w", e.path, err)
		if e.named {
			return Found{}, err
		}
		return skipped(e.path, err), nil
	}
	if len(output) == 0 {
		return Found{}, nil
	}
	origins := disk.read
	for _, o := range origins {
		if disk.patches[realPath(o.Name)] {
			clear(o.crds)
		}
	}
	definitions, err := decodeRendered("kustomize", output, origins, e.path)
	for _, o := range origins {
		covered := len(o.crds) > 0
		for name := range o.crds {
			covered = covered && slices.ContainsFunc(definitions, func(d *crd.Definition) bool { return d.Name == name })
		}
		if covered {
			consumed[realPath(o.Name)] = true
		}
	}
	return Found{Definitions: definitions}, err
}

// offlineDisk is the file system that kustomize sees. It holds files to our limits and encodings, keeps
// them for tracing, and stops a build before it would reach for the network.
type offlineDisk struct {
	filesys.FileSystem
	dir     string
	read    []origin
	patches map[string]bool
	// refusal is kept because kustomize turns a failed read into "not found".
	refusal error
}

// build returns the CRDs that the kustomization renders, as a stream of JSON objects.
func (d *offlineDisk) build() (output []byte, err error) {
	kustomizeLock.Lock()
	defer kustomizeLock.Unlock()
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("kustomize crashed on it: %v", cause)
		}
	}()
	opts := krusty.MakeDefaultOptions()
	opts.LoadRestrictions = types.LoadRestrictionsNone
	resources, err := krusty.MakeKustomizer(opts).Run(d, realPath(d.dir))
	if d.refusal != nil {
		return nil, d.refusal
	} else if err != nil {
		return nil, err
	}
	for _, resource := range resources.Resources() {
		if resource.GetKind() == crd.Kind {
			encoded, err := resource.MarshalJSON()
			if err != nil {
				return nil, err
			}
			output = append(append(output, encoded...), '\n')
		}
	}
	return output, nil
}

func (d *offlineDisk) ReadFile(path string) ([]byte, error) {
	if !d.Exists(path) || d.IsDir(path) {
		return d.FileSystem.ReadFile(path)
	}
	text, err := d.readChecked(path)
	if err != nil && d.refusal == nil {
		d.refusal = err
	}
	return text, err
}

func (d *offlineDisk) readChecked(path string) ([]byte, error) {
	file, err := yamlfile.Read(path)
	if err != nil {
		return nil, err
	}
	file.Name = filepath.Join(d.dir, repo.Relative(realPath(d.dir), path))
	isSelf := isKustomization(filepath.Base(path))
	// Other files may be a ConfigMap's data, which need not be YAML.
	if isSelf || yamlfile.HasExtension(path) && bytes.Contains(file.Text, []byte("apiVersion")) {
		docs, err := file.Objects()
		if err != nil {
			return nil, err
		}
		d.read = append(d.read, newOrigin(file, docs))
	} else {
		d.read = append(d.read, newOrigin(file, nil))
	}
	if isSelf {
		return d.offline(file, filepath.Dir(path))
	}
	return file.Text, nil
}

// offline refuses a kustomization that names a URL, and rewrites deprecated fields, of which kustomize
// would warn on standard error.
func (d *offlineDisk) offline(file *yamlfile.File, dir string) ([]byte, error) {
	var k types.Kustomization
	if err := k.Unmarshal(file.Text); err != nil {
		return nil, fmt.Errorf("%s: %w", file.Name, err)
	}
	k.FixKustomization()
	// Variables only fill in names and namespaces of other objects.
	k.Vars, k.CommonLabels = nil, nil //nolint:staticcheck // users' files still have them
	var patches []types.Patch
	for _, patch := range k.PatchesStrategicMerge { //nolint:staticcheck // users' files still have it
		if strings.ContainsAny(string(patch), "\n{") {
			patches = append(patches, types.Patch{Patch: string(patch)})
		} else {
			patches = append(patches, types.Patch{Path: string(patch)})
		}
	}
	k.Patches, k.PatchesStrategicMerge, k.PatchesJson6902 = slices.Concat(patches, k.Patches, k.PatchesJson6902), nil, nil //nolint:staticcheck // as above
	needed := slices.Concat(k.Resources, k.Components, k.Crds, k.Configurations, k.Generators, k.Transformers, k.Validators, []string{k.OpenAPI["path"]})
	for _, patch := range k.Patches {
		if patch.Path != "" {
			needed = append(needed, patch.Path)
			d.patches[realPath(filepath.Join(dir, patch.Path))] = true
		}
	}
	for _, replacement := range k.Replacements {
		needed = append(needed, replacement.Path)
	}
	for _, generator := range k.ConfigMapGenerator {
		needed = slices.Concat(needed, generator.FileSources, generator.EnvSources)
	}
	for _, generator := range k.SecretGenerator {
		needed = slices.Concat(needed, generator.FileSources, generator.EnvSources)
	}
	for i, path := range needed {
		// kustomize tries git on any resource or component that is not on disk.
		missing := i < len(k.Resources)+len(k.Components) && !filepath.IsAbs(path) && !d.Exists(filepath.Join(dir, path))
		if missing || strings.Contains(path, "://") && !strings.Contains(path, "\n") {
			return nil, fmt.Errorf("%s is not on disk, and colvet fetches nothing; if it is remote, use kustomize build | colvet check -", path)
		}
	}
	if len(k.HelmCharts) > 0 {
		return nil, errors.New("it inflates a Helm chart; use kustomize build --enable-helm | colvet check -")
	}
	return yaml.Marshal(k)
}
