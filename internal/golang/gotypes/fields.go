package gotypes

import (
	"cmp"
	"go/types"
	"reflect"
	"slices"
	"strings"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/colpath"
	"github.com/colvet/colvet/internal/sys/spell"
)

// maxEmbedding ends the following of types that embed each other in a circle.
const maxEmbedding = 16

// Field is a field of a struct that is encoded as JSON.
type Field struct {
	*types.Var
	JSONName string
	Options  []string
	// Owner is the struct that declares it.
	Owner *types.Struct
}

// StructOf returns the struct that a value of the type holds, through pointers, lists and maps, or nil.
func StructOf(t types.Type) *types.Struct {
	for range maxEmbedding {
		switch u := t.Underlying().(type) {
		case *types.Struct:
			return u
		case interface{ Elem() types.Type }:
			t = u.Elem()
		default:
			return nil
		}
	}
	return nil
}

// FieldsOf lists a struct's JSON fields, with those of the structs that it embeds. It is not complete if one of
// those is from another module.
func FieldsOf(s *types.Struct) (fields []Field, complete bool) { return fieldsOf(s, 0) }

func fieldsOf(s *types.Struct, depth int) (fields []Field, complete bool) {
	if s == nil || depth > maxEmbedding {
		return nil, false
	}
	complete = true
	for i := range s.NumFields() {
		v, tag := s.Field(i), strings.Split(reflect.StructTag(s.Tag(i)).Get("json"), ",")
		switch {
		case tag[0] == "-" || v.Name() == "TypeMeta":
		case tag[0] == "" && (v.Embedded() || slices.Contains(tag[1:], "inline")):
			inner, known := fieldsOf(StructOf(v.Type()), depth+1)
			fields, complete = append(fields, inner...), complete && known
		default:
			fields = append(fields, Field{v, cmp.Or(tag[0], v.Name()), tag[1:], s})
		}
	}
	return fields, complete
}

// Trail is how far some keys lead through a type.
type Trail struct {
	Fields []Field
	// Whole is set when every key was found.
	Whole bool
	// Missing is the key that the last struct certainly lacks, and Siblings are the keys that it has.
	Missing  string
	Siblings []string
}

// Follow looks the keys of a path up, list steps aside.
func (t *Type) Follow(keys []string) Trail {
	var trail Trail
	current := t.Name.Type()
	for _, key := range keys {
		if elem, isMap := mapElem(current); isMap {
			current = elem
			continue
		}
		fields, complete := FieldsOf(StructOf(current))
		i := slices.IndexFunc(fields, func(f Field) bool { return f.JSONName == key })
		if i < 0 {
			if complete && !encodesItself(current) {
				trail.Missing = key
				for _, f := range fields {
					trail.Siblings = append(trail.Siblings, f.JSONName)
				}
			}
			return trail
		}
		trail.Fields, current = append(trail.Fields, fields[i]), fields[i].Type()
	}
	trail.Whole = len(trail.Fields) > 0
	return trail
}

// LacksMostOf reports whether the type certainly has fewer than half of the keys of a spec.
func (t *Type) LacksMostOf(specKeys []string) bool {
	lacking := slices.DeleteFunc(slices.Clone(specKeys), func(key string) bool { return t.Follow([]string{"spec", key}).Missing != key })
	return 2*len(lacking) > len(specKeys) && len(lacking) > 2
}

// Last returns the field at the end of a whole trail.
func (t Trail) Last() Field { return t.Fields[len(t.Fields)-1] }

func mapElem(t types.Type) (types.Type, bool) {
	for range maxEmbedding {
		container, ok := t.Underlying().(interface{ Elem() types.Type })
		if !ok {
			break
		}
		t = container.Elem()
		if _, isMap := container.(*types.Map); isMap {
			return t, true
		}
	}
	return nil, false
}

func encodesItself(t types.Type) bool {
	for range maxEmbedding {
		if method, _, _ := types.LookupFieldOrMethod(t, true, nil, "MarshalJSON"); method != nil {
			return true
		}
		container, ok := t.Underlying().(interface{ Elem() types.Type })
		if !ok {
			break
		}
		t = container.Elem()
	}
	return false
}

// Embeds reports whether a struct embeds a type of that name.
func Embeds(t types.Type, name string) bool {
	s := StructOf(t)
	return s != nil && slices.ContainsFunc(slices.Collect(s.Fields()), func(v *types.Var) bool { return v.Embedded() && v.Name() == name })
}

// StructsUnder returns the struct that a type holds, and all that lie within it.
func StructsUnder(t types.Type) map[*types.Struct]bool {
	all := map[*types.Struct]bool{}
	var visit func(types.Type)
	visit = func(t types.Type) {
		if s := StructOf(t); s != nil && !all[s] {
			all[s] = true
			for v := range s.Fields() {
				visit(v.Type())
			}
		}
	}
	visit(t)
	return all
}

func (t *Type) holds(part *types.TypeName) bool {
	return StructsUnder(t.Name.Type())[StructOf(part.Type())]
}

// OmittedZero is a status field whose zero value is never stored.
type OmittedZero struct {
	Pos model.Position
	// Name and GoType are as the struct declares them.
	Name, GoType string
	// Zero is "0" or "false".
	Zero string
}

// OmitsZero returns the field at the end of a status path if it is a counter or a flag that is left out
// when zero, or else nil.
func (t *Type) OmitsZero(p *colpath.Path) *OmittedZero {
	if t == nil || len(p.Targets) != 1 {
		return nil
	}
	target := p.Targets[0]
	names, least := target.FieldNames(), target.Limits().Minimum
	// A default puts the value back. For a generation or a port, 0 does mean "none".
	if len(names) < 2 || names[0] != "status" || target.Schema().Default.Object != nil || least != nil && *least > 0 ||
		spell.WordsOf(names[len(names)-1]).Ends("generation port id revision") {
		return nil
	}
	trail := t.Follow(names)
	if !trail.Whole {
		return nil
	}
	field := trail.Last()
	basic, ok := field.Type().Underlying().(*types.Basic)
	if !ok || !slices.Contains(field.Options, "omitempty") && !slices.Contains(field.Options, "omitzero") {
		return nil
	}
	found := &OmittedZero{
		Pos: t.program.Position(field.Pos()), Name: field.Name(), GoType: types.TypeString(field.Type(), t.qualifier), Zero: "0",
	}
	switch {
	case basic.Info()&types.IsBoolean != 0:
		found.Zero = "false"
	case basic.Info()&types.IsNumeric == 0:
		return nil
	}
	return found
}

func (t *Type) qualifier(pkg *types.Package) string {
	if pkg == t.Name.Pkg() {
		return ""
	}
	return pkg.Name()
}

// HidesBadNews reports whether 0 or false is something that a user looks for in the field, as in a count of ready replicas.
// A total or a setting is zero only until it is known.
func (z *OmittedZero) HidesBadNews() bool {
	if z == nil {
		return false
	}
	words := spell.WordsOf(z.Name)
	isTotal := words.Has("count num number") && !words.Has("ready available healthy running active succeeded failed")
	return z.Zero == "false" || !isTotal && !words.Has("total desired expected min max size capacity seconds bytes")
}
