// Package listing lists the files under a folder, and says which are somebody else's. Every reader of a project
// goes through it, so that they all see the same files.
package listing

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/colvet/colvet/internal/sys/parallel"
	"github.com/colvet/colvet/internal/sys/repo"
)

// File is a file or a folder.
type File struct {
	// Path is as the user would spell it. Real is the absolute path with its symlinks followed.
	Path, Real string
}

// At returns the file at a path.
func At(path string) File { return File{Path: filepath.Clean(path), Real: repo.RealPath(path)} }

// Name is the last part of the path.
func (f File) Name() string { return filepath.Base(f.Path) }

// Dir returns the folder that holds the file.
func (f File) Dir() File { return File{Path: filepath.Dir(f.Path), Real: filepath.Dir(f.Real)} }

// Reason is why a path is not among the files.
type Reason string

// The reasons.
const (
	Vendored        Reason = "vendored or test data"
	Ignored         Reason = "ignored by git"
	OtherRepository Reason = "a submodule or another work tree"
	Outside         Reason = "outside the repository"
	Unreadable      Reason = "unreadable"
	Excluded        Reason = "excluded"
)

// Omitted is a path that was not listed.
type Omitted struct {
	File
	IsDir  bool
	Reason Reason
	// Err is set for what is Unreadable.
	Err error
}

// Listing is what a folder holds, in the order of the names. What only a symlink reaches comes last.
type Listing struct {
	Root    File
	Files   []File
	Omitted []Omitted
}

// Lister lists each folder once. The zero value is ready, and safe for concurrent use.
type Lister struct {
	listings parallel.Memo[string, *Listing]
}

// Own lists the files of the repository that holds the folder. What git ignores is omitted, unless that is the
// folder itself, which was then named on purpose.
func (l *Lister) Own(ctx context.Context, dir string) *Listing {
	return l.listings.Get(filepath.Clean(dir), func() *Listing {
		root := At(dir)
		border := repo.RealPath(cmp.Or(repo.Root(root.Real), root.Real))
		return walk(ctx, root, &borders{root: border, ignored: ignoredIn(ctx, root.Path)})
	})
}

// Everything lists all files, as a tool that knows nothing of git would see them.
func Everything(ctx context.Context, dir string) *Listing { return walk(ctx, At(dir), nil) }

// borders tell the project's files from all others.
type borders struct {
	root    string
	ignored map[string]bool
}

// vendored folders hold other people's files, or broken ones on purpose.
var vendored = []string{"vendor", "testdata", "node_modules"}

func (b *borders) whyOmitted(f File, isDir, isLink bool) Reason {
	switch {
	case b == nil:
		return ""
	case isDir && slices.Contains(vendored, f.Name()):
		return Vendored
	case b.ignored[f.Path]:
		return Ignored
	case isLink && !repo.Holds(b.root, f.Real):
		return Outside
	case isLink && cmp.Or(repo.Root(f.Real), b.root) != b.root:
		return OtherRepository
	}
	return ""
}

// ignoredIn asks git, for which a tracked file is never ignored.
func ignoredIn(ctx context.Context, dir string) map[string]bool {
	if repo.Root(dir) == "" {
		return nil
	}
	out, err := repo.Git(ctx, dir, "ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory").Output()
	if err != nil || len(out) == 0 || repo.Git(ctx, dir, "check-ignore", "--quiet", ".").Run() == nil {
		return nil
	}
	paths := map[string]bool{}
	for name := range strings.SplitSeq(string(out), "\x00") {
		paths[filepath.Join(dir, filepath.FromSlash(name))] = true
	}
	return paths
}
