package helm

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/sys/repo"
	"github.com/colvet/colvet/internal/sys/scratch"
	"github.com/colvet/colvet/internal/sys/yamlfile"
)

// command runs helm template on one chart.
type command struct {
	args    []string
	release string
	temp    *scratch.Dir
}

func (c *chart) newCommand(ctx context.Context, opts Renderer) (r *command, err error) {
	r = &command{}
	if opts.Release != nil {
		if r.release, err = opts.Release(); err != nil {
			return nil, err
		}
	}
	path := repo.Absolute(c.path)
	if c.fetchesSchema {
		// Validating the values is the one thing for which helm template would use the network, and the flag
		// that turns it off came only with Helm 3.16. So helm gets a copy with no schemas.
		if r.temp, err = scratch.New(); err != nil {
			return nil, err
		}
		path = filepath.Join(r.temp.Path, "chart")
		if _, err := readChart(ctx, c.path, path); err != nil {
			r.close()
			return nil, model.NoVerdictf("copying the chart %s: %w", c.path, err)
		}
	}
	r.args = []string{"template", "release", path, "--include-crds"}
	for _, values := range opts.Values {
		r.args = append(r.args, "--values="+values)
	}
	for _, set := range opts.Set {
		r.args = append(r.args, "--set="+set)
	}
	return r, nil
}

func (r *command) close() {
	if r.temp != nil {
		r.temp.Remove()
	}
}

func (r *command) render(ctx context.Context, switches ...string) ([]byte, error) {
	args := slices.Clone(r.args)
	if r.release != "" {
		args = append(args, "--kube-version="+r.release)
	}
	for _, set := range switches {
		args = append(args, "--set="+set)
	}
	return runHelm(ctx, args)
}

var releaseInConstraint = regexp.MustCompile(`\b1\.(\d+)(\.\d+)?`)

// renderForAllowedRelease falls back on the releases at the bounds of the chart's kubeVersion, and keeps the one
// that helm takes.
func (r *command) renderForAllowedRelease(ctx context.Context, constraint string) ([]byte, error) {
	var others []string
	for _, m := range slices.Backward(releaseInConstraint.FindAllStringSubmatch(constraint, -1)) {
		minor, _ := strconv.Atoi(m[1])
		others = append(others, fmt.Sprintf("v1.%d%s", minor, cmp.Or(m[2], ".0")), fmt.Sprintf("v1.%d.0", minor-1), fmt.Sprintf("v1.%d.0", minor+1))
	}
	output, err := r.render(ctx)
	for i := 0; err != nil && strings.Contains(err.Error(), "kubeVersion") && i < len(others); i++ {
		r.release = others[i]
		output, err = r.render(ctx)
	}
	return output, err
}

func runHelm(ctx context.Context, args []string) ([]byte, error) {
	helm, err := exec.LookPath("helm")
	if err != nil {
		return nil, errors.New("helm is not on PATH; install Helm, or pipe rendered manifests to colvet check -")
	}
	var stderr bytes.Buffer
	stdout := limitedBuffer{}
	cmd := exec.CommandContext(ctx, helm, args...)
	cmd.Stdout = &stdout
	cmd.Stderr = &stderr
	// A child of helm's that keeps the pipes open must not hold the run up.
	cmd.WaitDelay = 200 * time.Millisecond
	err = cmd.Run()
	if stdout.full {
		return nil, fmt.Errorf("it renders more than the limit of %d MiB", yamlfile.MaxSize>>20)
	}
	if err != nil {
		return nil, fmt.Errorf("helm template: %w: %s", err, strings.Join(strings.Fields(stderr.String()), " "))
	}
	return stdout.data, nil
}

type limitedBuffer struct {
	data []byte
	full bool
}

func (b *limitedBuffer) Write(p []byte) (int, error) {
	b.full = b.full || len(b.data)+len(p) > yamlfile.MaxSize
	if b.full {
		return 0, errors.New("output too large")
	}
	b.data = append(b.data, p...)
	return len(p), nil
}
