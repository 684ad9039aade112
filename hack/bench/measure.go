//go:build unix

package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/colvet/colvet/internal/sys/repo"
)

// cost is a command's median time and its highest peak of memory.
type cost struct{ seconds, megabytes float64 }

const (
	slowRun = 10 * time.Second
	// leastTotal gives quick commands more runs, since one pause of a server can double their time.
	leastTotal = 10 * time.Second
)

// measure runs two commands by turns, so that a busy machine slows both.
func measure(a, b []string) (costA, costB cost, err error) {
	var all [2][]cost
	started := time.Now()
	for round, rounds := 0, *runs; round < rounds || time.Since(started) < leastTotal; round++ {
		for i, command := range [][]string{a, b} {
			c, err := once(command)
			if err != nil {
				return cost{}, cost{}, err
			}
			all[i] = append(all[i], c)
			if c.seconds > slowRun.Seconds() {
				rounds = min(rounds, 3)
			}
		}
	}
	return sum(all[0]), sum(all[1]), nil
}

func sum(costs []cost) cost {
	var seconds []float64
	var peak float64
	for _, c := range costs {
		seconds = append(seconds, c.seconds)
		peak = max(peak, c.megabytes)
	}
	slices.Sort(seconds)
	return cost{seconds[len(seconds)/2], peak}
}

func once(command []string) (cost, error) {
	cmd := exec.Command(command[0], command[1:]...)
	started := time.Now()
	output, err := cmd.CombinedOutput()
	elapsed := time.Since(started)
	runsColvet := command[0] == *colvet || slices.Contains(command, repo.Absolute(*colvet))
	// Findings are a verdict too.
	hasFindings := runsColvet && cmd.ProcessState.ExitCode() == 1
	if err != nil && !hasFindings {
		return cost{}, fmt.Errorf("%s: %w\n%s", strings.Join(command, " "), err, output)
	}
	bytes := float64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)
	// macOS counts bytes, and the others kilobytes.
	if runtime.GOOS != "darwin" {
		bytes *= 1024
	}
	return cost{elapsed.Seconds(), bytes / 1e6}, nil
}

// commit makes root a git repository that holds the folders.
func commit(root string, dirs []string) error {
	for i, dir := range dirs {
		if strings.HasPrefix(dir, root) {
			continue
		}
		if err := os.CopyFS(filepath.Join(root, fmt.Sprint(i)), os.DirFS(dir)); err != nil {
			return err
		}
	}
	for _, args := range [][]string{
		{"init"}, {"add", "."}, {"-c", "user.name=bench", "-c", "user.email=bench@example.com", "commit", "-m", "base"},
	} {
		if _, err := once(append([]string{"git", "-C", root}, args...)); err != nil {
			return err
		}
	}
	return nil
}
