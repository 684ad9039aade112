package manifest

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

// PlainDocuments maps each resource to the plain document that declares it.
func PlainDocuments(origins []Origin) map[string]Document {
	all := map[string]Document{}
	for _, o := range slices.Backward(origins) {
		for _, doc := range o.Documents {
			if !doc.IsPatch && !doc.Declares.Empty() {
				all[doc.Declares.String()] = doc
			}
		}
	}
	return all
}

// IsPlainCRD reports whether the file holds a CRD that needs no rendering.
func (o Origin) IsPlainCRD() bool {
	return slices.ContainsFunc(o.Documents, func(doc Document) bool { return len(doc.Definitions) > 0 && doc.Definitions[0].Renderer == "" })
}

// locateInRefused points a CRD at a plain file that a server takes only as it is rendered, such as one that gets its
// approval annotation there. It reports whether that file has the same columns.
func locateInRefused(ctx context.Context, d *crd.Definition, origins []Origin, name string) bool {
	i := slices.IndexFunc(origins, func(o Origin) bool { return o.Name == name })
	if i < 0 {
		return false
	}
	file := origins[i].File
	parts, _ := file.Parts()
	for _, part := range parts {
		nodes, _ := part.Objects(ctx)
		for index, node := range nodes {
			if yamlfile.Text(node, "kind") != crd.Kind || yamlfile.Text(node, "metadata", "name") != d.Name {
				continue
			}
			d.Locate(part, node)
			d.SetObjectIndex(index)
			d.ReadFrom(file.Digest(), crd.HeaderOf(file))
			return d.IsAsWritten()
		}
	}
	return false
}

// locateByText finds a CRD and its versions in a template, which cannot be parsed.
func locateByText(d *crd.Definition, origins []Origin, fallback string) {
	d.Pos = model.Position{File: fallback}
	// home is the file that has the CRD's name, or else the fallback.
	home := Origin{File: &yamlfile.File{}}
	for _, o := range origins {
		if at := findLine(o.Text, 0, "name", d.Name); at > 0 {
			d.Pos = o.At(at)
			home = o
			break
		}
		if o.Name == fallback {
			d.Pos = o.At(findLine(o.Text, 0, "kind", crd.Kind))
			home = o
		}
	}
	var columns []*crd.Column
	for _, v := range d.Versions {
		v.Pos = d.Pos
		v.Layout = nil
		if at := findLine(home.Text, d.Pos.Line, "name", v.Name); at > 0 {
			v.Pos.Line = at
		}
		for i := range v.Columns {
			v.Columns[i].Place = crd.PlaceAt(v.Pos)
			columns = append(columns, &v.Columns[i])
		}
	}
	locateColumnsByText(columns, append([]Origin{home}, withoutPlainCRDs(origins)...), d.Pos)
}

// withoutPlainCRDs leaves the origins that could have added a column, such as templates and patches.
func withoutPlainCRDs(origins []Origin) []Origin {
	return slices.DeleteFunc(slices.Clone(origins), Origin.IsPlainCRD)
}

// locateColumnsByText places the columns that come from a template or a patch.
func locateColumnsByText(columns []*crd.Column, origins []Origin, start model.Position) {
	// Versions often repeat a column, so each search goes on from the last find in that file.
	resume := map[string]int{start.File: start.Line}
	for _, c := range columns {
		if at, ok := findPath(c.JSONPath, origins, resume); ok {
			c.Place = crd.PlaceAt(at)
			resume[at.File] = at.Line
		}
	}
}

func findPath(path string, origins []Origin, resume map[string]int) (model.Position, bool) {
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

// Origin is a file that a renderer read.
type Origin struct {
	*yamlfile.File
	// Documents are those that may declare a resource, if it is plain YAML and not a patch.
	Documents []Document
}

// Trace reads a renderer's output, and points each CRD back at the files that it was made from. What cannot be
// traced points at fallback.
func (r *Reader) Trace(ctx context.Context, renderer string, output []byte, origins []Origin, fallback string) Rendering {
	m := r.parseParts(ctx, &yamlfile.File{Name: fallback + " (as " + renderer + " renders it)", Text: output})
	result := Rendering{Err: m.Err}
	plain := PlainDocuments(origins)
	for _, doc := range m.Documents {
		written, isPlain := plain[doc.Declares.String()]
		if isPlain {
			result.Used = append(result.Used, written.Pos)
		}
		if doc.Err != nil && written.Err != nil {
			doc = written
		} else {
			doc.Pos.File = fallback
		}
		for i, d := range doc.Definitions {
			if i < len(written.Definitions) {
				locateColumnsByText(d.LocateLike(written.Definitions[i]), withoutPlainCRDs(origins), d.Pos)
			} else if written.Err == nil || !locateInRefused(ctx, d, origins, written.Pos.File) {
				d.Renderer = renderer
				locateByText(d, origins, fallback)
			}
		}
		result.Documents = append(result.Documents, doc)
	}
	return result
}
