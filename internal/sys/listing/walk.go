package listing

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/sys/repo"
)

type walker struct {
	Listing
	borders *borders
	seen    map[string]bool
	// current is the real path of the current folder.
	current string
	// links are followed last, so that what has a real path in the folder is known by it.
	links []File
}

func walk(ctx context.Context, root File, b *borders) *Listing {
	w := &walker{Listing: Listing{Root: root}, borders: b, seen: map[string]bool{root.Real: true}, current: repo.RealPath(".")}
	w.folder(ctx, root)
	// Following a link may find more of them.
	for i := 0; i < len(w.links); i++ {
		w.link(ctx, w.links[i])
	}
	return &w.Listing
}

func (w *walker) folder(ctx context.Context, dir File) {
	if ctx.Err() != nil {
		return
	}
	children, err := os.ReadDir(dir.Path)
	if err != nil {
		w.Omitted = append(w.Omitted, Omitted{File: dir, IsDir: true, Reason: Unreadable, Err: model.FileError(dir.Path, err)})
	}
	isGit := func(e fs.DirEntry) bool { return e.Name() == ".git" }
	if w.borders != nil && dir != w.Root && slices.ContainsFunc(children, isGit) {
		w.Omitted = append(w.Omitted, Omitted{File: dir, IsDir: true, Reason: OtherRepository})
		return
	}
	for _, e := range slices.DeleteFunc(children, isGit) {
		child := File{Path: filepath.Join(dir.Path, e.Name()), Real: filepath.Join(dir.Real, e.Name())}
		if child.Real == w.current && !filepath.IsAbs(child.Path) {
			// From here on, no path needs to climb first.
			child.Path = "."
		}
		if e.Type()&fs.ModeSymlink != 0 {
			w.links = append(w.links, child)
		} else {
			w.add(ctx, child, e.Type(), false)
		}
	}
}

func (w *walker) add(ctx context.Context, f File, mode fs.FileMode, isLink bool) {
	isListedFolder := mode.IsDir() && w.seen[f.Real]
	// Reading a pipe or a device might never end.
	isSpecial := !mode.IsDir() && !mode.IsRegular()
	if isListedFolder || isSpecial {
		return
	}
	if reason := w.borders.whyOmitted(f, mode.IsDir(), isLink); reason != "" {
		w.Omitted = append(w.Omitted, Omitted{File: f, IsDir: mode.IsDir(), Reason: reason})
		return
	}
	if mode.IsDir() {
		w.seen[f.Real] = true
		w.folder(ctx, f)
	} else {
		w.Files = append(w.Files, f)
	}
}

// link follows a symlink, unless it leads back up.
func (w *walker) link(ctx context.Context, link File) {
	info, err := os.Stat(link.Path)
	if err != nil {
		w.Omitted = append(w.Omitted, Omitted{File: link, Reason: Unreadable, Err: errors.New("a symlink that leads nowhere")})
		return
	}
	if target := At(link.Path); !repo.Holds(target.Real, link.Dir().Real) {
		w.add(ctx, target, info.Mode(), true)
	}
}
