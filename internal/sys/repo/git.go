package repo

import (
	"context"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"
)

// Git returns a git command for the repository that holds dir. It never prompts, and takes no optional lock.
func Git(ctx context.Context, dir string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, "git", append([]string{"-C", dir}, args...)...)
	// A hook sets these for the repository's root, which dir need not be.
	cmd.Env = slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return name == "GIT_DIR" || name == "GIT_WORK_TREE" || name == "GIT_INDEX_FILE"
	})
	cmd.Env = append(cmd.Env, "GIT_OPTIONAL_LOCKS=0", "GIT_TERMINAL_PROMPT=0")
	// A child of git's could hold its output open long after git has ended.
	cmd.WaitDelay = 200 * time.Millisecond
	return cmd
}

// Ignored returns those of the files that git ignores. Outside a repository there are none.
func Ignored(ctx context.Context, files []string) []string {
	byRoot := map[string][]string{}
	for _, file := range files {
		root := Root(RealPath(file))
		byRoot[root] = append(byRoot[root], RealPath(file))
	}
	delete(byRoot, "")
	var ignored []string
	for root, paths := range byRoot {
		cmd := Git(ctx, root, "check-ignore", "-z", "--stdin")
		cmd.Stdin = strings.NewReader(strings.Join(paths, "\x00"))
		out, _ := cmd.Output()
		ignored = append(ignored, strings.Split(string(out), "\x00")...)
	}
	return slices.DeleteFunc(slices.Clone(files), func(file string) bool { return !slices.Contains(ignored, RealPath(file)) })
}
