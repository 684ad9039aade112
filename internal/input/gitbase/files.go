package gitbase

import (
	"context"
	"path"
	"slices"
	"strings"

	"github.com/colvet/colvet/internal/golang/gotypes"
	"github.com/colvet/colvet/internal/input/discovery"
	"github.com/colvet/colvet/internal/input/source"
	"github.com/colvet/colvet/internal/model"
)

// file is an entry of a commit's tree.
type file struct{ mode, id, path string }

func (f file) isSymlink() bool   { return f.mode == "120000" }
func (f file) isSubmodule() bool { return f.mode == "160000" }

// Wanted says which files a run may read. Checking out no others keeps a diff cheap in a large repository.
type Wanted struct {
	// Paths are files and folders, from the root and with slashes.
	Paths []string
	// Manifests adds the YAML, charts and kustomizations of the whole repository, and Go its source.
	Manifests, Go bool
}

// list reads the commit's tree once, less what a sparse checkout leaves out.
func (c *Commit) list(ctx context.Context) error {
	if c.files != nil {
		return nil
	}
	out, err := c.git(ctx, "ls-tree", "-r", "-z", c.ID)
	if err != nil {
		return model.Inputf("%w", err)
	}
	outside := c.outsideSparseCheckout(ctx)
	c.files = []file{}
	c.exported = map[string]bool{}
	c.submodules = map[string]*Commit{}
	// Each line is "MODE TYPE ID\tPATH".
	for line := range strings.SplitSeq(out, "\x00") {
		head, name, _ := strings.Cut(line, "\t")
		if fields := strings.Fields(head); len(fields) == 3 && !outside[name] {
			c.files = append(c.files, file{mode: fields[0], id: fields[2], path: name})
		}
	}
	return c.prefetch(ctx)
}

func (c *Commit) outsideSparseCheckout(ctx context.Context) map[string]bool {
	outside := map[string]bool{}
	if isSparse, _ := c.git(ctx, "config", "--type=bool", "core.sparseCheckout"); isSparse == "true" {
		out, _ := c.git(ctx, "ls-files", "-t", "-z")
		for line := range strings.SplitSeq(out, "\x00") {
			if name, isSkipped := strings.CutPrefix(line, "S "); isSkipped {
				outside[name] = true
			}
		}
	}
	return outside
}

// prefetch gets all that a partial clone may need in one fetch. Left to itself, git makes one for each file.
func (c *Commit) prefetch(ctx context.Context) error {
	promisors, _ := c.git(ctx, "config", "--name-only", "--get-regexp", `^remote\..*\.promisor$`)
	if promisors == "" {
		return nil
	}
	objects, _ := c.git(ctx, "rev-list", "--objects", "--missing=print", "--no-object-names", c.ID+"^{tree}")
	missing := map[string]bool{}
	for line := range strings.Lines(objects) {
		if id, isMissing := strings.CutPrefix(strings.TrimSpace(line), "?"); isMissing {
			missing[id] = true
		}
	}
	var ids strings.Builder
	for _, f := range c.choose(Wanted{Paths: []string{"."}, Manifests: true, Go: true}) {
		if missing[f.id] {
			ids.WriteString(f.id + "\n")
		}
	}
	if ids.Len() == 0 {
		return nil
	}
	remote := strings.TrimSuffix(strings.TrimPrefix(strings.Fields(promisors)[0], "remote."), ".promisor")
	fetch := c.command(ctx, "-c", "fetch.negotiationAlgorithm=noop", "fetch", "--quiet", "--no-tags", "--no-write-fetch-head",
		"--no-auto-maintenance", "--recurse-submodules=no", "--filter=blob:none", "--stdin", "--", remote)
	fetch.Stdin = strings.NewReader(ids.String())
	if _, err := output(fetch, "fetch"); err != nil {
		return model.NoVerdictf("this partial clone lacks files of the base, and cannot get them: %w", err)
	}
	return nil
}

// choose returns the files that a run could read.
func (c *Commit) choose(w Wanted) []file {
	named, renderedDirs := setOf(w.Paths), map[string]bool{}
	for _, f := range c.files {
		rendersFolder := source.NeedsRendering(path.Base(f.path))
		if rendersFolder {
			renderedDirs[path.Dir(f.path)] = true
		}
		// A link or a kustomization can draw on any folder, and a chart's dependency can lie anywhere.
		if !rendersFolder && !f.isSymlink() {
			continue
		}
		isOnTheWay := f.isSymlink() && leadsTo(f.path, w.Paths)
		if isOnTheWay || isUnder(f.path, named) {
			w.Manifests = true
		}
	}
	return slices.DeleteFunc(slices.Clone(c.files), func(f file) bool { return !w.mayRead(f, named, renderedDirs) })
}

// mayRead reports whether a run could read the file. named holds w.Paths, and renderedDirs the folders of charts and kustomizations.
func (w Wanted) mayRead(f file, named, renderedDirs map[string]bool) bool {
	name := path.Base(f.path)
	isNamed := isUnder(f.path, named)
	wantsGo := isNamed || w.Go
	wantsManifests := isNamed || w.Manifests
	switch {
	case named[f.path], slices.Contains(projectFiles, name):
		return true
	case f.isSubmodule():
		return wantsGo || wantsManifests || leadsTo(f.path, w.Paths)
	case path.Ext(name) == ".go":
		return wantsGo && isReadGo(f.path)
	case w.Go && isOtherSource(name) && !isVendored(f.path):
		return true
	case f.isSymlink(), source.IsInputName(name), path.Ext(name) == ".txt", isUnder(f.path, renderedDirs):
		return wantsManifests
	}
	return false
}

// isReadGo holds for source, and for the project's own tests.
func isReadGo(file string) bool {
	name := path.Base(file)
	isOwnTest := gotypes.IsTest(name) && !isVendored(file)
	return gotypes.IsSource(name) || isOwnTest
}

// isOtherSource holds for the scripts, recipes and programs in other languages that are read along with Go source.
func isOtherSource(name string) bool { return gotypes.MayBeScript(name) || discovery.IsEvidence(name) }

// projectFiles bear on how the files in and under their folder are checked out or read.
var projectFiles = []string{"go.mod", "PROJECT", ".gitattributes"}

func setOf(paths []string) map[string]bool {
	set := map[string]bool{}
	for _, p := range paths {
		set[p] = true
	}
	return set
}

// isUnder reports whether the path or a folder above it is in the set.
func isUnder(name string, set map[string]bool) bool {
	for ; name != "."; name = path.Dir(name) {
		if set[name] {
			return true
		}
	}
	return set["."]
}

// leadsTo reports whether one of the paths lies under the folder.
func leadsTo(dir string, paths []string) bool {
	return slices.ContainsFunc(paths, func(p string) bool { return strings.HasPrefix(p, dir+"/") })
}

func isVendored(name string) bool {
	return strings.Contains("/"+name, "/vendor/") || strings.Contains("/"+name, "/node_modules/")
}
