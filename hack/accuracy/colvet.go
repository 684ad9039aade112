package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/output/report"
)

// exitBadInput is the highest exit code that is a result. It is the only one that may come with no report.
const exitBadInput = 2

// colvet is the path of the binary.
type colvet string

// ending is how a run ended.
type ending struct {
	exit int
	cpu  time.Duration
	// complaint is the first line of standard error.
	complaint string
}

// check is the result of a bare colvet check.
type check struct {
	model.Report
	ending
}

// judged reports whether the resource got a verdict.
func (c check) judged(resource string) bool {
	return slices.ContainsFunc(c.Resources, func(t model.Table) bool { return t.Resource == resource && !t.Unread })
}

func (binary colvet) check(ctx context.Context, dir string) (c check, err error) {
	c.ending, err = binary.run(ctx, dir, "check", &c.Report)
	return c, err
}

func (binary colvet) suggest(ctx context.Context, dir string) ([]report.Suggestion, error) {
	var all report.Suggestions
	_, err := binary.run(ctx, dir, "suggest", &all)
	return all.Suggestions, err
}

func (binary colvet) run(ctx context.Context, dir, command string, into any) (ending, error) {
	cmd := exec.CommandContext(ctx, string(binary), command, "-o", "json")
	var stderr strings.Builder
	cmd.Dir, cmd.Stderr = dir, &stderr
	out, err := cmd.Output()
	exit := cmd.ProcessState.ExitCode()
	if exit < 0 || exit > exitBadInput {
		return ending{}, fmt.Errorf("colvet %s: %w\n%s", command, err, &stderr)
	}
	end := ending{exit: exit, cpu: cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()}
	end.complaint, _, _ = strings.Cut(stderr.String(), "\n")
	if exit == exitBadInput && len(out) == 0 {
		return end, nil
	}
	if err := json.Unmarshal(out, into); err != nil {
		return end, fmt.Errorf("the report of colvet %s: %w", command, err)
	}
	return end, nil
}
