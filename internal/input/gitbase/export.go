package gitbase

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/colvet/colvet/internal/input/gotypes"
	"github.com/colvet/colvet/internal/input/source"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/sys/yamlfile"
)

type blob struct {
	id, path string
	symlink  bool
}

// Export writes the commit's files at and under the paths, which start from the root, into dir. Only files
// that a run could read are written, which keeps a diff cheap in a large repository.
func (c *Commit) Export(ctx context.Context, dir string, paths []string) error {
	blobs, err := c.list(ctx, withProjectFiles(paths))
	if err != nil {
		return err
	}
	if slices.ContainsFunc(blobs, func(b blob) bool { return b.symlink || source.NeedsRendering(path.Base(b.path)) }) {
		// A link, a chart or a kustomization can draw on any file.
		named := blobs
		if blobs, err = c.list(ctx, nil); err != nil {
			return err
		}
		blobs = slices.DeleteFunc(blobs, func(b blob) bool { return strings.HasSuffix(b.path, ".go") })
		blobs = append(blobs, slices.DeleteFunc(named, func(b blob) bool { return !isAPISource(b.path, paths) })...)
	} else {
		blobs = slices.DeleteFunc(blobs, func(b blob) bool {
			name := path.Base(b.path)
			return !source.IsInputName(name) && !isAPISource(b.path, paths) && path.Ext(name) != ".txt" &&
				!slices.Contains(projectFiles, name) && !slices.Contains(paths, b.path)
		})
	}
	if err := c.write(ctx, dir, blobs); err != nil {
		return model.NoVerdictf("reading commit %.12s: %w", c.ID, err)
	}
	return nil
}

// projectFiles bear on how the files in and under their folder are read.
var projectFiles = []string{"go.mod"}

func withProjectFiles(paths []string) []string {
	all := slices.Clone(paths)
	for _, p := range paths {
		for dir := p; dir != "."; {
			dir = path.Dir(dir)
			for _, name := range projectFiles {
				all = append(all, path.Join(dir, name))
			}
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(all)))
}

// isAPISource holds for Go files in a folder that was asked for by name, not for those of the whole repository.
func isAPISource(file string, paths []string) bool {
	return gotypes.IsSource(path.Base(file)) && slices.ContainsFunc(paths, func(p string) bool { return strings.HasPrefix(file, p+"/") })
}

func (c *Commit) list(ctx context.Context, paths []string) ([]blob, error) {
	out, err := c.git(ctx, append([]string{"ls-tree", "-r", "-z", c.ID, "--"}, paths...)...)
	if err != nil {
		return nil, model.Inputf("%w", err)
	}
	var blobs []blob
	for line := range strings.SplitSeq(out, "\x00") {
		head, name, _ := strings.Cut(line, "\t")
		if fields := strings.Fields(head); len(fields) == 3 && fields[1] == "blob" {
			blobs = append(blobs, blob{id: fields[2], path: name, symlink: fields[0] == "120000"})
		}
	}
	return blobs, nil
}

func (c *Commit) write(ctx context.Context, dir string, blobs []blob) error {
	// Writing through a root keeps a name or a link in the commit from leading outside the folder.
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	// The marker ends upward searches here, as the real one does.
	if err := root.MkdirAll(".git", 0o700); err != nil {
		return err
	}
	var ids strings.Builder
	for _, b := range blobs {
		ids.WriteString(b.id + "\n")
	}
	ctx, cancel := context.WithCancel(ctx)
	cmd := c.command(ctx, "cat-file", "--batch")
	cmd.Stdin = strings.NewReader(ids.String())
	stdout, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	defer func() {
		cancel()
		_ = cmd.Wait()
	}()
	batch := bufio.NewReader(stdout)
	for i := 0; i < len(blobs) && err == nil; i++ {
		err = writeBlob(root, blobs[i], batch)
	}
	return err
}

func writeBlob(root *os.Root, b blob, batch *bufio.Reader) error {
	var id, kind string
	var size int64
	if _, err := fmt.Fscanln(batch, &id, &kind, &size); err != nil {
		return fmt.Errorf("git has no content for %s: %w", b.path, err)
	}
	// One byte past the limit is enough for the reader to refuse the file.
	content := make([]byte, min(size, yamlfile.MaxSize+1))
	if _, err := io.ReadFull(batch, content); err != nil {
		return err
	}
	if _, err := io.CopyN(io.Discard, batch, size-int64(len(content))+1); err != nil {
		return err
	}
	name := filepath.FromSlash(b.path)
	if _, err := root.Lstat(name); err == nil {
		return nil
	}
	if err := root.MkdirAll(filepath.Dir(name), 0o700); err != nil {
		return err
	}
	if b.symlink {
		return root.Symlink(string(content), name)
	}
	return root.WriteFile(name, content, 0o600)
}
