package controller

import (
	"cmp"
	"maps"
	"slices"

	"github.com/colvet/colvet/internal/golang/gotypes"
	"github.com/colvet/colvet/internal/schema/colpath"
)

// Field is what is known of a status field.
type Field struct {
	Verdict
	// With No, GoName is the unwritten field as Type.Name, and Depth is its index in the path. Siblings are the fields
	// beside it that are written, by JSON name.
	GoName   string
	Siblings []Use
	Depth    int
}

// at returns the places that the keys lead to from the root of an object.
func (k *Kind) at(keys []string) places {
	all := places{k.Root}
	if converted := k.Converted[k.version]; converted != nil {
		all = append(all, converted)
	}
	for i, key := range keys {
		all = all.under(key, !k.trailOf(keys[:i+1]).IsOwn())
	}
	return all
}

// trailOf follows the keys in the version whose type has the most of them.
func (k *Kind) trailOf(keys []string) gotypes.Trail {
	var best gotypes.Trail
	for i, t := range k.Versions {
		trail := t.Follow(keys)
		winsTie := len(trail.Fields) == len(best.Fields) && trail.Missing == ""
		isFurther := len(trail.Fields) > len(best.Fields) || winsTie
		isBetter := !best.Whole && isFurther
		if i == 0 || isBetter {
			best = trail
		}
	}
	return best
}

// Writes answers whether the controller writes the field that the keys lead to from the root of an object.
func (k *Kind) Writes(keys []string) Field {
	if k == nil || len(keys) < 2 || keys[0] != "status" {
		return Field{}
	}
	trail := k.trailOf(keys)
	if trail.Missing != "" {
		return Field{Verdict: k.cannotTell("the Go type " + k.Name + " has no such field")}
	}
	found := k.at(keys).whole()
	if found.Write != nil {
		return Field{Verdict: k.yes(*found.Write, keys)}
	}
	if doubt := cmp.Or(found.Doubt, k.fieldDoubt(trail), k.patchDoubt(keys[len(keys)-1])); doubt != "" {
		return Field{Verdict: k.cannotTell(doubt)}
	}
	for _, field := range trail.Fields[min(1, len(trail.Fields)):] {
		// A struct that is never written is the cause, before any field in it.
		isBlank := field.Depth == len(keys)-1 || k.at(keys[:field.Depth+1]).whole() == Evidence{}
		if isBlank && !field.IsVendored {
			return Field{
				Verdict:  k.noUnless(""),
				GoName:   field.Owner + "." + field.Name,
				Siblings: k.writtenIn(keys[:field.Depth]),
				Depth:    field.Depth,
			}
		}
	}
	return Field{Verdict: k.cannotTell("the field is declared in another module, which may write it")}
}

// yes returns that answer, unless the write is in another version and a conversion may move it.
func (k *Kind) yes(write Write, keys []string) Verdict {
	for _, t := range k.Versions {
		if t.Kind.Version != k.version || write.Version == k.version {
			continue
		}
		for _, field := range t.Follow(keys).Fields {
			if place := k.analysis.Conversions[FieldAt{field.Pos, field.Name}]; place != "" && field.Depth > 0 {
				return Verdict{Reason: "it is written in another version, and converted at " + place}
			}
		}
	}
	return Verdict{Answer: Yes, Write: write}
}

// fieldDoubt returns why the last field of a trail may be written in an object that was not followed, or "".
func (k *Kind) fieldDoubt(trail gotypes.Trail) string {
	if len(trail.Fields) == 0 {
		return ""
	}
	return k.analysis.FieldDoubts[FieldAt{trail.Last().Pos, trail.Last().Name}]
}

// writtenIn returns the fields of a struct that the controller writes, in the order of their declaration.
func (k *Kind) writtenIn(keys []string) []Use {
	var written []Use
	for _, name := range k.trailOf(keys).Last().Shape.JSONNames() {
		if found := k.at(append(slices.Clip(keys), name)).whole(); found.Write != nil {
			written = append(written, Use{name, found.Write.Pos})
		}
	}
	return written
}

// PlaceOf counts from 1 where the field at the keys stands in its Go struct. It is 0 if that is not known.
func (k *Kind) PlaceOf(keys []string) int {
	if k == nil {
		return 0
	}
	for _, t := range k.Versions {
		if holder := t.Follow(keys[:len(keys)-1]); holder.Whole && t.Kind.Version == k.version {
			return slices.Index(holder.Last().Shape.JSONNames(), keys[len(keys)-1]) + 1
		}
	}
	return 0
}

// Values returns the constants that a string field is given, or else those that its type declares.
func (k *Kind) Values(keys []string) []string {
	if k == nil || !k.trailOf(keys).Whole {
		return nil
	}
	field := k.trailOf(keys).Last()
	typeName := field.Shape.TypeName()
	if typeName == "Duration" {
		return []string{"1h"}
	}
	if given := k.at(keys).texts(); len(given) > 0 {
		return NamesOf(given)
	}
	var values []string
	for _, t := range k.Versions {
		for _, declared := range t.Constants {
			if typeName != "" && declared.TypeName == typeName {
				values = append(values, declared.Value)
			}
		}
	}
	return values
}

// texts returns the constants that the places are given, in the order of the source.
func (all places) texts() []Use {
	var uses []Use
	seen := map[string]bool{}
	for _, p := range all {
		for _, text := range slices.Sorted(maps.Keys(p.Texts)) {
			if !seen[text] {
				seen[text] = true
				uses = append(uses, Use{text, p.Texts[text].Pos})
			}
		}
	}
	slices.SortStableFunc(uses, func(a, b Use) int {
		return cmp.Or(cmp.Compare(a.Pos.File, b.Pos.File), cmp.Compare(a.Pos.Line, b.Pos.Line))
	})
	return uses
}

// OmitsZero reports whether 0 or false can never be stored at the path.
func (k *Kind) OmitsZero(path *colpath.Path) bool {
	return k != nil && slices.ContainsFunc(k.Versions, func(t *gotypes.Type) bool { return t.OmitsZero(path) != nil })
}
