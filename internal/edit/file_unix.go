//go:build unix

package edit

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"syscall"
)

// tryLock returns nil if somebody else holds the lock.
func tryLock(folder string) (io.Closer, error) {
	f, err := os.Open(folder)
	if err != nil {
		return nil, err
	}
	// Some network file systems cannot lock a folder. The comparison before each write is then the only guard.
	if err := syscall.Flock(int(f.Fd()), syscall.LOCK_EX|syscall.LOCK_NB); errors.Is(err, syscall.EWOULDBLOCK) {
		return nil, f.Close()
	}
	return f, nil
}

func keepOwner(temp *os.File, old fs.FileInfo) error {
	now, err := temp.Stat()
	if err != nil {
		return err
	}
	want, have := old.Sys().(*syscall.Stat_t), now.Sys().(*syscall.Stat_t)
	hasOtherOwner := want.Uid != have.Uid || want.Gid != have.Gid
	if hasOtherOwner && temp.Chown(int(want.Uid), int(want.Gid)) != nil {
		return errors.New("replacing it would change its owner; run colvet as that user")
	}
	return nil
}
