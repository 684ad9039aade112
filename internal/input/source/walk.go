package source

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/sys/repo"
	"github.com/colvet/colvet/internal/sys/yamlfile"
)

// found is a file, a chart or a kustomization file.
type found struct {
	// real is the absolute path with its symlinks followed.
	path, real string
	// named is set when the user named it. What goes wrong with it is then a refusal, not a skip.
	named bool
}

// tree is what a walk over the inputs met.
type tree struct {
	files, charts, kustomizations []found
	// entries account for what is not to be read.
	entries    []Entry
	passedOver []string
	// chosen is set by discovery: the resources to take from each file or chart. Where it has no list, all are taken.
	chosen map[string][]string
}

// The reasons for leaving a path out.
const (
	byTheUser    = "excluded"
	asThirdParty = "vendored or test data"
	byGit        = "ignored by git"
)

// thirdParty folders hold other people's CRDs, or broken ones on purpose.
var thirdParty = []string{"vendor", "testdata", "node_modules"}

type walker struct {
	tree
	excludes []Exclude
	visited  map[string]bool
	// indexes maps a file's real path to its place in files.
	indexes map[string]int
	// surveying is set to enter charts too, and to note the files that are no inputs in others.
	surveying bool
	others    []string
	// links are followed last, so that what has a real path in the input is known by it.
	links []func() error
}

func newWalker(excludes []Exclude) *walker {
	return &walker{excludes: excludes, visited: map[string]bool{}, indexes: map[string]int{}}
}

func walk(ctx context.Context, paths []string, excludes []Exclude) (*tree, error) {
	w := newWalker(excludes)
	return &w.tree, w.walk(ctx, paths)
}

func (w *walker) walk(ctx context.Context, paths []string) error {
	for _, path := range paths {
		if err := w.input(ctx, path); err != nil {
			return err
		}
	}
	for i := 0; i < len(w.links); i++ {
		if err := w.links[i](); err != nil {
			return err
		}
	}
	return nil
}

func (w *walker) input(ctx context.Context, path string) error {
	if path == Stdin {
		w.addFile(found{path: Stdin, real: Stdin, named: true})
		return nil
	}
	info, err := os.Stat(path)
	if err != nil {
		return model.FileError(path, err)
	}
	f := found{path: filepath.Clean(path), real: repo.RealPath(path), named: true}
	switch name, exclude := filepath.Base(f.path), excludedBy(w.excludes, "", f.path, info.IsDir()); {
	case exclude != nil && exclude.Contested:
		why := fmt.Errorf("it was named as an input, but the config excludes %s; to check it, replace the config's patterns with --exclude",
			exclude.Pattern)
		w.entries = append(w.entries, found{path: f.path}.unreadable(why))
	case exclude != nil:
		w.entries = append(w.entries, leftOut(f.path, byTheUser))
	case info.IsDir():
		delete(w.visited, f.real)
		return w.folder(ctx, f.path, f, ignoredIn(ctx, f.path))
	case name == chartFile:
		w.charts = append(w.charts, found{path: filepath.Dir(f.path), real: filepath.Dir(f.real), named: true})
	case isArchive(name):
		w.charts = append(w.charts, f)
	case isKustomization(name):
		w.kustomizations = append(w.kustomizations, f)
	default:
		w.addFile(f)
	}
	return nil
}

func (w *walker) addFile(f found) {
	if i, seen := w.indexes[f.real]; seen {
		w.files[i].named = w.files[i].named || f.named
		return
	}
	w.indexes[f.real] = len(w.files)
	w.files = append(w.files, f)
}

func (w *walker) folder(ctx context.Context, root string, dir found, ignored ignores) error {
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	if w.visited[dir.real] {
		return nil
	}
	w.visited[dir.real] = true
	children, err := os.ReadDir(dir.path)
	if err != nil && dir.named {
		return model.FileError(dir.path, err)
	} else if err != nil {
		w.entries = append(w.entries, dir.unreadable(model.FileError(dir.path, err)))
	}
	has := func(name string) bool {
		return slices.ContainsFunc(children, func(e fs.DirEntry) bool { return e.Name() == name })
	}
	if has(".git") && !dir.named {
		ignored = ignoredIn(ctx, dir.path)
	} else if has(".gitignore") {
		ignored = ignored.in(dir.path)
	}
	isChart := has(chartFile)
	if isChart {
		w.charts = append(w.charts, dir)
	}
	for _, e := range children {
		name := e.Name()
		// Only helm can read a chart's templates and subcharts.
		if name == ".git" || isChart && !w.surveying && (name == "templates" || name == "charts") {
			continue
		}
		child := found{path: filepath.Join(dir.path, name), real: filepath.Join(dir.real, name), named: dir.named && isKustomization(name)}
		if e.Type()&fs.ModeSymlink != 0 {
			w.links = append(w.links, func() error { return w.link(ctx, root, child, dir, ignored) })
		} else if err := w.child(ctx, root, child, e.Type(), ignored); err != nil {
			return err
		}
	}
	return nil
}

func (w *walker) child(ctx context.Context, root string, f found, mode fs.FileMode, ignored ignores) error {
	switch name := filepath.Base(f.path); {
	case !mode.IsDir() && (!mode.IsRegular() || !IsInputName(name)):
		if w.surveying && mode.IsRegular() {
			w.others = append(w.others, f.path)
		}
	case excludedBy(w.excludes, root, f.path, mode.IsDir()) != nil:
		w.entries = append(w.entries, leftOut(f.path, byTheUser))
	case mode.IsDir() && slices.Contains(thirdParty, name):
		w.passOver(f.path, asThirdParty)
	case ignored.has(f.path, mode.IsDir()):
		w.passOver(f.path, byGit)
	case mode.IsDir():
		return w.folder(ctx, root, f, ignored)
	case isKustomization(name):
		w.kustomizations = append(w.kustomizations, f)
	case isArchive(name):
		w.charts = append(w.charts, f)
	default:
		w.addFile(f)
	}
	return nil
}

// link follows a symlink, unless it leads nowhere or back up.
func (w *walker) link(ctx context.Context, root string, link, dir found, ignored ignores) error {
	info, err := os.Stat(link.path)
	if err != nil {
		if yamlfile.HasExtension(link.path) && excludedBy(w.excludes, root, link.path, false) == nil {
			w.entries = append(w.entries, link.unreadable(errors.New("a symlink that leads nowhere")))
		}
		return nil
	}
	link.real = repo.RealPath(link.path)
	if repo.Holds(link.real, dir.real) {
		return nil
	}
	return w.child(ctx, root, link, info.Mode(), ignored)
}

func (t *tree) passOver(path, reason string) {
	t.entries, t.passedOver = append(t.entries, leftOut(path, reason)), append(t.passedOver, path)
}

func (t *tree) notes() []string {
	if len(t.passedOver) == 0 {
		return nil
	}
	return []string{"passed over as vendored, test data or git-ignored: " + model.Some(t.passedOver, 8)}
}
