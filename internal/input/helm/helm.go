package helm

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/colvet/colvet/internal/input/manifest"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/sys/yamlfile"
)

// Options says how to render charts.
type Options struct {
	// Values and Set go to helm template as --values and --set.
	Values, Set []string
	// Release returns the Kubernetes version that charts are rendered for. If it is nil, helm chooses.
	Release func() (string, error)
}

// Result is what a chart holds.
type Result struct {
	// Plain are the files that helm would install as they are, where it did not run.
	Plain []*yamlfile.File
	// Rendered are the documents that it printed.
	Rendered []manifest.Document
	// Missing are the CRDs in the chart that it did not print.
	Missing []manifest.Document
	// Ignored are the files under crds that it left out.
	Ignored []string
	// Err is why the chart could not be rendered.
	Err error
}

// Read returns a chart's CRDs, running helm only if that is needed. isNamed is set if the user named the chart.
// The error is for what must end the run.
func Read(ctx context.Context, reader *manifest.Reader, path string, isNamed bool, opts Options) (Result, error) {
	c, err := readChart(ctx, path, "")
	switch hasValues := len(opts.Values)+len(opts.Set) > 0; {
	case !isNamed && errors.Is(err, errNotChart), c.charts[""].Type == "library":
		return Result{}, nil
	case err != nil:
		return c.failed(err), nil
	case !c.needsHelm() && (!isNamed || !hasValues):
		return Result{Plain: c.plainFiles(c.isInstalledAsIs)}, nil
	case !isNamed && c.isPackagedAndPlain():
		return Result{Plain: c.plainFiles(yamlfile.HasExtension)}, nil
	}
	r, err := c.newRenderer(ctx, opts)
	if err != nil {
		return Result{}, err
	}
	defer r.close()
	output, renderErr := r.renderForAllowedRelease(ctx, c.charts[""].KubeVersion)
	if renderErr != nil {
		return c.failed(renderErr), nil
	}
	rendered := c.withSwitchedOn(ctx, reader, r, c.trace(ctx, reader, output))
	result := Result{Rendered: rendered, Ignored: c.ignoredCRDs(output)}
	for _, m := range c.missingFrom(rendered) {
		result.Missing = append(
			result.Missing,
			m.document(model.SwitchedOff, "is not rendered with these values; switch it on with --set or --values"),
		)
	}
	return result, nil
}

func (c *chart) failed(err error) Result {
	result := Result{Plain: c.plainFiles(c.isInstalledAsIs), Err: err}
	for _, m := range c.missingFrom(nil) {
		if !c.isInstalledAsIs(m.name) {
			result.Missing = append(result.Missing, m.document(model.Unreadable, "got no verdict, since its chart does not render: "+err.Error()))
		}
	}
	return result
}

// withSwitchedOn renders the chart again for each CRD that the values leave out, with the chart's own switch set.
func (c *chart) withSwitchedOn(ctx context.Context, reader *manifest.Reader, r *renderer, rendered []manifest.Document) []manifest.Document {
	tried := map[string]bool{"": true}
	for {
		var switches []string
		for _, m := range c.missingFrom(rendered) {
			if s := c.switchesFor(m); switches == nil && !tried[strings.Join(s, " ")] {
				switches = s
			}
		}
		if switches == nil {
			return rendered
		}
		tried[strings.Join(switches, " ")] = true
		output, _ := r.render(ctx, switches...)
		for _, doc := range c.trace(ctx, reader, output) {
			if !slices.ContainsFunc(rendered, func(old manifest.Document) bool { return old.Declares.String() == doc.Declares.String() }) {
				rendered = append(rendered, doc)
			}
		}
	}
}

func (c *chart) plainFiles(isWanted func(name string) bool) []*yamlfile.File {
	var files []*yamlfile.File
	for _, name := range slices.Sorted(maps.Keys(c.files)) {
		if isWanted(name) {
			files = append(files, c.files[name])
		}
	}
	return files
}
