package gotypes

import (
	"cmp"
	"go/types"
	"reflect"
	"slices"
	"strings"

	"github.com/colvet/colvet/internal/model"
)

// maxEmbedding ends the following of types that hold each other in a circle.
const maxEmbedding = 16

type form int

const (
	// foreignForm is a type whose source was not read, or one that JSON cannot hold.
	foreignForm form = iota
	declaredForm
	pointerForm
	listForm
	mapForm
	structForm
	scalarForm
	bytesForm
)

// Shape is a Go type as plain data. Shapes refer to each other, in circles too.
type Shape struct {
	// Name is that of a declared type.
	Name       string
	importPath string
	form       form
	// elem is what a pointer, a list or a map holds, or what a type is declared as.
	elem   *Shape
	fields []Field
	// scalar is the type in a schema.
	scalar   string
	comments comments
	isAlias  bool
	// marshalsJSON and marshalsText are set for a type with those methods.
	marshalsJSON, marshalsText bool
	// isEmptied is set for a nested ObjectMeta, where it is certain that controller-gen gives it no fields.
	isEmptied bool
}

// Field is a field of a struct that is encoded as JSON.
type Field struct {
	Tag
	// Owner is the name of the struct that declares it.
	Owner, Name string
	// Depth is the index of its key in the path that a trail has followed.
	Depth int
	Pos   model.Position
	Shape *Shape
	// IsVendored is set if another module declares it.
	IsVendored bool
	// goType is the type as the struct spells it.
	goType   string
	comments comments
	// isOptionalByDefault is set if its package has the marker for that.
	isOptionalByDefault bool
}

// Tag is how a field is encoded.
type Tag struct {
	JSONName string
	// IsInline is set if its own fields stand in its place, and IsLeftOut if it is not encoded.
	IsInline, IsLeftOut bool
	OmitsZero           bool

	hasTag, isInlineInSchema bool
}

// TagOf reads the tag of a struct's field.
func TagOf(s *types.Struct, i int) Tag {
	field := s.Field(i)
	text, hasTag := reflect.StructTag(s.Tag(i)).Lookup("json")
	parts := strings.Split(text, ",")
	name, options := parts[0], parts[1:]
	saysInline := slices.Contains(options, "inline")
	isEmbeddedOrInline := field.Embedded() || saysInline
	hasNamelessTag := hasTag && name == ""
	return Tag{
		JSONName:         cmp.Or(name, field.Name()),
		IsInline:         name == "" && isEmbeddedOrInline,
		IsLeftOut:        text == "-",
		OmitsZero:        slices.Contains(options, "omitempty") || slices.Contains(options, "omitzero"),
		hasTag:           hasTag,
		isInlineInSchema: hasNamelessTag || saysInline,
	}
}

func (p *Program) shapeOf(t types.Type) *Shape {
	if known := p.shapes[t]; known != nil {
		return known
	}
	s := &Shape{}
	p.shapes[t] = s
	switch t := t.(type) {
	case *types.Named:
		p.readDeclared(s, t.Obj(), t)
	case *types.Alias:
		s.isAlias = true
		p.readDeclared(s, t.Obj(), t)
	case *types.Pointer:
		s.form = pointerForm
		s.elem = p.shapeOf(t.Elem())
	case *types.Slice:
		s.form = listForm
		s.elem = p.shapeOf(t.Elem())
		if t.Elem() == types.Universe.Lookup("byte").Type() {
			s.form = bytesForm
		}
	case *types.Array:
		s.form = listForm
		s.elem = p.shapeOf(t.Elem())
	case *types.Map:
		s.form = mapForm
		s.elem = p.shapeOf(t.Elem())
	case *types.Struct:
		s.form = structForm
		s.fields = p.fieldsOf(t)
	case *types.Basic:
		if t.Kind() != types.Invalid {
			s.form = scalarForm
			s.scalar = scalarOf(t)
		}
	}
	return s
}

func (p *Program) readDeclared(s *Shape, name *types.TypeName, t types.Type) {
	s.Name = name.Name()
	if name.Pkg() != nil {
		s.importPath = name.Pkg().Path()
	}
	d := p.declarationOf(name)
	if d.written == nil {
		return
	}
	// With `type A B`, the markers of B hold for A too.
	declaredAs := p.Info.TypeOf(d.written)
	generic, mayBeGeneric := t.(interface{ TypeArgs() *types.TypeList })
	isInstance := mayBeGeneric && generic.TypeArgs().Len() > 0
	if declaredAs == nil || isInstance {
		declaredAs = t.Underlying()
	}
	s.form = declaredForm
	s.comments = d.comments
	if !s.isAlias {
		s.marshalsJSON = hasMethod(t, "MarshalJSON")
		s.marshalsText = hasMethod(t, "MarshalText")
	}
	s.elem = p.shapeOf(declaredAs)
}

func (p *Program) fieldsOf(s *types.Struct) []Field {
	var fields []Field
	for i := range s.NumFields() {
		v, tag := s.Field(i), TagOf(s, i)
		isHidden := !tag.hasTag && !v.Exported() && !v.Embedded()
		if tag.IsLeftOut || isHidden {
			continue
		}
		field := Field{Tag: tag, Name: v.Name(), Pos: p.Position(v.Pos()), Shape: p.shapeOf(v.Type()), IsVendored: !p.IsOwn(v.Pkg())}
		if d := p.declarationOf(v.Origin()); d.written != nil {
			field.goType = types.ExprString(d.written)
			field.comments = d.comments
			field.isOptionalByDefault = p.outlineOf(p.SourceOf(v.Pkg()).Package).isOptional
		}
		fields = append(fields, field)
	}
	return fields
}

func scalarOf(t *types.Basic) string {
	switch info := t.Info(); {
	case info&types.IsString != 0:
		return "string"
	case info&types.IsBoolean != 0:
		return "boolean"
	case info&types.IsInteger != 0:
		return "integer"
	}
	return "number"
}

// through follows the forms that lead to another shape.
func (s *Shape) through(forms ...form) *Shape {
	for range maxEmbedding {
		if !slices.Contains(forms, s.form) {
			break
		}
		s = s.elem
	}
	return s
}

func (s *Shape) underlying() *Shape { return s.through(declaredForm) }

// TypeName returns the name of a declared type, or of the one that it points to. For any other it is "".
func (s *Shape) TypeName() string { return s.through(pointerForm).Name }

// heldStruct returns the struct that a value holds, through pointers, lists and maps, or nil.
func (s *Shape) heldStruct() *Shape {
	if held := s.through(declaredForm, pointerForm, listForm, mapForm); held.form == structForm {
		return held
	}
	return nil
}

// mapElem returns what a map holds, through pointers and lists, or nil.
func (s *Shape) mapElem() *Shape {
	if held := s.through(declaredForm, pointerForm, listForm); held.form == mapForm {
		return held.elem
	}
	return nil
}

func (s *Shape) hasOwnEncoding() bool {
	for i := 0; s != nil && i < maxEmbedding; i++ {
		if s.marshalsJSON || s.marshalsText {
			return true
		}
		s = s.elem
	}
	return false
}

// jsonFields lists the fields of the struct that a value holds, with those of the structs that it embeds. It is not
// complete if one of those is from another module.
func (s *Shape) jsonFields() (fields []Field, complete bool) { return s.jsonFieldsAt(0) }

func (s *Shape) jsonFieldsAt(depth int) (fields []Field, complete bool) {
	held := s.heldStruct()
	if held == nil || depth > maxEmbedding {
		return nil, false
	}
	complete = true
	for _, field := range held.fields {
		switch {
		case field.Name == "TypeMeta":
		case field.IsInline:
			inner, known := field.Shape.jsonFieldsAt(depth + 1)
			fields = append(fields, inner...)
			complete = complete && known
		default:
			fields = append(fields, field)
		}
	}
	return fields, complete
}

// jsonField returns the first of those with a key.
func (s *Shape) jsonField(key string, depth int) (Field, bool) {
	held := s.heldStruct()
	if held == nil || depth > maxEmbedding {
		return Field{}, false
	}
	for i := range held.fields {
		switch field := &held.fields[i]; {
		case field.Name == "TypeMeta":
		case field.IsInline:
			if inner, isFound := field.Shape.jsonField(key, depth+1); isFound {
				return inner, true
			}
		case field.JSONName == key:
			found := *field
			found.Owner = s.through(pointerForm, listForm, mapForm).Name
			return found, true
		}
	}
	return Field{}, false
}

// goField returns the field, or the embedded struct, that has a name in Go, in whatever case.
func (s *Shape) goField(name string) (Field, bool) {
	fields, _ := s.jsonFields()
	if held := s.heldStruct(); held != nil {
		fields = append(fields, held.fields...)
	}
	i := slices.IndexFunc(fields, func(field Field) bool { return strings.EqualFold(field.Name, name) })
	if i < 0 {
		return Field{}, false
	}
	return fields[i], true
}

// JSONNames returns the keys of the struct that a value holds.
func (s *Shape) JSONNames() []string {
	var names []string
	fields, _ := s.jsonFields()
	for _, field := range fields {
		names = append(names, field.JSONName)
	}
	return names
}

// holds reports whether the struct of another shape is this one's, or lies within it.
func (s *Shape) holds(part *Shape) bool {
	seen := map[*Shape]bool{}
	var visit func(*Shape)
	visit = func(s *Shape) {
		if held := s.heldStruct(); held != nil && !seen[held] {
			seen[held] = true
			for _, field := range held.fields {
				visit(field.Shape)
			}
		}
	}
	visit(s)
	return seen[part.heldStruct()]
}
