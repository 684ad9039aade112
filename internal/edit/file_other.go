//go:build !unix

package edit

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"go.etcd.io/etcd/client/pkg/v3/fileutil"
)

// tryLock returns nil if somebody else holds the lock. A folder cannot be locked here, so an empty file in
// the user's cache stands for it.
func tryLock(folder string) (io.Closer, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return nil, err
	}
	lock, err := fileutil.TryLockFile(filepath.Join(cache, fmt.Sprintf("colvet-%.8x.lock", sha256.Sum256([]byte(folder)))),
		os.O_CREATE|os.O_WRONLY, 0o600)
	if errors.Is(err, fileutil.ErrLocked) {
		return nil, nil
	}
	return lock, err
}

// A new file takes its rights from its folder here.
func keepOwner(*os.File, fs.FileInfo) error { return nil }
