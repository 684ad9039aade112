package controller

import (
	"go/types"
	"slices"

	"github.com/colvet/colvet/internal/input/gotypes"
)

// Field is what is known of a status field.
type Field struct {
	Answer
	// GoName is the field as Type.Name. With No, Siblings are the fields beside it that are written, by JSON name,
	// and Depth is its index in the path.
	GoName   string
	Siblings []Use
	Depth    int
}

// Writes answers whether the controller writes the field that the keys lead to from the root of an object.
func (k *Kind) Writes(keys []string) Field {
	if k == nil || len(keys) < 2 || keys[0] != "status" {
		return Field{}
	}
	if k.isProviderConfig() && keys[1] == "users" {
		return Field{Answer: Yes}
	}
	var answers []Field
	for _, t := range k.versions {
		if trail := t.Follow(keys); len(trail.Fields) > 1 {
			answers = append(answers, k.writesTrail(t, trail, k.base.Writes(keys).Answer == Yes))
		}
	}
	for _, wanted := range []Answer{Yes, CannotTell, No} {
		if i := slices.IndexFunc(answers, func(f Field) bool { return f.Answer == wanted }); i >= 0 {
			return answers[i]
		}
	}
	return Field{}
}

func (k *Kind) writesTrail(t *gotypes.Type, trail gotypes.Trail, wasWritten bool) Field {
	w := k.analysis.fields
	var fromSpec map[*types.Struct]bool
	if spec := t.Follow([]string{"spec"}); spec.Whole {
		fromSpec = gotypes.StructsUnder(spec.Last().Type())
	}
	for depth, field := range trail.Fields[1:] {
		key, _ := w.keyOf(field.Var)
		if len(w.sites[key]) > 0 {
			continue
		}
		siblings := k.writtenIn(trail.Fields[depth].Type())
		if len(siblings) == 0 && !wasWritten || fromSpec[field.Owner] || slices.Contains(frameworkFields, field.JSONName) || w.mayWrite(field) {
			return Field{}
		}
		return Field{No, key.owner + "." + key.name, siblings, depth + 1}
	}
	return Field{Answer: Yes}
}

// writtenIn returns the fields of a struct that the controller writes.
func (k *Kind) writtenIn(t types.Type) []Use {
	var written []Use
	fields, _ := gotypes.FieldsOf(gotypes.StructOf(t))
	for _, field := range fields {
		key, _ := k.analysis.fields.keyOf(field.Var)
		if pos, ok := k.analysis.fields.byController[key]; ok {
			written = append(written, Use{field.JSONName, pos})
		}
	}
	return written
}

// Values returns the constants that a string field is given, or else those that its type declares.
func (k *Kind) Values(keys []string) []string {
	if k == nil {
		return nil
	}
	var values []string
	for _, t := range k.versions {
		if trail := t.Follow(keys); trail.Whole {
			key, _ := k.analysis.fields.keyOf(trail.Last().Var)
			if given := k.analysis.fields.values[key]; len(given) > 0 {
				return given
			}
			for _, declared := range t.Constants() {
				if declared.TypeName != "" && declared.TypeName == gotypes.NameOf(trail.Last().Type()) {
					values = append(values, declared.Value)
				}
			}
		}
	}
	return values
}
