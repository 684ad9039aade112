// Package atomicfile replaces files so that a reader, or a crash, sees the old content or the new.
package atomicfile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/colvet/colvet/internal/model"
)

// Write replaces the file at path, making its folder if need be. It keeps the file's mode and follows a symlink.
func Write(path string, data []byte) error {
	target := path
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		target = resolved
	}
	if err := replace(target, data); err != nil {
		return model.FileError(path, err)
	}
	return nil
}

// WriteIn replaces a file directly inside dir. The name may come from an input, so neither it nor a
// symlink of that name can lead the write elsewhere.
func WriteIn(dir, name string, data []byte) error {
	if !filepath.IsLocal(name) || filepath.Base(name) != name {
		return model.Inputf("%q cannot be the name of a file in %s", name, dir)
	}
	path := filepath.Join(dir, name)
	if err := replace(path, data); err != nil {
		return model.FileError(path, err)
	}
	return nil
}

func replace(path string, data []byte) error {
	mode := fs.FileMode(0o644)
	if info, err := os.Stat(path); err == nil {
		if !info.Mode().IsRegular() {
			return errors.New("not a regular file; name a file to write")
		}
		mode = info.Mode().Perm()
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	// The suffix keeps a leftover from being read as input.
	temp, err := os.CreateTemp(filepath.Dir(path), ".colvet-*.tmp")
	if err != nil {
		return err
	}
	_, err = temp.Write(data)
	if err = errors.Join(err, temp.Chmod(mode), temp.Sync(), temp.Close()); err == nil {
		err = os.Rename(temp.Name(), path)
	}
	if err != nil {
		_ = os.Remove(temp.Name())
	}
	return err
}
