package helm

import (
	"bytes"
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/colvet/colvet/internal/input/detect"
	"github.com/colvet/colvet/internal/input/manifest"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/sys/listing"
	"github.com/colvet/colvet/internal/sys/yamlfile"
)

// trace cuts helm's output at the comments that name each piece's file. A template may hold such a
// comment of its own, but not for this chart and right after a separator.
func (c *chart) trace(ctx context.Context, reader *manifest.Reader, output []byte) []manifest.Document {
	var documents []manifest.Document
	known := map[string]manifest.Origin{}
	pieces := bytes.Split(append([]byte("\n"), output...), []byte("\n---\n# Source: "+c.charts[""].Name+"/"))
	for i, piece := range pieces {
		name := ChartFile
		if printed, rest, _ := bytes.Cut(piece, []byte("\n")); i > 0 {
			name = c.resolve(strings.TrimSpace(string(printed)))
			piece = rest
		}
		if !detect.MayDeclare(piece) {
			continue
		}
		rendered := reader.Trace(ctx, "helm", piece, c.originsOf(ctx, reader, name, known), c.pathOf(name))
		documents = append(documents, rendered.Documents...)
		if rendered.Err != nil {
			documents = append(documents, manifest.Document{Pos: model.Position{File: c.pathOf(name)}, Err: rendered.Err, Cause: model.Refused})
		}
	}
	return documents
}

// IsOutput reports whether a text has the comments that helm template prints.
func IsOutput(text []byte) bool {
	return bytes.HasPrefix(text, []byte("# Source: ")) || bytes.Contains(text, []byte("\n# Source: "))
}

// originsOf returns the files that a piece of the output may come from: the one that helm names if it
// mentions a CRD, else any other, since that one must have included it.
func (c *chart) originsOf(ctx context.Context, reader *manifest.Reader, name string, known map[string]manifest.Origin) []manifest.Origin {
	names := []string{name}
	if c.files[name] == nil {
		names = slices.Sorted(maps.Keys(c.files))
	}
	var origins []manifest.Origin
	for _, name := range names {
		if known[name].File == nil {
			o := manifest.Origin{File: c.files[name]}
			o.Documents = reader.ParseLiteral(ctx, o.File)
			known[name] = o
		}
		origins = append(origins, known[name])
	}
	return origins
}

// missingFrom returns the CRDs in templates and subcharts that the output lacks.
func (c *chart) missingFrom(rendered []manifest.Document) []missing {
	names, perFile := map[string]bool{}, map[string]int{}
	for _, doc := range rendered {
		names[doc.Declares.String()] = true
		perFile[doc.Pos.File]++
	}
	var all []missing
	for _, name := range slices.Sorted(maps.Keys(c.files)) {
		// A walk reads the chart's own plain files.
		isSubchartsCRD := c.isInstalledAsIs(name) && !strings.HasPrefix(name, "crds/")
		if !IsTemplate(name) && !isSubchartsCRD {
			continue
		}
		if rendered != nil && MayIgnore(c.ignore, name) {
			continue
		}
		file := c.files[name]
		heads := detect.Heads(file.Text)
		// A computed name cannot be looked for, so the file's CRDs are counted. A helper's appear in other files.
		isUsedHelper := !yamlfile.HasExtension(name) && len(names) > 0
		areAllCounted := perFile[file.Name] >= len(heads) || isUsedHelper
		for _, h := range heads {
			isRendered := names[h.Resource.String()]
			if h.Resource.Empty() {
				isRendered = areAllCounted
			}
			if !isRendered {
				all = append(all, missing{Head: h, name: name, file: file})
			}
		}
	}
	return all
}

func (c *chart) ignoredCRDs(output []byte) map[string]listing.Reason {
	files := map[string]listing.Reason{}
	for name, file := range c.files {
		if strings.HasPrefix(name, "crds/") && MayIgnore(c.ignore, name) &&
			!bytes.Contains(output, []byte("# Source: "+c.charts[""].Name+"/"+name+"\n")) {
			files[file.Name] = "ignored by Helm"
		}
	}
	return files
}

// missing is a CRD in a file of the chart.
type missing struct {
	detect.Head
	name string
	file *yamlfile.File
}

func (m missing) document(cause model.Cause, why string) manifest.Document {
	at := m.file.At(m.Line)
	return manifest.Document{Pos: at, Declares: m.Resource, Cause: cause, Err: at.Errorf("%s %s", cmp.Or(m.Resource.String(), "a CRD"), why)}
}
