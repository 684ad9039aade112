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
	cmd.WaitDelay = 200 * time.Millisecond
	return cmd
}
