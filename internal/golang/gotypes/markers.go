package gotypes

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
	crdmarkers "sigs.k8s.io/controller-tools/pkg/crd/markers"
	"sigs.k8s.io/controller-tools/pkg/markers"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/crd"
	"github.com/colvet/colvet/internal/sys/spell"
)

const markerName = "kubebuilder:printcolumn"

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
	// Meant is the column that it would give, if it can be read. InPlace is set if it stands in the right place.
	Meant   *crd.Spec
	InPlace bool
	// Certain is set if it can only have been meant as a column of this kind.
	Certain bool
	// IsInvalid is set if controller-gen cannot read it, or a server would refuse its column. Culprit is the text at fault.
	IsInvalid bool
	Culprit   string
}

// FormatMarker spells a column as a marker comment.
func FormatMarker(c crd.Spec) string {
	path := "`" + c.JSONPath + "`"
	if strings.ContainsAny(c.JSONPath, "`\n") {
		path = strconv.Quote(c.JSONPath)
	}
	text := fmt.Sprintf("// +%s:name=%q,type=%s,JSONPath=%s", markerName, c.Name, c.Type, path)
	if c.Description != "" {
		text += fmt.Sprintf(",description=%q", c.Description)
	}
	if c.Format != "" {
		text += ",format=" + c.Format
	}
	if c.Priority != 0 {
		text += fmt.Sprintf(",priority=%d", c.Priority)
	}
	return text
}

// parseMarker reads a comment's text as controller-gen does. It returns false if that is no printcolumn marker.
func parseMarker(text string) (_ crd.Spec, isMarker bool, _ error) {
	if !strings.HasPrefix(text, "+") {
		return crd.Spec{}, false, nil
	}
	definition := registry().Lookup(text, markers.DescribesType)
	if definition == nil || definition.Name != markerName {
		return crd.Spec{}, false, nil
	}
	parsed, err := definition.Parse(text)
	c, _ := parsed.(crdmarkers.PrintColumn)
	return crd.Spec{
		Name: c.Name, Type: c.Type, JSONPath: c.JSONPath, Priority: c.Priority, Description: c.Description, Format: c.Format,
	}, true, err
}

// typesIn returns the types of a file that are wanted or may have column markers.
func (p *Program) typesIn(f *Syntax, wanted func(name string) bool) []*Type {
	var all []*Type
	// The comments above a type are all those since the declaration before it, which ends at from.
	from := f.Name.End()
	comments := f.Comments
	for _, decl := range f.Decls {
		general, _ := decl.(*ast.GenDecl)
		for i := 0; general != nil && general.Tok == token.TYPE && i < len(general.Specs); i++ {
			spec := general.Specs[i].(*ast.TypeSpec)
			var above []*ast.Comment
			for ; len(comments) > 0 && comments[0].End() < spec.Pos(); comments = comments[1:] {
				if comments[0].Pos() > from {
					above = append(above, comments[0].List...)
				}
			}
			from = spec.End()
			name, _ := p.Info.Def(spec.Name).(*types.TypeName)
			if name == nil {
				continue
			}
			if wanted(name.Name()) || slices.ContainsFunc(above, mentionsColumn) {
				t := p.newType(f, spec, name.Type())
				p.readMarkers(t, above, p.parsed(f.Source).attachedTo(spec))
				all = append(all, t)
			}
		}
		from = decl.End()
	}
	return all
}

func mentionsColumn(c *ast.Comment) bool { return strings.Contains(c.Text, markerName) }

func (p *Program) newType(f *Syntax, spec *ast.TypeSpec, declared types.Type) *Type {
	return &Type{
		Pos:         p.Position(spec.Pos()),
		Shape:       p.shapeOf(declared),
		File:        f.Source,
		Package:     f.Package.Package,
		IsGenerated: ast.IsGenerated(f.File),
		Converts:    converts(declared),
		Constants:   p.constantsOf(f.Package),
		isRoot:      embeds(declared, "ObjectMeta") && embeds(declared, "TypeMeta"),
	}
}

// embeds reports whether a struct embeds a type of that name.
func embeds(t types.Type, name string) bool {
	s, isStruct := t.Underlying().(*types.Struct)
	return isStruct && slices.ContainsFunc(slices.Collect(s.Fields()), func(v *types.Var) bool { return v.Embedded() && v.Name() == name })
}

func (p *Program) readMarkers(t *Type, above, attached []*ast.Comment) {
	t.MarkerLine = t.Pos.Line
	for _, comment := range above {
		text := textOf(comment)
		isAttached := slices.Contains(attached, comment)
		pos := p.Position(comment.Pos())
		if strings.HasPrefix(text, "+kubebuilder:") {
			t.Marked = true
			t.isRoot = t.isRoot || text == "+kubebuilder:object:root=true"
			t.skipped = t.skipped || strings.HasPrefix(text, "+kubebuilder:skip")
			if isAttached {
				t.MarkerLine = pos.Line + 1
			}
		}
		t.readComment(text, pos, isAttached)
	}
	t.Marked = t.Marked || len(t.Lost) > 0
}

var (
	// markerLike splits a comment into what stands for the marker's name and its arguments.
	markerLike = regexp.MustCompile(`^(\+?\s*[\w:+\-. ]+?)\s*[:,= ]\s*((?i:name|type|jsonpath|description|priority|format)\s*=.*)$`)
	nameArg    = regexp.MustCompile("name=[\"`]?([^\"`,]+)")
)

func (t *Type) readComment(text string, pos model.Position, isAttached bool) {
	column, isMarker, err := parseMarker(text)
	if isMarker && isAttached && err == nil {
		if lost, isRefused := refused(column, pos); isRefused {
			t.Lost = append(t.Lost, lost)
			return
		}
		t.Markers = append(t.Markers, Marker{column, pos})
		return
	}
	lost := Lost{Pos: pos}
	if name := nameArg.FindStringSubmatch(text); name != nil {
		lost.Column = name[1]
	}
	switch m := markerLike.FindStringSubmatch(text); {
	case isMarker && err != nil:
		lost.Why, lost.IsInvalid = fmt.Sprintf("controller-gen cannot read the marker: %v", err), isAttached
		lost.Fix = "give it name, type and JSONPath, as in " + FormatMarker(crd.Spec{Name: "Phase", Type: "string", JSONPath: ".status.phase"})
	case isMarker:
		lost.Why, lost.Meant = "the marker is too far above the type, and controller-gen ignores it", &column
		lost.Fix = "move it into the comment block next to the type's doc comment"
	case m != nil && resembles(m[1]):
		lost.Why = fmt.Sprintf("the marker is misspelt as %q, and controller-gen ignores it", strings.TrimSuffix(text, m[2]))
		lost.Fix = "// +" + markerName + ":" + m[2]
		if meant, _, err := parseMarker(strings.TrimPrefix(lost.Fix, "// ")); err == nil {
			// A marker with no + may have been switched off on purpose.
			lost.Certain = strings.HasPrefix(text, "+")
			lost.Meant = &meant
			lost.InPlace = isAttached
		}
	default:
		return
	}
	t.Lost = append(t.Lost, lost)
}

// resembles reports whether a name is a slip for the marker's. The right name with no + is how a marker is
// switched off, but it is as often a slip, and deleting the line ends the warning.
func resembles(name string) bool {
	name = strings.TrimLeft(name, "+ ")
	return name == markerName || name == "printcolumn" || len(spell.Near(name, []string{markerName})) > 0
}

// takeMisplaced records the markers on a part of the kind, or on its list, as lost.
func (t *Type) takeMisplaced(part *Type) {
	for _, m := range part.Markers {
		// A copy of one of the kind's own markers loses nothing.
		if slices.ContainsFunc(t.Markers, func(own Marker) bool { return strings.EqualFold(own.Name, m.Name) || own.JSONPath == m.JSONPath }) {
			continue
		}
		t.Marked = true
		t.Lost = append(t.Lost, Lost{
			Pos: m.Pos, Column: m.Name, Meant: &m.Spec, Fix: "move it above " + t.Shape.Name,
			Why: fmt.Sprintf("the marker stands on %s, which is not a root type, so controller-gen makes no column of it", part.Shape.Name),
		})
	}
}

// refused returns what a server has against a marker's column, with the column that was meant if that is plain.
func refused(column crd.Spec, pos model.Position) (_ Lost, isRefused bool) {
	problems := validation.ValidateCustomResourceColumnDefinition(&apiextensions.CustomResourceColumnDefinition{
		Name: column.Name, Type: column.Type, Format: column.Format, JSONPath: column.JSONPath,
	}, field.NewPath(""))
	if len(problems) == 0 {
		return Lost{}, false
	}
	key := strings.TrimLeft(problems[0].Field, "[].")
	lost := Lost{
		Pos: pos, Column: column.Name, IsInvalid: true, InPlace: true, Culprit: key + "=", Fix: "correct its " + key,
		Why: fmt.Sprintf("a server refuses the marker's %s: %s", key, problems[0].ErrorBody()),
	}
	meant := column
	meant.JSONPath = "." + strings.TrimLeft(strings.Trim(column.JSONPath, "{}"), "$.")
	// int64, Bool and str are each the start of a type's name, once the size is cut off.
	start := strings.TrimRight(strings.ToLower(column.Type), "3264")
	for _, known := range []string{"string", "integer", "number", "boolean", "date"} {
		if start != "" && strings.HasPrefix(known, start) {
			meant.Type = known
		}
	}
	if meant != column {
		if _, isStillRefused := refused(meant, pos); !isStillRefused {
			lost.Meant, lost.Certain, lost.Fix = &meant, true, "use:\n"+FormatMarker(meant)
		}
	}
	return lost, true
}
