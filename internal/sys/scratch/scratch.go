// Package scratch gives a run a private temp folder that does not outlive it. New makes one, and Remove deletes it.
// After a crash a waiting shell deletes it, or else the next run's New does.
package scratch

import (
	"os"
	"path/filepath"
	"strings"
	"time"

	"go.etcd.io/etcd/client/pkg/v3/fileutil"

	"github.com/colvet/colvet/internal/model"
)

const (
	prefix   = "colvet-run-"
	lockName = "lock"
	// claimGrace is how long a folder may stand unclaimed before it counts as abandoned.
	claimGrace = time.Minute
)

// Dir is a temp folder that only its owner can read.
type Dir struct {
	Path        string
	lock        *fileutil.LockedFile
	stopJanitor func()
}

// New removes the folders of runs that were killed, then makes one.
func New() (*Dir, error) {
	base, err := filepath.Abs(os.TempDir())
	if err != nil {
		return nil, unusable(err)
	}
	sweep(base)
	path, err := os.MkdirTemp(base, prefix)
	if err != nil {
		return nil, unusable(err)
	}
	d := &Dir{Path: path, stopJanitor: startJanitor(path)}
	d.lock, err = fileutil.LockFile(filepath.Join(path, lockName), os.O_CREATE|os.O_WRONLY, 0o600)
	if err == nil {
		// Content tells a sweep that the lock was taken, so that a free lock means a dead owner.
		_, err = d.lock.WriteString("claimed\n")
	}
	if err != nil {
		d.Remove()
		return nil, unusable(err)
	}
	return d, nil
}

// Remove deletes the folder and all in it.
func (d *Dir) Remove() {
	if d.lock != nil {
		_ = d.lock.Close()
	}
	_ = os.RemoveAll(d.Path)
	d.stopJanitor()
}

func unusable(err error) error {
	return model.NoVerdictf("cannot use the temp folder: %w; set TMPDIR to a writable folder", err)
}

func sweep(base string) {
	entries, _ := os.ReadDir(base)
	for _, entry := range entries {
		path := filepath.Join(base, entry.Name())
		if entry.IsDir() && strings.HasPrefix(entry.Name(), prefix) && abandoned(path) {
			_ = os.RemoveAll(path)
		}
	}
}

func abandoned(dir string) bool {
	lockPath := filepath.Join(dir, lockName)
	if info, err := os.Stat(lockPath); err != nil || info.Size() == 0 {
		info, err := os.Stat(dir)
		return err == nil && time.Since(info.ModTime()) > claimGrace
	}
	lock, err := fileutil.TryLockFile(lockPath, os.O_WRONLY, 0o600)
	if err != nil {
		return false
	}
	_ = lock.Close()
	return true
}
