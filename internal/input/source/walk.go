package source

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/api/konfig"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/sys/yamlfile"
)

// entry is a file, a chart or a kustomization file.
type entry struct {
	path string
	// named is set when the user named it. What goes wrong with it is then an error, not a skip.
	named bool
	chart bool
}

// tree is what a walk over the inputs met.
type tree struct {
	files, charts, kustomizations []entry
	unreadable                    []model.Skip
	passedOver                    []string

	excludes []Exclude
	visited  map[string]bool
}

// thirdParty folders hold other people's CRDs, or broken ones on purpose.
var thirdParty = []string{"vendor", "testdata", "node_modules"}

func walk(ctx context.Context, paths []string, excludes []Exclude) (*tree, error) {
	t := &tree{excludes: excludes, visited: map[string]bool{}}
	for _, path := range paths {
		if path == Stdin {
			if !slices.Contains(t.files, entry{path: Stdin, named: true}) {
				t.files = append(t.files, entry{path: Stdin, named: true})
			}
			continue
		}
		info, err := os.Stat(path)
		if err != nil {
			return nil, model.FileError(path, err)
		}
		path = filepath.Clean(path)
		switch name := filepath.Base(path); {
		case excluded(excludes, "", path, info.IsDir()):
		case info.IsDir():
			delete(t.visited, realPath(path))
			if err := t.folder(ctx, path, path, ignoresAbove(path)); err != nil {
				return nil, err
			}
		case name == chartFile:
			t.charts = append(t.charts, entry{path: filepath.Dir(path), named: true, chart: true})
		case isArchive(name):
			t.charts = append(t.charts, entry{path: path, named: true, chart: true})
		case isKustomization(name):
			t.kustomizations = append(t.kustomizations, entry{path: path, named: true})
		default:
			t.files = append(t.files, entry{path: path, named: true})
		}
	}
	return t, nil
}

func (t *tree) folder(ctx context.Context, root, dir string, ignores gitIgnores) error {
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	here := realPath(dir)
	if t.visited[here] {
		return nil
	}
	t.visited[here] = true
	entries, err := os.ReadDir(dir)
	if err != nil && dir == root {
		return model.FileError(dir, err)
	} else if err != nil {
		t.unreadable = append(t.unreadable, skipped(dir, model.FileError(dir, err)).Skipped...)
	}
	ignores = ignores.with(dir)
	isChart := slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == chartFile })
	if isChart {
		t.charts = append(t.charts, entry{path: dir, named: dir == root, chart: true})
	}
	for _, e := range entries {
		name, path, mode := e.Name(), filepath.Join(dir, e.Name()), e.Type()
		if mode&fs.ModeSymlink != 0 {
			mode = t.follow(path, here)
		}
		switch wanted := mode.IsDir() || mode.IsRegular() && IsInputName(name); {
		case !wanted, name == ".git", excluded(t.excludes, root, path, mode.IsDir()):
		case isChart && mode.IsDir() && (name == "templates" || name == "charts"):
			// Only helm can read these.
		case mode.IsDir() && slices.Contains(thirdParty, name), ignores.match(path, mode.IsDir()):
			t.passedOver = append(t.passedOver, path)
		case mode.IsDir():
			if err := t.folder(ctx, root, path, ignores); err != nil {
				return err
			}
		case isKustomization(name):
			t.kustomizations = append(t.kustomizations, entry{path: path, named: dir == root})
		case isArchive(name):
			t.charts = append(t.charts, entry{path: path, chart: true})
		default:
			t.files = append(t.files, entry{path: path})
		}
	}
	return nil
}

// follow returns the mode of a symlink's target, or ModeSymlink if the link leads nowhere or back up.
func (t *tree) follow(link, realDir string) fs.FileMode {
	info, err := os.Stat(link)
	if err != nil {
		if yamlfile.HasExtension(link) {
			t.unreadable = append(t.unreadable, model.InputSkip(link, model.Unreadable, errors.New("a symlink that leads nowhere")))
		}
		return fs.ModeSymlink
	}
	if rel, err := filepath.Rel(realPath(link), realDir); err == nil && filepath.IsLocal(rel) {
		return fs.ModeSymlink
	}
	return info.Mode()
}

func (t *tree) notes() []string {
	if len(t.passedOver) == 0 {
		return nil
	}
	return []string{"passed over as vendored, test data or git-ignored: " + model.Some(t.passedOver, 8)}
}

// IsInputName reports whether a walk looks into a file of that name.
func IsInputName(name string) bool {
	return yamlfile.HasExtension(name) || isArchive(name) || isKustomization(name) || isDisguised(name)
}

// NeedsRendering reports whether a file of that name makes its folder a chart or a kustomization.
func NeedsRendering(name string) bool { return name == chartFile || isKustomization(name) }

// isDisguised matches names such as crd.yaml.tmpl and crd.yaml.orig.
func isDisguised(name string) bool {
	return !yamlfile.HasExtension(name) && yamlfile.HasExtension(strings.TrimSuffix(name, filepath.Ext(name)))
}

func isArchive(name string) bool {
	return strings.HasSuffix(name, ".tgz") || strings.HasSuffix(name, ".tar.gz")
}

func isKustomization(name string) bool {
	return slices.Contains(konfig.RecognizedKustomizationFileNames(), name)
}

func absolute(path string) string {
	if abs, err := filepath.Abs(path); err == nil {
		return abs
	}
	return path
}

func realPath(path string) string {
	if resolved, err := filepath.EvalSymlinks(absolute(path)); err == nil {
		return resolved
	}
	return absolute(path)
}
