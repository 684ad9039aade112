package source

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"maps"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/crd"
	"github.com/colvet/colvet/internal/sys/yamlfile"
)

// sourceComment heads each part of helm's output with the chart's name and the file's path in it.
var sourceComment = regexp.MustCompile(`(?m)^# Source: [^/\n]+/(.+?)\r?$`)

func renderChart(ctx context.Context, e entry, opts Options) (Found, error) {
	c, err := readChart(e.path)
	if !e.named && (errors.Is(err, errNotChart) || err == nil && !c.mayHoldCRDs()) {
		return Found{}, nil
	}
	var output []byte
	if err == nil {
		output, err = helmTemplate(ctx, e.path, opts)
	}
	if err != nil {
		err = model.Inputf("%s: cannot render the chart: %w", e.path, err)
		if e.named {
			return Found{}, err
		}
		return skipped(e.path, err), nil
	}
	return c.decode(output)
}

func helmTemplate(ctx context.Context, path string, opts Options) ([]byte, error) {
	helm, err := exec.LookPath("helm")
	if err != nil {
		return nil, errors.New("helm is not on PATH; install Helm, or pipe rendered manifests to colvet check -")
	}
	args := []string{"template", "release", absolute(path), "--include-crds"}
	for _, values := range opts.HelmValues {
		args = append(args, "--values="+values)
	}
	for _, set := range opts.HelmSet {
		args = append(args, "--set="+set)
	}
	var stderr bytes.Buffer
	stdout := limitedBuffer{}
	cmd := exec.CommandContext(ctx, helm, args...)
	cmd.Stdout, cmd.Stderr, cmd.WaitDelay = &stdout, &stderr, time.Second
	if err := cmd.Run(); stdout.full {
		return nil, fmt.Errorf("it renders more than the limit of %d MiB", yamlfile.MaxSize>>20)
	} else if err != nil {
		return nil, fmt.Errorf("helm template: %w: %s", err, strings.Join(strings.Fields(stderr.String()), " "))
	}
	return stdout.data, nil
}

type limitedBuffer struct {
	data []byte
	full bool
}

func (b *limitedBuffer) Write(p []byte) (int, error) {
	if b.full = b.full || len(b.data)+len(p) > yamlfile.MaxSize; b.full {
		return 0, errors.New("output too large")
	}
	b.data = append(b.data, p...)
	return len(p), nil
}

func (c *chart) decode(output []byte) (Found, error) {
	var found Found
	heads := sourceComment.FindAllSubmatchIndex(output, -1)
	rendered := map[string]bool{}
	for i, head := range heads {
		end := len(output)
		if i+1 < len(heads) {
			end = heads[i+1][0]
		}
		name, part := string(output[head[2]:head[3]]), output[head[1]:end]
		if !mentionsCRD(part) {
			continue
		}
		definitions, err := decodeRendered("helm", part, c.origins(name), c.pathOf(name))
		if err != nil {
			return Found{}, err
		}
		rendered[name] = rendered[name] || len(definitions) > 0
		found.Definitions = append(found.Definitions, definitions...)
	}
	for _, name := range slices.Sorted(maps.Keys(c.files)) {
		isTemplate := strings.Contains("/"+name, "/templates/") && yamlfile.HasExtension(name)
		if isTemplate && !rendered[name] && bytes.Contains(c.files[name].Text, []byte(crd.Kind)) {
			found.Partial = true
			found.Notes = append(found.Notes, c.pathOf(name)+": renders no CRD with these values, so it was not checked; switch it on with --set or --values")
		}
	}
	return found, nil
}
