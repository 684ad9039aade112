package edit

import (
	"context"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/colvet/colvet/internal/model"
)

const lockPoll = 10 * time.Millisecond

// lockFolders locks folders and not files, since a file is replaced while it is locked, or may not exist yet.
// Taking them in order keeps two runs from waiting for each other.
func lockFolders(ctx context.Context, changes []Change) (unlock func(), err error) {
	folders := map[string]bool{}
	for _, c := range changes {
		folders[filepath.Dir(c.target())] = true
	}
	var held []io.Closer
	unlock = func() {
		for _, lock := range held {
			_ = lock.Close()
		}
	}
	for _, folder := range slices.Sorted(maps.Keys(folders)) {
		lock, err := awaitLock(ctx, folder)
		if err != nil {
			unlock()
			return nil, err
		}
		held = append(held, lock)
		removeLeftoversIn(folder)
	}
	return unlock, nil
}

func awaitLock(ctx context.Context, folder string) (io.Closer, error) {
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return nil, model.FileError(folder, err)
	}
	for {
		lock, err := tryLock(folder)
		if err != nil {
			return nil, model.FileError(folder, err)
		}
		if lock != nil {
			return lock, nil
		}
		select {
		case <-ctx.Done():
			return nil, model.NoVerdictf("waiting for another colvet to finish in %s: %w", folder, context.Cause(ctx))
		case <-time.After(lockPoll):
		}
	}
}
