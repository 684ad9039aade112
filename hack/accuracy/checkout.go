package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"

	"github.com/colvet/colvet/internal/sys/repo"
)

// clones is a folder of git clones, each at OWNER/NAME, and the place that missing ones come from.
type clones struct{ dir, from string }

// inCheckout calls use with a temp folder that holds the revision, and leaves the clone as it was.
func (c clones) inCheckout(ctx context.Context, at revision, use func(dir string) error) (err error) {
	defer func() {
		if err != nil {
			err = fmt.Errorf("%s at %s: %w", at.repo, at.commit, err)
		}
	}()
	clone, err := c.ensure(ctx, at.repo)
	if err != nil {
		return err
	}
	temp, err := os.MkdirTemp("", "colvet-accuracy-")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(temp)) }()
	// The folder has the name that a user's clone would have.
	dir := filepath.Join(temp, filepath.Base(at.repo))
	if err := checkOut(ctx, clone, at.commit, dir); err != nil {
		return err
	}
	return use(dir)
}

// ensure returns the path of a repository's clone, which it makes if there is none.
func (c clones) ensure(ctx context.Context, name string) (string, error) {
	clone := filepath.Join(c.dir, name)
	if repo.Exists(clone) {
		return clone, nil
	}
	log.Printf("cloning %s", name)
	// A clone that was cut short must not pass for a whole one in the next run.
	partial := clone + ".partial"
	if err := os.RemoveAll(partial); err != nil {
		return "", err
	}
	if _, err := git(ctx, ".", "clone", "--quiet", "--bare", "--", strings.TrimSuffix(c.from, "/")+"/"+name, partial); err != nil {
		return "", err
	}
	return clone, os.Rename(partial, clone)
}

func checkOut(ctx context.Context, clone, commit, dir string) error {
	if _, err := git(ctx, ".", "clone", "--quiet", "--shared", "--no-checkout", "--", clone, dir); err != nil {
		return err
	}
	if _, err := git(ctx, dir, "update-ref", "--no-deref", "--", "HEAD", commit+"^{commit}"); err != nil {
		return fmt.Errorf("%s has no such commit: %w", clone, err)
	}
	// Unlike git checkout, these two write the other files where the clone lacks a blob.
	if _, err := git(ctx, dir, "read-tree", "HEAD"); err != nil {
		return err
	}
	if _, err := git(ctx, dir, "checkout-index", "--all"); err != nil && !lacksOnlyBlobs(ctx, dir) {
		return err
	}
	return nil
}

// lacksOnlyBlobs reports whether missing blobs explain every file that was not written. A full disk must not pass for that.
func lacksOnlyBlobs(ctx context.Context, dir string) bool {
	unwritten, err := git(ctx, dir, "ls-files", "--deleted")
	if err != nil || unwritten == "" {
		return false
	}
	for file := range strings.SplitSeq(unwritten, "\n") {
		if _, err := git(ctx, dir, "cat-file", "-e", "HEAD:"+file); err == nil {
			return false
		}
		log.Printf("%s: the clone lacks %s", filepath.Base(dir), file)
	}
	return true
}

func git(ctx context.Context, dir string, args ...string) (string, error) {
	cmd := repo.Git(ctx, dir, args...)
	var stderr strings.Builder
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("git %s: %w: %s", args[0], err, strings.TrimSpace(stderr.String()))
	}
	return strings.TrimSpace(string(out)), nil
}
