package gotypes

import (
	"fmt"
	"go/ast"
	"slices"
	"strings"
	"sync"

	"golang.org/x/tools/go/packages"
	crdmarkers "sigs.k8s.io/controller-tools/pkg/crd/markers"
	"sigs.k8s.io/controller-tools/pkg/loader"
	"sigs.k8s.io/controller-tools/pkg/markers"
)

// registry holds controller-gen's own definitions.
var registry = sync.OnceValue(func() *markers.Registry {
	r := &markers.Registry{}
	_ = crdmarkers.Register(r)
	return r
})

// placeMarker stands in for each comment while controller-gen's collector decides what that belongs to.
// The collector gives values without places, so the value is the place.
const placeMarker = "colvet:place"

var placeRegistry = sync.OnceValue(func() *markers.Registry {
	r := &markers.Registry{}
	for _, target := range []markers.TargetType{markers.DescribesPackage, markers.DescribesType, markers.DescribesField} {
		_ = r.Define(placeMarker, target, 0)
	}
	return r
})

// attached returns the comments that controller-gen reads for a file, and for each of its types and fields.
func attached(file *ast.File) map[ast.Node][]*ast.Comment {
	var places []*ast.Comment
	for _, group := range file.Comments {
		for _, comment := range group.List {
			if mayBeMarker(comment) {
				// The file's syntax is shared, so each comment gets its text back.
				defer func(text string) { comment.Text = text }(comment.Text)
				comment.Text = fmt.Sprintf("//+%s=%d", placeMarker, len(places))
				places = append(places, comment)
			}
		}
	}
	collector := &markers.Collector{Registry: placeRegistry()}
	byNode, _ := collector.MarkersInPackage(&loader.Package{Package: &packages.Package{Syntax: []*ast.File{file}}})
	all := map[ast.Node][]*ast.Comment{}
	for node, values := range byNode {
		for _, place := range values[placeMarker] {
			all[node] = append(all[node], places[place.(int)])
		}
	}
	return all
}

// mayBeMarker also holds for a marker that has lost its plus sign.
func mayBeMarker(comment *ast.Comment) bool {
	if !strings.HasPrefix(comment.Text, "//") {
		return false
	}
	return strings.HasPrefix(textOf(comment), "+") || strings.Contains(comment.Text, "=")
}

func textOf(comment *ast.Comment) string {
	return strings.TrimSpace(strings.TrimPrefix(comment.Text, "//"))
}

// comments are what is written above a package, a type or a field.
type comments struct {
	doc     string
	markers []string
}

func commentsOf(doc *ast.CommentGroup, attached []*ast.Comment) comments {
	c := comments{doc: doc.Text()}
	for _, comment := range attached {
		if text := textOf(comment); strings.HasPrefix(text, "+") {
			c.markers = append(c.markers, text)
		}
	}
	return c
}

// markerValue is a marker that controller-gen can read.
type markerValue struct {
	name  string
	value any
}

type markerValues []markerValue

func (c comments) values(target markers.TargetType) markerValues {
	var values markerValues
	for _, text := range c.markers {
		// CEL changes no cell, and is most of what there would be to parse.
		if definition := registry().Lookup(text, target); definition != nil && !strings.HasSuffix(definition.Name, ":XValidation") {
			if value, err := definition.Parse(text); err == nil {
				values = append(values, markerValue{definition.Name, value})
			}
		}
	}
	return values
}

func (m markerValues) has(names ...string) bool {
	return slices.ContainsFunc(m, func(v markerValue) bool { return slices.Contains(names, v.name) })
}

// text returns the value of the first marker of that name, or "".
func (m markerValues) text(name string) string {
	if i := slices.IndexFunc(m, func(v markerValue) bool { return v.name == name }); i >= 0 {
		return fmt.Sprint(m[i].value)
	}
	return ""
}

// description returns the doc comment without its markers.
func (c comments) description() string {
	text, _, _ := strings.Cut(c.doc, "\n---")
	lines := slices.DeleteFunc(strings.Split(text, "\n"), func(line string) bool { return strings.HasPrefix(line, "+") })
	return strings.TrimSpace(strings.Join(lines, "\n"))
}
