package gotypes

import (
	"fmt"
	"go/ast"
	"go/token"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"sigs.k8s.io/controller-tools/pkg/markers"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/crd"
	"github.com/colvet/colvet/internal/sys/spell"
)

const markerName = "kubebuilder:printcolumn"

// printColumn has the arguments of controller-gen's marker.
type printColumn struct {
	Name        string
	Type        string
	JSONPath    string `marker:"JSONPath"`
	Description string `marker:",optional"`
	Format      string `marker:",optional"`
	Priority    int32  `marker:",optional"`
}

var definition = sync.OnceValue(func() *markers.Definition {
	return markers.Must(markers.MakeDefinition(markerName, markers.DescribesType, printColumn{}))
})

// Type is the Go type of one version of a resource.
type Type struct {
	Pos model.Position
	// Markers are the columns that controller-gen would generate, in order.
	Markers []Marker
	// Lost are comments meant as columns that it would not.
	Lost []Lost
	// Marked is set when the type has a kubebuilder marker of any kind.
	Marked bool

	index *Index
	root  declaration
}

// Marker is a printcolumn marker.
type Marker struct {
	crd.Spec
	Pos model.Position
}

// Lost is a comment that was meant as a printcolumn marker and is not one.
type Lost struct {
	Pos model.Position
	// Column is the name that the comment gives, if it can be told.
	Column   string
	Why, Fix string
}

// FormatMarker spells a column as a marker comment.
func FormatMarker(c crd.Spec) string {
	path := "`" + c.JSONPath + "`"
	if strings.ContainsAny(c.JSONPath, "`\n") {
		path = strconv.Quote(c.JSONPath)
	}
	text := fmt.Sprintf("// +%s:name=%q,type=%s,JSONPath=%s", markerName, c.Name, c.Type, path)
	if c.Priority != 0 {
		text += fmt.Sprintf(",priority=%d", c.Priority)
	}
	return text
}

func (x *Index) newType(d declaration) *Type {
	t := &Type{Pos: x.position(d.spec.Pos()), index: x, root: d}
	groups := commentsBefore(d)
	// controller-gen reads the doc comment and the one comment block before it.
	read := 1
	if d.spec.Doc != nil || d.decl.Doc != nil && !d.decl.Lparen.IsValid() {
		read = 2
	}
	for i, group := range groups {
		for _, comment := range group.List {
			t.readComment(comment, i >= len(groups)-read)
		}
	}
	return t
}

// commentsBefore returns the comment blocks between a type and whatever is declared before it.
func commentsBefore(d declaration) []*ast.CommentGroup {
	from := d.file.Name.End()
	advance := func(end token.Pos) {
		if end < d.spec.Pos() {
			from = max(from, end)
		}
	}
	for _, decl := range d.file.Decls {
		advance(decl.End())
	}
	advance(d.decl.Lparen)
	for _, spec := range d.decl.Specs {
		advance(spec.End())
	}
	var groups []*ast.CommentGroup
	for _, group := range d.file.Comments {
		if group.Pos() > from && group.End() < d.spec.Pos() {
			groups = append(groups, group)
		}
	}
	return groups
}

var (
	// markerLike splits a comment into what stands for the marker's name and its arguments.
	markerLike = regexp.MustCompile(`^(\+?\s*[\w:+\-. ]+?)\s*[:,= ]\s*((?i:name|type|jsonpath|description|priority|format)\s*=.*)$`)
	nameArg    = regexp.MustCompile("name=[\"`]?([^\"`,]+)")
)

func (t *Type) readComment(comment *ast.Comment, attached bool) {
	text, pos := commentText(comment), t.index.position(comment.Pos())
	t.Marked = t.Marked || strings.HasPrefix(text, "+kubebuilder:")
	m := markerLike.FindStringSubmatch(text)
	if m == nil {
		return
	}
	lost := Lost{Pos: pos}
	if name := nameArg.FindStringSubmatch(m[2]); name != nil {
		lost.Column = name[1]
	}
	exact := strings.HasPrefix(text, "+"+markerName+":"+m[2][:1])
	switch {
	case !exact && !resembles(m[1]):
		return
	case !exact:
		lost.Why = fmt.Sprintf("the marker is misspelt as %q, and controller-gen ignores it", strings.TrimSuffix(text, m[2]))
		lost.Fix = "// +" + markerName + ":" + m[2]
	case !attached:
		lost.Why = "the marker is too far above the type, and controller-gen ignores it"
		lost.Fix = "move it into the comment block next to the type's doc comment"
	default:
		parsed, err := definition().Parse(text)
		if c, ok := parsed.(printColumn); ok && err == nil {
			t.Markers = append(t.Markers, Marker{crd.Spec{Name: c.Name, Type: c.Type, JSONPath: c.JSONPath, Priority: c.Priority}, pos})
			return
		}
		lost.Why = fmt.Sprintf("controller-gen cannot read the marker: %v", err)
		lost.Fix = "give it name, type and JSONPath, as in " + FormatMarker(crd.Spec{Name: "Phase", Type: "string", JSONPath: ".status.phase"})
	}
	t.Lost = append(t.Lost, lost)
}

// resembles reports whether a name is a slip for the marker's. The right name with no + is how a marker is
// switched off, but it is as often a slip, and deleting the line ends the warning.
func resembles(name string) bool {
	name = strings.TrimLeft(name, "+ ")
	return name == markerName || name == "printcolumn" || len(spell.Near(name, []string{markerName})) > 0
}
