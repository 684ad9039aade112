// Package colvettest checks what kubectl get prints for a repository's resources, from go test.
//
// It runs the colvet binary and requires nothing, so adding it moves no other dependency.
package colvettest

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"time"
)

// TB is the part of testing.TB that Check needs. GinkgoT() has it too.
type TB interface {
	Helper()
	Logf(format string, args ...any)
	Errorf(format string, args ...any)
	Fatalf(format string, args ...any)
}

// Check runs colvet and fails t for each failing finding. A *testing.T gets a subtest for each resource and
// version. go test never caches the result, since it cannot see what the binary reads.
func Check(t TB, opts Options) {
	t.Helper()
	defeatCache()
	r, err := check(opts, opts.timeout(t))
	if err != nil {
		t.Fatalf("colvet: %v", err)
		return
	}
	r.tell(t)
}

func check(opts Options, timeout time.Duration) (*report, error) {
	binary, err := findBinary(opts.Binary)
	if err != nil {
		return nil, err
	}
	args := opts.args(timeout)
	envAsksToUpdate := os.Getenv("COLVET_UPDATE_SNAPSHOTS") == "1" && opts.Snapshots != ""
	if opts.UpdateSnapshots || envAsksToUpdate {
		if _, _, err := run(binary, timeout, nil, append([]string{"snapshot"}, args...)); err != nil {
			return nil, err
		}
	}
	return judge(binary, timeout, nil, args)
}

// judge has the binary check, and returns its report.
func judge(binary string, timeout time.Duration, input io.Reader, args []string) (*report, error) {
	output, failed, err := run(binary, timeout, input, append([]string{"check", "--output=json"}, args...))
	if err != nil {
		return nil, err
	}
	r := &report{failed: failed}
	if err := json.Unmarshal(output, r); err != nil {
		return nil, fmt.Errorf("%s printed no report (%w); is it colvet?", binary, err)
	}
	switch {
	case r.SchemaVersion != 1:
		return nil, fmt.Errorf("%s writes report schema %d, and this colvettest reads 1; use one version of both", binary, r.SchemaVersion)
	case len(r.Resources) == 0 && !r.failed:
		return nil, fmt.Errorf("%s checked no resource", binary)
	}
	return r, nil
}

// grace is how long colvet has to report its own timeout, which says more than a killed process does.
const grace = 10 * time.Second

// run returns the binary's output, and whether it had failing findings. Any other exit is an error.
func run(binary string, timeout time.Duration, input io.Reader, args []string) (output []byte, failed bool, err error) {
	ctx, cancel := context.WithTimeout(context.Background(), timeout+grace)
	defer cancel()
	var stdout, stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, binary, args...)
	cmd.Dir, cmd.Stdout, cmd.Stderr, cmd.WaitDelay = packageDir, &stdout, &stderr, time.Second
	cmd.Stdin = input
	err = runTied(cmd)
	var exit *exec.ExitError
	if errors.As(err, &exit) && exit.ExitCode() == 1 && stdout.Len() > 0 {
		return stdout.Bytes(), true, nil
	} else if err != nil {
		return nil, false, fmt.Errorf("%s\n(%s %s: %w)", strings.TrimSpace(strings.TrimPrefix(stderr.String(), "colvet: ")), binary, args[0], err)
	}
	return stdout.Bytes(), false, nil
}
