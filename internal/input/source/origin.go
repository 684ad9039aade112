package source

import (
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/crd"
	"github.com/colvet/colvet/internal/sys/yamlfile"
)

// origin is a file that a renderer read.
type origin struct {
	*yamlfile.File
	// crds are its whole CRD documents by name, if it is plain YAML.
	crds map[string]*yaml.Node
}

func newOrigin(file *yamlfile.File, docs []*yaml.Node) origin {
	o := origin{File: file, crds: map[string]*yaml.Node{}}
	for _, doc := range docs {
		if crd.Claims(doc) && !crd.IsFragment(doc) {
			o.crds[yamlfile.Text(doc, "metadata", "name")] = doc
		}
	}
	return o
}

// decodeRendered reads a renderer's output and points each CRD back at the files that it was made from.
// What cannot be traced points at fallback.
func decodeRendered(renderer string, output []byte, origins []origin, fallback string) ([]*crd.Definition, error) {
	rendered := yamlfile.New(fallback+" (as "+renderer+" renders it)", output)
	docs, err := rendered.Objects()
	if err != nil {
		return nil, err
	}
	var definitions []*crd.Definition
	for _, doc := range docs {
		if !crd.Claims(doc) {
			continue
		}
		name := yamlfile.Text(doc, "metadata", "name")
		home := slices.IndexFunc(origins, func(o origin) bool { return o.crds[name] != nil })
		d, err := crd.Decode(rendered, doc)
		if err != nil {
			if home >= 0 {
				if _, atSource := crd.Decode(origins[home].File, origins[home].crds[name]); atSource != nil {
					return nil, atSource
				}
			}
			return nil, err
		}
		if home >= 0 {
			d.Locate(origins[home].File, origins[home].crds[name])
		} else {
			d.Renderer = renderer
			locateByText(d, origins, fallback)
		}
		locateColumnsByText(d, origins)
		definitions = append(definitions, d)
	}
	return definitions, nil
}

// locateByText finds a CRD and its versions in a template, which cannot be parsed.
func locateByText(d *crd.Definition, origins []origin, fallback string) {
	d.Pos = model.Position{File: fallback}
	var lines []string
	for _, o := range origins {
		if at := findLine(o.Lines(), 0, "name", d.Name); at > 0 {
			d.Pos, lines = o.At(at), o.Lines()
			break
		} else if o.Name == fallback {
			d.Pos, lines = o.At(findLine(o.Lines(), 0, "kind", crd.Kind)), o.Lines()
		}
	}
	for _, v := range d.Versions {
		v.Pos = d.Pos
		if at := findLine(lines, d.Pos.Line, "name", v.Name); at > 0 {
			v.Pos.Line = at
		}
		for i := range v.Columns {
			v.Columns[i].Place = crd.Place{}
		}
	}
}

// locateColumnsByText places the columns that come from a template or a patch.
func locateColumnsByText(d *crd.Definition, origins []origin) {
	// Versions often repeat a column, so each search goes on from the last find in that file.
	resume := map[string]int{d.Pos.File: d.Pos.Line}
	for _, v := range d.Versions {
		for i := range v.Columns {
			if c := &v.Columns[i]; c.PathAt.File == "" {
				c.Place = crd.PlaceAt(findPath(c.JSONPath, d, origins, resume, v.Pos))
			}
		}
	}
}

func findPath(path string, d *crd.Definition, origins []origin, resume map[string]int, otherwise model.Position) model.Position {
	for _, o := range origins {
		// A plain CRD file that held the column would have placed it already.
		if len(o.crds) > 0 && (d.Renderer == "" || o.Name != d.Pos.File) {
			continue
		}
		for _, from := range []int{resume[o.Name], 0} {
			for _, key := range []string{"jsonPath", "JSONPath", "value"} {
				if at := findLine(o.Lines(), from, key, path); at > 0 {
					resume[o.Name] = at
					return o.At(at)
				}
			}
		}
	}
	return otherwise
}

var unquote = strings.NewReplacer(`"`, "", `'`, "", `\`, "")

// findLine returns the number of the first line after line from that sets key to value, or 0.
func findLine(lines []string, from int, key, value string) int {
	value = unquote.Replace(value)
	sets, err := regexp.Compile(`\b` + key + `:\s*` + regexp.QuoteMeta(value) + `\s*($|[#,}])`)
	if err != nil {
		return 0
	}
	for i := from; i < len(lines); i++ {
		if strings.Contains(lines[i], key) && sets.MatchString(unquote.Replace(lines[i])) {
			return i + 1
		}
	}
	return 0
}
