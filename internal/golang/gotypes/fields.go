package gotypes

import (
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/colpath"
	"github.com/colvet/colvet/internal/sys/spell"
)

// Trail is how far some keys lead through a type.
type Trail struct {
	Fields []Field
	// Whole is set when every key was found.
	Whole bool
	// Missing is the key that the last struct certainly lacks.
	Missing string
}

// Follow looks the keys of a path up, list steps aside.
func (t *Type) Follow(keys []string) Trail {
	var trail Trail
	current := t.Shape
	for depth, key := range keys {
		if elem := current.mapElem(); elem != nil {
			current = elem
			continue
		}
		field, isFound := current.jsonField(key, 0)
		if !isFound {
			if _, complete := current.jsonFields(); complete && !current.hasOwnEncoding() {
				trail.Missing = key
			}
			return trail
		}
		field.Depth = depth
		trail.Fields = append(trail.Fields, field)
		current = field.Shape
	}
	trail.Whole = len(trail.Fields) > 0
	return trail
}

// JSONKeys returns the keys of a path in which Go's names stand for some of them. The name of an embedded struct has no key.
func (t *Type) JSONKeys(names []string) []string {
	var keys []string
	current := t.Shape
	for i, name := range names {
		field, isFound := current.jsonField(name, 0)
		if !isFound {
			field, isFound = current.goField(name)
		}
		if !isFound {
			return append(keys, names[i:]...)
		}
		if !field.IsInline {
			keys = append(keys, field.JSONName)
		}
		current = field.Shape
	}
	return keys
}

// IsOwn reports whether the trail is whole, and ends in a field that the repository declares.
func (t Trail) IsOwn() bool { return t.Whole && !t.Last().IsVendored }

// Last returns the field at the end of a whole trail.
func (t Trail) Last() Field { return t.Fields[len(t.Fields)-1] }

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
	names := target.FieldNames()
	if len(names) < 2 || names[0] != "status" {
		return nil
	}
	least := target.Limits().Minimum
	isNeverZero := least != nil && *least > 0
	// A default puts the value back.
	hasDefault := target.Schema().Default.Object != nil
	zeroMeansNone := spell.WordsOf(names[len(names)-1]).Ends("generation port id revision")
	if isNeverZero || hasDefault || zeroMeansNone {
		return nil
	}
	trail := t.Follow(names)
	if !trail.Whole {
		return nil
	}
	field := trail.Last()
	found := &OmittedZero{Pos: field.Pos, Name: field.Name, GoType: field.goType, Zero: "0"}
	switch scalar := field.Shape.underlying().scalar; {
	case !field.OmitsZero || scalar == "" || scalar == "string":
		return nil
	case scalar == "boolean":
		found.Zero = "false"
	}
	return found
}

// HidesBadNews reports whether 0 or false is something that a user looks for in the field, as in a count of ready replicas.
// A total or a setting is zero only until it is known.
func (z *OmittedZero) HidesBadNews() bool {
	if z == nil {
		return false
	}
	if z.Zero == "false" {
		return true
	}
	words := spell.WordsOf(z.Name)
	isTotal := words.Has("count num number") && !words.Has("ready available healthy running active succeeded failed")
	return !isTotal && !words.Has("total desired expected min max size capacity seconds bytes")
}
