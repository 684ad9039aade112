package source

import (
	"bytes"
	"context"
	"regexp"
	"slices"
	"strings"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/crd"
	"github.com/colvet/colvet/internal/sys/yamlfile"
)

// origin is a file that a renderer read.
type origin struct {
	*yamlfile.File
	// documents are those that may declare a resource, if it is plain YAML and not a patch.
	documents []document
}

// homes maps each resource to the plain document that declares it.
func homes(origins []origin) map[string]document {
	all := map[string]document{}
	for _, o := range slices.Backward(origins) {
		for _, doc := range o.documents {
			if !doc.isPatch && !doc.declares.Empty() {
				all[doc.declares.String()] = doc
			}
		}
	}
	return all
}

// rendering is what a renderer's output declares, and the plain documents that went into it.
type rendering struct {
	haul
	used []model.Position
	err  error
}

// trace reads a renderer's output, and points each CRD back at the files that it was made from. What cannot be
// traced points at fallback.
func (r *reader) trace(ctx context.Context, renderer string, output []byte, origins []origin, fallback string) rendering {
	m := r.parseParts(ctx, &yamlfile.File{Name: fallback + " (as " + renderer + " renders it)", Text: output})
	result, plain := rendering{err: m.err}, homes(origins)
	for _, doc := range m.documents {
		home, hasHome := plain[doc.declares.String()]
		if hasHome {
			result.used = append(result.used, home.pos)
		}
		if doc.err != nil && home.err != nil {
			doc = home
		} else {
			doc.pos.File = fallback
		}
		for i, d := range doc.definitions {
			if i < len(home.definitions) {
				locateColumnsByText(d.LocateLike(home.definitions[i]), slices.DeleteFunc(slices.Clone(origins), origin.isPlainCRD), d.Pos)
			} else {
				d.Renderer = renderer
				locateByText(d, origins, fallback)
			}
		}
		switch {
		case doc.isDerived:
			result.met = append(result.met, doc)
		case doc.err != nil:
			result.entries = append(result.entries, unread(doc.pos, doc.declares, doc.cause, doc.err))
		default:
			result.definitions = append(result.definitions, doc.definitions...)
		}
	}
	return result
}

func (o origin) isPlainCRD() bool {
	return slices.ContainsFunc(o.documents, func(doc document) bool { return len(doc.definitions) > 0 })
}

// locateByText finds a CRD and its versions in a template, which cannot be parsed.
func locateByText(d *crd.Definition, origins []origin, fallback string) {
	d.Pos = model.Position{File: fallback}
	home := origin{File: &yamlfile.File{}}
	for _, o := range origins {
		if at := findLine(o.Text, 0, "name", d.Name); at > 0 {
			d.Pos, home = o.At(at), o
			break
		} else if o.Name == fallback {
			d.Pos, home = o.At(findLine(o.Text, 0, "kind", crd.Kind)), o
		}
	}
	var columns []*crd.Column
	for _, v := range d.Versions {
		v.Pos, v.Layout = d.Pos, nil
		if at := findLine(home.Text, d.Pos.Line, "name", v.Name); at > 0 {
			v.Pos.Line = at
		}
		for i := range v.Columns {
			v.Columns[i].Place = crd.PlaceAt(v.Pos)
			columns = append(columns, &v.Columns[i])
		}
	}
	locateColumnsByText(columns, append([]origin{home}, slices.DeleteFunc(slices.Clone(origins), origin.isPlainCRD)...), d.Pos)
}

// locateColumnsByText places the columns that come from a template or a patch.
func locateColumnsByText(columns []*crd.Column, origins []origin, start model.Position) {
	// Versions often repeat a column, so each search goes on from the last find in that file.
	resume := map[string]int{start.File: start.Line}
	for _, c := range columns {
		if at, ok := findPath(c.JSONPath, origins, resume); ok {
			c.Place, resume[at.File] = crd.PlaceAt(at), at.Line
		}
	}
}

func findPath(path string, origins []origin, resume map[string]int) (model.Position, bool) {
	for _, o := range origins {
		for _, from := range []int{resume[o.Name], 0} {
			for _, key := range []string{"jsonPath", "JSONPath", "value"} {
				if at := findLine(o.Text, from, key, path); at > 0 {
					return o.At(at), true
				}
			}
		}
	}
	return model.Position{}, false
}

var unquote = strings.NewReplacer(`"`, "", `'`, "", `\`, "")

// findLine returns the number of the first line after line from that sets key to value, or 0.
func findLine(text []byte, from int, key, value string) int {
	value = unquote.Replace(value)
	sets, err := regexp.Compile(`\b` + key + `:\s*` + regexp.QuoteMeta(value) + `\s*($|[#,}])`)
	if err != nil {
		return 0
	}
	number := 0
	for line := range bytes.Lines(text) {
		number++
		if number <= from || !bytes.Contains(line, []byte(key)) {
			continue
		}
		if plain := unquote.Replace(string(line)); strings.Contains(plain, value) && sets.MatchString(plain) {
			return number
		}
	}
	return 0
}
