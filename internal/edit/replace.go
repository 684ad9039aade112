package edit

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/sys/repo"
)

// staged is a file's new content in a temp file beside it. A rename then gives a reader, or a crash, the old
// content or the new.
type staged struct{ temp, target string }

// stage writes data with the mode and owner of the target. Errors call the file name.
func stage(name, target string, data []byte) (staged, error) {
	old, err := os.Stat(target)
	if err == nil && !old.Mode().IsRegular() {
		return staged{}, model.Inputf("%s: not a regular file; name a file to write", name)
	}
	if err := os.MkdirAll(filepath.Dir(target), 0o755); err != nil {
		return staged{}, model.FileError(name, err)
	}
	// The suffix keeps a leftover from being read as input.
	temp, err := os.CreateTemp(filepath.Dir(target), tempPattern)
	if err != nil {
		return staged{}, model.FileError(name, err)
	}
	s := staged{temp: temp.Name(), target: target}
	_, err = temp.Write(data)
	mode := fs.FileMode(0o644)
	if old != nil {
		mode = old.Mode()
		err = errors.Join(err, keepOwner(temp, old))
	}
	if err := errors.Join(err, temp.Chmod(mode), temp.Sync(), temp.Close()); err != nil {
		s.discard()
		return staged{}, model.FileError(name, err)
	}
	return s, nil
}

func (s staged) commit() error { return os.Rename(s.temp, s.target) }

func (s staged) discard() {
	if s.temp != "" {
		_ = os.Remove(s.temp)
	}
}

// WriteReport replaces a file whose old content is of no interest. It follows a symlink.
func WriteReport(ctx context.Context, path string, data []byte) error {
	unlock, err := lockFolders(ctx, []Change{{Path: path}})
	if err != nil {
		return err
	}
	defer unlock()
	s, err := stage(path, repo.RealPath(path), data)
	if err != nil {
		return err
	}
	defer s.discard()
	if err := s.commit(); err != nil {
		return model.FileError(path, err)
	}
	return nil
}

const tempPattern = ".colvet-*.tmp"

// RemoveLeftovers deletes those of the files that a killed run had staged. A run that is alive holds the lock.
func RemoveLeftovers(ctx context.Context, paths []string) error {
	for _, path := range paths {
		if isTemp, _ := filepath.Match(tempPattern, filepath.Base(path)); !isTemp {
			continue
		}
		lock, err := awaitLock(ctx, filepath.Dir(path))
		if err != nil {
			return err
		}
		removeLeftoversIn(filepath.Dir(path))
		_ = lock.Close()
	}
	return nil
}

// removeLeftoversIn is for a folder that is locked.
func removeLeftoversIn(folder string) {
	names, _ := fs.Glob(os.DirFS(folder), tempPattern)
	for _, name := range names {
		_ = os.Remove(filepath.Join(folder, name))
	}
}
