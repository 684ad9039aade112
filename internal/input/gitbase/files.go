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
	c.files, c.exported, c.submodules = []file{}, map[string]bool{}, map[string]*Commit{}
	for line := range strings.SplitSeq(out, "\x00") {
		head, name, _ := strings.Cut(line, "\t")
		if fields := strings.Fields(head); len(fields) == 3 && !outside[name] {
			c.files = append(c.files, file{fields[0], fields[2], name})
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
		if rendersFolder && isUnder(f.path, named) || f.isSymlink() && (isUnder(f.path, named) || leadsTo(f.path, w.Paths)) {
			w.Manifests = true
		}
	}
	return slices.DeleteFunc(slices.Clone(c.files), func(f file) bool {
		name, isNamed := path.Base(f.path), isUnder(f.path, named)
		switch {
		case named[f.path] || slices.Contains(projectFiles, name) ||
			f.isSubmodule() && (isNamed || w.Manifests || w.Go || leadsTo(f.path, w.Paths)):
			return false
		case path.Ext(name) == ".go":
			isRead := gotypes.IsSource(name) || gotypes.IsTest(name) && !isVendored(f.path)
			return !isRead || !isNamed && !w.Go
		case w.Go && (gotypes.MayBeScript(name) || discovery.IsEvidence(name)) && !isVendored(f.path):
			return false
		}
		isReadable := f.isSymlink() || source.IsInputName(name) || path.Ext(name) == ".txt" || isUnder(f.path, renderedDirs)
		return !isReadable || !isNamed && !w.Manifests
	})
}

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
