// Package listing lists the files under a folder, and says which are somebody else's. Every reader of a project
// goes through it, so that they all see the same files.
// Lister.Own takes a folder, and returns a Listing of its files and of what was omitted, each with the reason.
package listing

import (
	"cmp"
	"context"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/go-git/go-billy/v5/osfs"
	"github.com/go-git/go-git/v5/plumbing/format/gitignore"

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

// Covers reports whether a folder lies under the root, and not in what was omitted.
func (l *Listing) Covers(dir string) bool {
	return repo.Holds(l.Root.Path, dir) && !slices.ContainsFunc(l.Omitted, func(o Omitted) bool { return o.IsDir && repo.Holds(o.Path, dir) })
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
		return walk(ctx, root, &borders{root: border, current: repo.Absolute("."), isIgnored: ignoredIn(ctx, root.Path)})
	})
}

// Everything lists all files, as a tool that knows nothing of git would see them.
func Everything(ctx context.Context, dir string) *Listing { return walk(ctx, At(dir), nil) }

// borders tell the project's files from all others.
type borders struct {
	root, current string
	isIgnored     func(absolute string, isDir bool) bool
}

// vendored folders hold other people's files, or broken ones on purpose. CI often keeps Go's module cache in the project.
var vendored = regexp.MustCompile(`^(vendor|testdata|node_modules|site-packages|.+@v\d+\.\d+\.\d+.*)$`)

func (b *borders) whyOmitted(f File, isDir, isLink bool) Reason {
	switch {
	case b == nil:
		return ""
	case isDir && vendored.MatchString(f.Name()):
		return Vendored
	case b.isIgnored(b.absolute(f.Path), isDir):
		return Ignored
	case isLink && !repo.Holds(b.root, f.Real):
		return Outside
	case isLink && cmp.Or(repo.Root(f.Real), b.root) != b.root:
		return OtherRepository
	}
	return ""
}

func (b *borders) absolute(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(b.current, path)
}

// ignoredIn asks git, for which a tracked file is never ignored. Where git has no answer, as in an unpacked archive or
// another user's clone, the .gitignore files decide.
func ignoredIn(ctx context.Context, dir string) func(string, bool) bool {
	absolute := repo.Absolute(dir)
	out, err := repo.Git(ctx, dir, "ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory").Output()
	mayIgnoreSome := err != nil || len(out) > 0
	if mayIgnoreSome && repo.Git(ctx, dir, "check-ignore", "--quiet", ".").Run() == nil {
		// The folder itself is ignored, so it was named on purpose, and all in it counts.
		return func(string, bool) bool { return false }
	}
	if err != nil {
		patterns, _ := gitignore.ReadPatterns(osfs.New(absolute), nil)
		matcher := gitignore.NewMatcher(patterns)
		return func(path string, isDir bool) bool {
			return len(patterns) > 0 && matcher.Match(repo.Segments(repo.Relative(absolute, path)), isDir)
		}
	}
	paths := map[string]bool{}
	for name := range strings.SplitSeq(string(out), "\x00") {
		paths[filepath.Join(absolute, filepath.FromSlash(name))] = true
	}
	return func(path string, _ bool) bool { return paths[path] }
}
