package gitbase

import (
	"context"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/colvet/colvet/internal/input/detect"
	"github.com/colvet/colvet/internal/input/source"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/sys/repo"
	"github.com/colvet/colvet/internal/sys/yamlfile"
)

// Export adds the wanted files to dir as git would check them out, through its filters and with its submodules.
func (c *Commit) Export(ctx context.Context, dir string, w Wanted) error {
	if err := c.list(ctx); err != nil {
		return err
	}
	// The marker ends upward searches here, as the real one does.
	if err := os.MkdirAll(filepath.Join(dir, ".git"), 0o700); err != nil {
		return model.NoVerdictf("%w", err)
	}
	var fresh []file
	for _, f := range c.choose(w) {
		if f.isSubmodule() {
			if err := c.exportSubmodule(ctx, dir, f, w); err != nil {
				return err
			}
		} else if !c.exported[f.path] {
			c.exported[f.path] = true
			fresh = append(fresh, f)
		}
	}
	if err := c.checkOut(ctx, dir, fresh); err != nil {
		return err
	}
	return c.borrow(ctx, dir, fresh, w.Paths)
}

// checkOut uses an index of its own, so the user's stays as it is.
func (c *Commit) checkOut(ctx context.Context, dir string, files []file) error {
	if len(files) == 0 {
		return nil
	}
	var entries, names strings.Builder
	for _, f := range files {
		fmt.Fprintf(&entries, "%s %s\t%s\x00", f.mode, f.id, f.path)
		names.WriteString(f.path + "\x00")
	}
	run := func(stdin string, args ...string) error {
		settings := []string{
			"-c", "core.sparseCheckout=false", "-c", "core.splitIndex=false", "-c", "core.fsmonitor=false", "-c", "core.hooksPath=" + os.DevNull,
		}
		cmd := c.command(ctx, slices.Concat(settings, []string{"--work-tree", dir}, args)...)
		cmd.Env = append(cmd.Env, "GIT_INDEX_FILE="+filepath.Join(dir, ".git", "index"))
		cmd.Stdin = strings.NewReader(stdin)
		_, err := output(cmd, args[0])
		return err
	}
	err := run(entries.String(), "update-index", "-z", "--index-info")
	if err == nil {
		err = run(names.String(), "checkout-index", "-z", "--stdin")
	}
	for i := 0; err != nil && i < len(files); i++ {
		// A file that the work tree lacks too, as in a clone without its largest files, changes nothing.
		if _, absent := os.Lstat(filepath.Join(dir, files[i].path)); absent != nil && repo.Exists(filepath.Join(c.Root, files[i].path)) {
			return model.Inputf("%s cannot be read in the base, commit %.12s: %w", files[i].path, c.ID, err)
		}
	}
	return nil
}

// exportSubmodule passes over one that is not checked out, of which the head reads nothing either.
func (c *Commit) exportSubmodule(ctx context.Context, dir string, f file, w Wanted) error {
	root := filepath.Join(c.Root, f.path)
	if !repo.Exists(filepath.Join(root, ".git")) {
		return nil
	}
	if c.submodules[f.path] == nil {
		c.submodules[f.path] = &Commit{Root: root, ID: f.id}
	}
	sub := c.submodules[f.path]
	inner := Wanted{Manifests: w.Manifests, Go: w.Go}
	if isUnder(f.path, setOf(w.Paths)) {
		inner.Paths = []string{"."}
	}
	for _, p := range w.Paths {
		if rest, isInside := strings.CutPrefix(p, f.path+"/"); isInside {
			inner.Paths = append(inner.Paths, rest)
		}
	}
	if _, err := sub.resolve(ctx, f.id); err != nil {
		return model.Inputf("the submodule %s lacks commit %.12s, which the base has; run git -C %[1]s fetch origin %[2]s", f.path, f.id)
	}
	return sub.Export(ctx, filepath.Join(dir, f.path), inner)
}

// borrow copies the build inputs that git does not track: a chart's dependencies, what a kustomization's folder
// ignores, and an ignored path that was named.
func (c *Commit) borrow(ctx context.Context, dir string, exported []file, named []string) error {
	var folders, dependencies []string
	for _, f := range exported {
		if source.NeedsRendering(path.Base(f.path)) {
			folders = append(folders, path.Dir(f.path))
		}
		if path.Base(f.path) == "Chart.yaml" {
			dependencies = append(dependencies, path.Join(path.Dir(f.path), "charts"))
		}
	}
	absent := slices.DeleteFunc(slices.Clone(named), func(p string) bool {
		return repo.Exists(filepath.Join(dir, p)) || !repo.Exists(filepath.Join(c.Root, p))
	})
	archives := slices.DeleteFunc(c.untracked(ctx, dependencies), func(name string) bool { return path.Ext(name) != ".tgz" })
	for _, name := range slices.Concat(archives, c.untracked(ctx, slices.Concat(folders, absent), "--ignored", "--exclude-standard")) {
		from, to := filepath.Join(c.Root, name), filepath.Join(dir, name)
		// A symlink in the commit could lead the write out of dir.
		if !isSmallFile(from) || repo.Exists(to) || !repo.Holds(repo.RealPath(dir), repo.RealPath(to)) {
			continue
		}
		content, err := os.ReadFile(from)
		isDependency := slices.Contains(archives, name) || strings.Contains(name, "/charts/")
		if !isDependency && detect.MayDeclare(content) {
			c.Lacking = append(c.Lacking, name)
			continue
		}
		if err == nil {
			err = os.MkdirAll(filepath.Dir(to), 0o700)
		}
		if err == nil {
			err = os.WriteFile(to, content, 0o600)
		}
		if err != nil {
			return model.FileError(from, err)
		}
		c.Borrowed = append(c.Borrowed, name)
	}
	return nil
}

// isSmallFile holds for a regular file within the limit of what is read.
func isSmallFile(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.Mode().IsRegular() && info.Size() <= yamlfile.MaxSize
}

func (c *Commit) untracked(ctx context.Context, paths []string, flags ...string) []string {
	if len(paths) == 0 {
		return nil
	}
	out, _ := c.git(ctx, slices.Concat([]string{"ls-files", "-z", "--others"}, flags, []string{"--"}, paths)...)
	return slices.DeleteFunc(strings.Split(out, "\x00"), func(name string) bool {
		return name == "" || strings.Contains(name, "node_modules/")
	})
}
