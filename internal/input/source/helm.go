package source

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/sys/repo"
	"github.com/colvet/colvet/internal/sys/yamlfile"
)

func (r *reader) renderChart(ctx context.Context, f found) (haul, error) {
	c, err := readChart(f.path)
	if !f.named && errors.Is(err, errNotChart) || c.charts[""].Type == "library" {
		return haul{}, nil
	}
	givenValues := len(r.HelmValues)+len(r.HelmSet) > 0
	if err == nil && !c.needsHelm() && (!f.named || !givenValues) {
		return r.plainCRDs(ctx, c), nil
	}
	if err == nil && !f.named && c.isPackagedAndPlain() {
		return r.plainTemplates(ctx, c), nil
	}
	var output []byte
	if err == nil {
		args, releaseErr := r.helmArguments(c)
		if releaseErr != nil {
			return haul{}, releaseErr
		}
		output, err = runHelm(ctx, args)
	}
	if err != nil {
		h := r.plainCRDs(ctx, c)
		h.entries = append(h.entries, f.unreadable(model.Inputf("%s: cannot render the chart: %w", f.path, err)))
		return h, nil
	}
	h := r.traceChart(ctx, c, output)
	h.entries = append(h.entries, c.switchedOff(h)...)
	return h, nil
}

// plainCRDs reads the files that helm would install without rendering them.
func (r *reader) plainCRDs(ctx context.Context, c *chart) haul {
	var h haul
	for _, name := range slices.Sorted(maps.Keys(c.files)) {
		if c.isInstalledAsIs(name) {
			h.add(r.parse(ctx, c.files[name]).haul(found{path: c.pathOf(name)}, usedFiles{}))
		}
	}
	return h
}

func (r *reader) helmArguments(c *chart) ([]string, error) {
	args := []string{"template", "release", repo.Absolute(c.path), "--include-crds"}
	if r.Release != nil {
		release, err := r.Release()
		if err != nil {
			return nil, err
		}
		args = append(args, "--kube-version="+release)
	}
	if c.fetchesSchema {
		// Validating the values is the one thing for which helm template would use the network.
		args = append(args, "--skip-schema-validation")
	}
	for _, values := range r.HelmValues {
		args = append(args, "--values="+values)
	}
	for _, set := range r.HelmSet {
		args = append(args, "--set="+set)
	}
	return args, nil
}

func runHelm(ctx context.Context, args []string) ([]byte, error) {
	helm, err := exec.LookPath("helm")
	if err != nil {
		return nil, errors.New("helm is not on PATH; install Helm, or pipe rendered manifests to colvet check -")
	}
	var stderr bytes.Buffer
	stdout := limitedBuffer{}
	cmd := exec.CommandContext(ctx, helm, args...)
	cmd.Stdout, cmd.Stderr, cmd.WaitDelay = &stdout, &stderr, 200*time.Millisecond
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

// traceChart cuts helm's output at the comments that name each piece's file. A template may hold such a
// comment of its own, but not for this chart and right after a separator.
func (r *reader) traceChart(ctx context.Context, c *chart, output []byte) haul {
	var h haul
	known := map[string]origin{}
	pieces := bytes.Split(append([]byte("\n"), output...), []byte("\n---\n# Source: "+c.charts[""].Name+"/"))
	for i, piece := range pieces {
		name := chartFile
		if printed, rest, _ := bytes.Cut(piece, []byte("\n")); i > 0 {
			name, piece = c.resolve(strings.TrimSpace(string(printed))), rest
		}
		if !mentionsCRD(piece) {
			continue
		}
		rendered := r.trace(ctx, "helm", piece, r.originsOf(ctx, c, name, known), c.pathOf(name))
		if rendered.err != nil {
			rendered.entries = append(rendered.entries, found{path: c.pathOf(name), named: true}.unreadable(rendered.err))
		}
		h.add(rendered.haul)
	}
	return h
}

// originsOf returns the files that a piece of the output may come from: the one that helm names if it
// mentions a CRD, else any other, since that one must have included it.
func (r *reader) originsOf(ctx context.Context, c *chart, name string, known map[string]origin) []origin {
	names := []string{name}
	if c.files[name] == nil {
		names = slices.Sorted(maps.Keys(c.files))
	}
	var origins []origin
	for _, name := range names {
		if known[name].File == nil {
			o := origin{File: c.files[name]}
			if !isTemplate(name) || !hasAction(o.Text) {
				o.documents = r.parseParts(ctx, o.File).documents
			}
			known[name] = o
		}
		origins = append(origins, known[name])
	}
	return origins
}

// switchedOff returns a skip for each CRD in a template or a subchart that the output lacks.
func (c *chart) switchedOff(rendered haul) []Entry {
	names, perFile := map[string]bool{}, map[string]int{}
	for _, doc := range rendered.met {
		names[doc.declares.String()] = true
		perFile[doc.pos.File]++
	}
	for _, d := range rendered.definitions {
		names[d.Name] = true
		perFile[d.Pos.File]++
	}
	for _, e := range rendered.entries {
		names[e.Resource] = true
		perFile[e.File]++
	}
	var entries []Entry
	for name, file := range c.files {
		// A walk reads the chart's own plain files.
		if !isTemplate(name) && (!c.isInstalledAsIs(name) || strings.HasPrefix(name, "crds/")) {
			continue
		}
		heads := headsIn(file.Text)
		for _, h := range heads {
			// A computed name cannot be looked for, so the file's CRDs are counted. A helper's appear in other files.
			isCounted := h.resource.Empty() && (perFile[file.Name] >= len(heads) || !yamlfile.HasExtension(name) && len(names) > 0)
			if !isCounted && (h.resource.Empty() || !names[h.resource.String()]) {
				why := file.At(h.line).Errorf("%s is not rendered with these values; switch it on with --set or --values",
					cmp.Or(h.resource.String(), "a CRD"))
				entries = append(entries, unread(file.At(h.line), h.resource, model.SwitchedOff, why))
			}
		}
	}
	return entries
}

// plainTemplates reads templates that helm would print as they are.
func (r *reader) plainTemplates(ctx context.Context, c *chart) haul {
	var h haul
	for _, name := range slices.Sorted(maps.Keys(c.files)) {
		h.add(r.parse(ctx, c.files[name]).haul(found{path: c.pathOf(name)}, usedFiles{}))
	}
	return h
}
