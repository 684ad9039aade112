// Package gitbase copies files of an earlier commit out of git, touching neither the work tree nor the index. MergeBase takes
// a ref and returns the Commit at which HEAD left it. Commit.Export writes into a folder the files of it that a run could read.
package gitbase

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"strings"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/sys/repo"
)

// Commit is the merge base of a ref and HEAD.
type Commit struct {
	// Root is the repository's work tree.
	Root string
	ID   string
	// Borrowed lists the files that git does not have, and that Export took from the work tree.
	Borrowed []string
	// Lacking lists those that it did not take, since they hold the very CRDs that are to be compared.
	Lacking []string

	// files is nil until the commit has been listed.
	files      []file
	exported   map[string]bool
	submodules map[string]*Commit
}

// deepen is the advice for a shallow clone, which as a rule fetches only one branch.
func deepen(ref string) string {
	command := "git fetch --unshallow"
	if remote, branch, ok := strings.Cut(ref, "/"); ok && !strings.ContainsAny(branch, "~^@") {
		command += fmt.Sprintf(" %s %s:refs/remotes/%s", remote, branch, ref)
	}
	return "fetch the history with " + command + ", or set fetch-depth: 0 on actions/checkout"
}

// MergeBase finds where HEAD left ref, in the repository that holds dir.
func MergeBase(ctx context.Context, dir, ref string) (*Commit, error) {
	c := &Commit{Root: rootFor(ctx, dir)}
	if c.Root == "" {
		return nil, model.Inputf("--base %s is not a folder, and %s is not in a git repository", ref, dir)
	}
	shallow, err := c.git(ctx, "rev-parse", "--is-shallow-repository")
	if err != nil {
		return nil, model.Inputf("--base %s: %w", ref, err)
	}
	target, err := c.resolve(ctx, ref)
	switch {
	case err != nil && shallow == "true":
		return nil, model.Inputf("--base %s is neither a folder nor a commit that this shallow clone has; %s", ref, deepen(ref))
	case err != nil:
		return nil, model.Inputf("--base %s is neither a folder nor a git ref; check the name, or git fetch it", ref)
	}
	c.ID, err = c.git(ctx, "merge-base", target, "HEAD")
	switch {
	case err != nil && shallow == "true":
		return nil, model.Inputf("this shallow clone has no merge base of %s and HEAD; %s", ref, deepen(ref))
	case err != nil:
		return nil, model.Inputf("%s and HEAD have no merge base; name a ref that shares history with HEAD, or a folder", ref)
	}
	return c, nil
}

// IsRef reports whether the repository that holds dir has a commit of that name.
func IsRef(ctx context.Context, dir, ref string) bool {
	c := &Commit{Root: rootFor(ctx, dir)}
	if c.Root == "" {
		return false
	}
	_, err := c.resolve(ctx, ref)
	return err == nil
}

func (c *Commit) resolve(ctx context.Context, ref string) (string, error) {
	return c.git(ctx, "rev-parse", "--verify", "--quiet", "--end-of-options", ref+"^{commit}")
}

func (c *Commit) command(ctx context.Context, args ...string) *exec.Cmd {
	return repo.Git(ctx, c.Root, append([]string{"--literal-pathspecs"}, args...)...)
}

func (c *Commit) git(ctx context.Context, args ...string) (string, error) {
	return output(c.command(ctx, args...), args[0])
}

func output(cmd *exec.Cmd, name string) (string, error) {
	out, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		err = fmt.Errorf("git %s: %w: %s", name, err, bytes.TrimSpace(exit.Stderr))
	}
	return strings.TrimSuffix(string(out), "\n"), err
}

// rootFor returns the repository whose refs are meant: the one that holds dir, or its superproject if the
// command runs there.
func rootFor(ctx context.Context, dir string) string {
	root := repo.Root(dir)
	for root != "" && !repo.Holds(repo.RealPath(root), repo.RealPath(".")) {
		super, err := (&Commit{Root: root}).git(ctx, "rev-parse", "--show-superproject-working-tree")
		if err != nil || super == "" {
			break
		}
		root = super
	}
	return root
}
