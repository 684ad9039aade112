package controller

import (
	"cmp"
	"go/types"
	"slices"

	"github.com/colvet/colvet/internal/golang/gotypes"
	"github.com/colvet/colvet/internal/schema/colpath"
	"github.com/colvet/colvet/internal/sys/spell"
)

// Field is what is known of a status field.
type Field struct {
	Verdict
	// GoName is the field as Type.Name. With No, Siblings are the fields beside it that are written, by JSON name,
	// and Depth is its index in the path.
	GoName   string
	Siblings []Use
	Depth    int
}

// Writes answers whether the controller writes the field that the keys lead to from the root of an object. A write
// in one version counts for all.
func (k *Kind) Writes(keys []string) Field {
	if k == nil || len(keys) < 2 || keys[0] != "status" {
		return Field{}
	}
	var answers []Field
	for _, t := range k.versions {
		if trail := t.Follow(keys); len(trail.Fields) > 0 {
			answers = append(answers, k.writesTrail(trail, keys))
		}
	}
	isCertain := func(f Field) bool { return f.Answer == Yes }
	// A version that lacks the field says nothing of it.
	isDoubt := func(f Field) bool { return f.Answer == CannotTell && f.GoName != "" }
	for _, matches := range []func(Field) bool{isCertain, isDoubt, func(f Field) bool { return f.Answer == No }} {
		if i := slices.IndexFunc(answers, matches); i >= 0 {
			return answers[i]
		}
	}
	return Field{Verdict: k.cannotTell("the Go type " + k.Name + " has no such field")}
}

func (k *Kind) writesTrail(trail gotypes.Trail, keys []string) Field {
	c := k.analysis.code
	var last site
	above := k.wholeDoubts[fieldKey{}]
	for depth, field := range trail.Fields[1:] {
		key := c.keyOf(field.Var)
		if sites := k.fields[key]; len(sites) > 0 {
			last, above = sites[0], cmp.Or(k.wholeDoubts[key], above)
			continue
		}
		found := Field{GoName: key.owner + "." + key.name, Depth: depth + 1}
		if found.Verdict = k.unwritten(field, key, above); found.Answer == No {
			found.Siblings = k.writtenIn(trail.Fields[depth].Type())
		}
		return found
	}
	switch next := keys[min(len(trail.Fields), len(keys)-1)]; {
	case trail.Missing != "":
		return Field{}
	case len(trail.Fields) > 1:
		return Field{Verdict: Verdict{Answer: Yes, Pos: c.position(last)}}
	case len(k.fields[foreignKey(next)]) > 0:
		return Field{Verdict: Verdict{Answer: Yes, Pos: c.position(k.fields[foreignKey(next)][0])}}
	}
	return Field{Verdict: k.cannotTell("the field is declared in another module, which may write it"), GoName: keys[1]}
}

// unwritten answers for a field that no write is seen to reach. above is why something over it may be filled whole.
func (k *Kind) unwritten(field gotypes.Field, key fieldKey, above string) Verdict {
	c := k.analysis.code
	if sites := k.fields[foreignKey(field.JSONName)]; len(sites) > 0 {
		return Verdict{Answer: Yes, Pos: c.position(sites[0])}
	}
	doubt := cmp.Or(k.fieldDoubts[key], k.fieldDoubts[foreignKey(field.JSONName)], above)
	switch {
	case doubt != "":
		return k.cannotTell(doubt)
	case c.IsVendored(field.Pkg()):
		return k.cannotTell("the field is declared in another module, which may write it")
	case k.library != "" && (field.JSONName == "observedGeneration" || field.JSONName == "conditions"):
		return k.cannotTell(k.library)
	case c.scriptsMention(k, "status."+field.JSONName, `"`+field.JSONName+`"`, `"`+field.JSONName+`\"`):
		return k.cannotTell("a script in the repository may patch it")
	case k.IsHere() || k.isAbandoned():
		return k.no()
	}
	return k.cannotTell("")
}

// writtenIn returns the fields of a struct that the controller writes.
func (k *Kind) writtenIn(t types.Type) []Use {
	var written []Use
	fields, _ := gotypes.FieldsOf(gotypes.StructOf(t))
	for _, field := range fields {
		if sites := k.fields[k.analysis.code.keyOf(field.Var)]; len(sites) > 0 {
			written = append(written, Use{field.JSONName, k.analysis.code.position(sites[0])})
		}
	}
	return written
}

// Values returns the constants that a string field is given, or else those that its type declares.
func (k *Kind) Values(keys []string) []string {
	if k == nil {
		return nil
	}
	k.analysis.asking.Lock()
	defer k.analysis.asking.Unlock()
	var values []string
	for _, t := range k.versions {
		trail := t.Follow(keys)
		if !trail.Whole {
			continue
		}
		if written, ok := k.analysis.code.typeExprs[trail.Last().Var]; ok && nameOf(written.expr()) == "Duration" {
			return []string{"1h"}
		}
		// Free text, such as a message, makes no lifelike cell.
		if spell.WordsOf(trail.Last().Name()).Ends("phase state status health result") {
			given, _ := k.analysis.code.valuesOf(k.fields[k.analysis.code.keyOf(trail.Last().Var)])
			if len(given) > 0 {
				return NamesOf(given)
			}
		}
		for _, declared := range t.Constants() {
			if declared.TypeName != "" && declared.TypeName == gotypes.NameOf(trail.Last().Type()) {
				values = append(values, declared.Value)
			}
		}
	}
	return values
}

// Labels answers whether some item of the list at the keys is given the value under the key. It also returns the
// values that are given.
func (k *Kind) Labels(list []string, key, value string) (Verdict, []Use) {
	listField := k.Writes(list)
	if listField.Answer != Yes {
		return Verdict{Reason: listField.Reason}, nil
	}
	k.analysis.asking.Lock()
	defer k.analysis.asking.Unlock()
	c := k.analysis.code
	var sites []site
	for _, t := range k.versions {
		if trail := t.Follow(append(slices.Clip(list), key)); trail.Whole && !c.IsVendored(trail.Last().Pkg()) {
			item := c.keyOf(trail.Last().Var)
			if doubt := cmp.Or(
				k.fieldDoubts[item],
				k.wholeDoubts[c.keyOf(trail.Fields[len(trail.Fields)-2].Var)],
			); doubt != "" &&
				len(k.fields[item]) == 0 {
				return k.cannotTell(doubt), nil
			}
			sites = append(sites, k.fields[item]...)
		} else if trail := t.Follow(list); trail.Whole {
			sites = append(sites, c.labelsOfForeignItems(trail.Last().Var, key)...)
		}
	}
	given, doubt := c.valuesOf(sites)
	if i := slices.IndexFunc(given, func(use Use) bool { return use.Name == value }); i >= 0 {
		return Verdict{Answer: Yes, Pos: given[i].Pos}, given
	}
	if doubt != "" || len(given) == 0 {
		return k.cannotTell(cmp.Or(doubt, "the items are made in another module")), given
	}
	return k.no(), given
}

// NamesOf returns the names of the uses.
func NamesOf(uses []Use) []string {
	var names []string
	for _, use := range uses {
		names = append(names, use.Name)
	}
	return names
}

// OmitsZero reports whether 0 or false can never be stored at the path.
func (k *Kind) OmitsZero(path *colpath.Path) bool {
	return k != nil && slices.ContainsFunc(k.versions, func(t *gotypes.Type) bool { return t.OmitsZero(path) != nil })
}
