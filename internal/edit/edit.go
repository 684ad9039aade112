// Package edit is the only code that changes a user's file. A Change says how to rewrite one file and how to verify the
// result; Columns, Markers, Whole and Removal make one. Apply takes changes, and writes none unless all are verified.
// Preview returns the new bytes and writes nothing.
package edit

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"golang.org/x/sync/errgroup"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/sys/parallel"
	"github.com/colvet/colvet/internal/sys/repo"
	"github.com/colvet/colvet/internal/sys/yamlfile"
)

// Change is all that a command does to one file.
type Change struct {
	Path string
	// ReplaceLink is set when the file's name comes from an input, so that no symlink may lead the write elsewhere.
	ReplaceLink bool
	// Rewrite returns the new text, or nil to remove the file. A file that does not exist is given as empty.
	Rewrite func(old *yamlfile.File) ([]byte, error)
	// Verify parses the result, and returns an error unless it means the old content plus exactly the change.
	Verify func(old, now *yamlfile.File) error
}

// Result names the files that were changed.
type Result struct{ Written, Removed []string }

// Apply locks the files, works out and verifies every change, and only then replaces each file whole. If one
// change is refused, none is made.
func Apply(ctx context.Context, changes ...Change) (Result, error) {
	unlock, err := lockFolders(ctx, changes)
	if err != nil {
		return Result{}, err
	}
	defer unlock()
	plans := make([]plan, len(changes))
	defer func() {
		for _, p := range plans {
			p.staged.discard()
		}
	}()
	refusals := make([]error, len(changes))
	var workers errgroup.Group
	workers.SetLimit(2 * runtime.GOMAXPROCS(0))
	for i, change := range changes {
		workers.Go(func() error {
			plans[i], refusals[i] = parallel.Guard(func() (plan, error) { return change.staged(ctx) })
			return nil
		})
	}
	_ = workers.Wait()
	if err := cmp.Or(model.Interrupted(ctx), cmp.Or(refusals...)); err != nil {
		return Result{}, err
	}
	return commit(plans)
}

// staged returns the change's plan, with the new content in a temp file.
func (c Change) staged(ctx context.Context) (plan, error) {
	if err := model.Interrupted(ctx); err != nil {
		return plan{}, err
	}
	p, err := c.plan()
	if err == nil && p.writes() {
		p.staged, err = stage(c.Path, c.target(), p.After)
	}
	return p, err
}

func commit(plans []plan) (Result, error) {
	// The lock holds other runs of colvet off, but not an editor.
	for _, p := range plans {
		if now, err := readOrEmpty(p.Path); err != nil || !bytes.Equal(now, p.Before) {
			return Result{}, changedMeanwhile(p.Path)
		}
	}
	var result Result
	for _, p := range plans {
		switch {
		case p.writes():
			if err := p.staged.commit(); err != nil {
				return result, model.FileError(p.Path, err)
			}
			result.Written = append(result.Written, p.Path)
		case p.After == nil && repo.Exists(p.Path):
			if err := os.Remove(p.Path); err != nil {
				return result, model.FileError(p.Path, err)
			}
			result.Removed = append(result.Removed, p.Path)
		}
	}
	return result, nil
}

func changedMeanwhile(path string) error {
	return model.Inputf("%s: the file changed while colvet ran, so nothing was written; run the command again", path)
}

// Outcome is a file's bytes before and after a change. After is nil if the file is to be removed.
type Outcome struct {
	Path          string
	Before, After []byte
}

// Preview returns what Apply would write, and writes nothing.
func Preview(change Change) (Outcome, error) {
	p, err := change.plan()
	return p.Outcome, err
}

type plan struct {
	Outcome
	staged staged
}

func (p plan) writes() bool { return p.After != nil && !bytes.Equal(p.Before, p.After) }

func (c Change) target() string {
	if c.ReplaceLink {
		return filepath.Join(repo.RealPath(filepath.Dir(c.Path)), filepath.Base(c.Path))
	}
	return repo.RealPath(c.Path)
}

func (c Change) plan() (plan, error) {
	before, err := readOrEmpty(c.Path)
	if err != nil {
		return plan{}, err
	}
	old := yamlfile.New(c.Path, before)
	text, err := c.Rewrite(old)
	if err != nil {
		return plan{}, err
	}
	var after []byte
	if text != nil {
		if after, err = encodeLike(before, old.Text, text); err != nil {
			return plan{}, model.Inputf("%s: %w", c.Path, err)
		}
	}
	if err := c.Verify(old, yamlfile.New(c.Path, after)); err != nil {
		return plan{}, err
	}
	return plan{Outcome: Outcome{Path: c.Path, Before: before, After: after}}, nil
}

func readOrEmpty(path string) ([]byte, error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil
	case err != nil:
		return nil, model.FileError(path, err)
	case !info.Mode().IsRegular() || info.Size() > yamlfile.MaxSize:
		return nil, model.Inputf("%s: not a regular file of at most %d MiB; name another", path, yamlfile.MaxSize>>20)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, model.FileError(path, err)
	}
	return data, nil
}

var encodings = []encoding.Encoding{
	encoding.Nop, unicode.UTF8BOM,
	unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
}

// encodeLike encodes text in the way that turns the old text back into the old bytes.
func encodeLike(oldBytes, oldText, text []byte) ([]byte, error) {
	for _, e := range encodings {
		if again, err := e.NewEncoder().Bytes(oldText); err == nil && bytes.Equal(again, oldBytes) {
			return e.NewEncoder().Bytes(text)
		}
	}
	return nil, errors.New("saving it would change bytes that are not valid text; save it as UTF-8 first")
}

// Whole returns the change that gives a file the text, with the line endings that the file has.
func Whole(path, text string) Change {
	return Change{
		Path:    path,
		Rewrite: func(old *yamlfile.File) ([]byte, error) { return []byte(NewText(old).withEndings(0, text)), nil },
		Verify: func(_, now *yamlfile.File) error {
			if strings.ReplaceAll(string(now.Text), "\r\n", "\n") != strings.ReplaceAll(text, "\r\n", "\n") {
				return model.Inputf("%s: its encoding cannot hold the new text; save it as UTF-8", path)
			}
			return nil
		},
	}
}

// Removal returns the change that deletes a file, if it still has the content that was read.
func Removal(path string, read yamlfile.Digest) Change {
	return Change{
		Path: path, ReplaceLink: true,
		Rewrite: func(*yamlfile.File) ([]byte, error) { return nil, nil },
		Verify: func(old, _ *yamlfile.File) error {
			if len(old.Text) > 0 && old.Digest() != read {
				return changedMeanwhile(path)
			}
			return nil
		},
	}
}
