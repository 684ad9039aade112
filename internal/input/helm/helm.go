package helm

import (
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/colvet/colvet/internal/input/manifest"
	"github.com/colvet/colvet/internal/sys/repo"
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
	// Err is why the chart could not be rendered.
	Err error
}

// Read returns a chart's CRDs, running helm only if that is needed. isNamed is set if the user named the chart.
// The error is for what must end the run.
func Read(ctx context.Context, reader *manifest.Reader, path string, isNamed bool, opts Options) (Result, error) {
	c, err := readChart(ctx, path)
	switch hasValues := len(opts.Values)+len(opts.Set) > 0; {
	case !isNamed && errors.Is(err, errNotChart), c.charts[""].Type == "library":
		return Result{}, nil
	case err != nil:
		return Result{Plain: c.plainFiles(c.isInstalledAsIs), Err: err}, nil
	case !c.needsHelm() && (!isNamed || !hasValues):
		return Result{Plain: c.plainFiles(c.isInstalledAsIs)}, nil
	case !isNamed && c.isPackagedAndPlain():
		return Result{Plain: c.plainFiles(func(string) bool { return true })}, nil
	}
	args, err := c.arguments(opts)
	if err != nil {
		return Result{}, err
	}
	output, renderErr := runHelm(ctx, args)
	if renderErr != nil {
		return Result{Plain: c.plainFiles(c.isInstalledAsIs), Err: renderErr}, nil
	}
	rendered := c.trace(ctx, reader, output)
	return Result{Rendered: rendered, Missing: c.missingFrom(rendered)}, nil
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

func (c *chart) arguments(opts Options) ([]string, error) {
	args := []string{"template", "release", repo.Absolute(c.path), "--include-crds"}
	if opts.Release != nil {
		release, err := opts.Release()
		if err != nil {
			return nil, err
		}
		args = append(args, "--kube-version="+release)
	}
	if c.fetchesSchema {
		// Validating the values is the one thing for which helm template would use the network.
		args = append(args, "--skip-schema-validation")
	}
	for _, values := range opts.Values {
		args = append(args, "--values="+values)
	}
	for _, set := range opts.Set {
		args = append(args, "--set="+set)
	}
	return args, nil
}
