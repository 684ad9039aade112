// Package helm tells which CRDs a chart installs. Renderer.Render takes charts, as folders or archives, and returns their
// CRDs, each traced to the file that it is written in. It runs the helm program only where reading the files cannot tell,
// and again with the chart's own switches set for a CRD that the values leave out.
package helm

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/colvet/colvet/internal/input/detect"
	"github.com/colvet/colvet/internal/input/manifest"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/sys/listing"
	"github.com/colvet/colvet/internal/sys/parallel"
	"github.com/colvet/colvet/internal/sys/yamlfile"
)

// Renderer has the helm program render charts.
type Renderer struct {
	// Values and Set go to helm template as --values and --set.
	Values, Set []string
	// Release returns the Kubernetes version that charts are rendered for. If it is nil, helm chooses.
	Release func() (string, error)
}

// Claims holds for the file that makes a folder a chart, and for a packaged chart.
func (Renderer) Claims(name string) bool { return name == ChartFile || IsArchive(name) }

// Reserved returns the folders of a chart's templates and subcharts.
func (Renderer) Reserved(f listing.File) []string {
	if f.Name() != ChartFile {
		return nil
	}
	return []string{filepath.Join(f.Dir().Path, "templates"), filepath.Join(f.Dir().Path, "charts")}
}

// Render returns the CRDs of each chart, running helm only if that is needed.
func (r Renderer) Render(ctx context.Context, reader *manifest.Reader, inputs []manifest.Input) ([]manifest.Rendering, error) {
	return parallel.Map(ctx, runtime.GOMAXPROCS(0), inputs, func(f manifest.Input) (manifest.Rendering, error) {
		if f.Name() == ChartFile {
			f.File = f.Dir()
		}
		result, err := r.renderChart(ctx, reader, f)
		result.Path = f.Path
		result.IsErrFinal = r.HasValues()
		return result, err
	})
}

// HasValues reports whether the user has set any.
func (r Renderer) HasValues() bool { return len(r.Values)+len(r.Set) > 0 }

func (r Renderer) renderChart(ctx context.Context, reader *manifest.Reader, f manifest.Input) (manifest.Rendering, error) {
	c, err := readChart(ctx, f.Path, "")
	isNamedWithValues := f.Named && r.HasValues()
	switch {
	case !f.Named && errors.Is(err, errNotChart), c.charts[""].Type == "library":
		return manifest.Rendering{}, nil
	case err != nil:
		return c.failed(ctx, reader, err), nil
	case !c.needsHelm() && !isNamedWithValues:
		return manifest.Rendering{Plain: c.plainFiles(c.isInstalledAsIs)}, nil
	case !f.Named && c.isPackagedAndPlain():
		return manifest.Rendering{Plain: c.plainFiles(yamlfile.HasExtension)}, nil
	}
	helm, err := c.newCommand(ctx, r)
	if err != nil {
		return manifest.Rendering{}, err
	}
	defer helm.close()
	output, renderErr := helm.renderForAllowedRelease(ctx, c.charts[""].KubeVersion)
	if renderErr != nil {
		return c.failed(ctx, reader, renderErr), nil
	}
	rendered := c.withSwitchedOn(ctx, reader, helm, c.trace(ctx, reader, output))
	result := manifest.Rendering{Documents: rendered, Ignored: c.ignoredCRDs(output)}
	for _, m := range c.missingFrom(rendered) {
		result.Missing = append(result.Missing, m.document(model.SwitchedOff, "is not rendered with these values; turn it on with --set or --values"))
	}
	return result, nil
}

// failed returns what can be read of a chart without helm.
func (c *chart) failed(ctx context.Context, reader *manifest.Reader, err error) manifest.Rendering {
	isReadable := map[string]bool{}
	for name, file := range c.files {
		isReadable[name] = c.isInstalledAsIs(name) || isLiteralTemplate(ctx, reader, name, file)
	}
	result := manifest.Rendering{Plain: c.plainFiles(func(name string) bool { return isReadable[name] }), Err: fmt.Errorf("cannot render the chart: %w", err)}
	for _, m := range c.missingFrom(nil) {
		if !isReadable[m.name] {
			result.Missing = append(result.Missing, m.document(model.Unreadable, "was not checked, since its chart does not render: "+err.Error()))
		}
	}
	return result
}

// isLiteralTemplate holds for a manifest among the templates that has no action, or none that could change a table.
func isLiteralTemplate(ctx context.Context, reader *manifest.Reader, name string, file *yamlfile.File) bool {
	if !IsTemplate(name) || !yamlfile.HasExtension(name) {
		return false
	}
	return !detect.HasAction(file.Text) || reader.LiteralTables(ctx, file) != nil
}

// withSwitchedOn renders the chart again for each CRD that the values leave out, with the chart's own switch set.
func (c *chart) withSwitchedOn(ctx context.Context, reader *manifest.Reader, r *command, rendered []manifest.Document) []manifest.Document {
	// Rendering with no switches has been tried already.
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
