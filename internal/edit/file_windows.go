package edit

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"golang.org/x/sys/windows"
)

// tryLock returns nil if somebody else holds the lock. A folder cannot be locked here, so an empty file in
// the user's cache stands for it.
func tryLock(folder string) (io.Closer, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return nil, err
	}
	name := fmt.Sprintf("colvet-%.8x.lock", sha256.Sum256([]byte(folder)))
	f, err := os.OpenFile(filepath.Join(cache, name), os.O_CREATE|os.O_WRONLY, 0o600)
	if err != nil {
		return nil, err
	}
	const flags = windows.LOCKFILE_EXCLUSIVE_LOCK | windows.LOCKFILE_FAIL_IMMEDIATELY
	if err := windows.LockFileEx(windows.Handle(f.Fd()), flags, 0, 1, 0, &windows.Overlapped{}); errors.Is(err, windows.ERROR_LOCK_VIOLATION) {
		return nil, f.Close()
	}
	return f, nil
}

// A new file takes its rights from its folder here.
func keepOwner(*os.File, fs.FileInfo) error { return nil }
