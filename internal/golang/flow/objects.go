package flow

import (
	"cmp"
	"go/ast"
	"go/types"
	"maps"
	"slices"
	"strings"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/colvet/colvet/internal/golang/controller"
	"github.com/colvet/colvet/internal/golang/gotypes"
)

// objects is what is known of the kinds, and of the places that hold their objects.
type objects struct {
	kinds []*kind
	// versions holds nil for each type that was found to be no kind's.
	versions map[*types.TypeName]*version
	// statusTypes and statusFields are the structs and lists that lie in some status, and their fields.
	statusTypes  typeutil.Map
	statusFields map[*types.Var]bool
	// typeFields are the fields of a status that may hold a condition's type.
	typeFields map[*types.Var]bool
	// specTypes are the structs that lie in some spec.
	specTypes, bulk map[types.Type]bool
	// apart are the structs of those types that are written to outside any object.
	apart []*cell
	// loose holds a cell for each of those types, with the values of it that belong to no known object.
	loose typeutil.Map
	// untypedStatus gathers the field Status of each value of no known type.
	untypedStatus *cell
	writes        map[*assignment]*write
	strays        []stray
	arrivals      map[arrival]bool
	// inPlace are the calls that update a condition where it stands. reordered has the kinds whose code may move one,
	// and nil for code that works on no one kind.
	inPlace   []inPlace
	reordered map[*kind]bool
	// anyKind has the saves of objects whose kind is not known.
	// noKind has those of them in code that works on no one kind.
	anyKind, noKind kind
}

// kind is a kind with a status.
type kind struct {
	facts    *controller.Kind
	group    string
	versions []*version
	// saves holds the first call that may save an object in each way, and rawSaves the same for a patch or an
	// unstructured object.
	saves, rawSaves [savings]*step
	// isSavedByFramework is set if an outside reconciler saves whatever the project's code has done to an object.
	isSavedByFramework bool
}

// version is one Go type of a kind.
type version struct {
	kind *kind
	typ  types.Type
	// name is "" for a type that no CRD names.
	name string
	// given gathers the objects that a library's functions are given.
	given *cell
	// converted is the object that a conversion webhook makes.
	converted *cell
	// server is the object as the server returns it.
	server *cell
	// These gather the objects that are saved, that are encoded, and that are written to at all.
	saved             [savings]*cell
	encoded, anywhere *cell
}

// saving is how an object is sent to the server.
type saving int

const (
	bySubresource saving = iota
	byObject
	savings
)

func (s *solver) readKinds(facts *controller.Analysis) {
	s.untypedStatus = s.newCell(nil)
	for _, known := range facts.Kinds {
		if !known.HasStatus() {
			continue
		}
		k := &kind{facts: known, group: known.Versions[0].Kind.Group}
		s.kinds = append(s.kinds, k)
		for _, t := range known.Versions {
			declared := s.program.Check(t.Package).Types.Scope().Lookup(t.Shape.Name)
			if named, ok := types.Unalias(declared.Type()).(*types.Named); ok && s.versions[named.Obj()] == nil {
				s.addVersion(k, named).name = t.Kind.Version
			}
		}
	}
}

func (s *solver) addVersion(k *kind, typ *types.Named) *version {
	v := &version{kind: k, typ: typ}
	s.versions[typ.Obj()] = v
	k.versions = append(k.versions, v)
	v.server = s.sourceCell(typ, &source{how: stored})
	v.encoded = s.newCell(typ)
	v.anywhere = s.newCell(typ)
	v.converted = s.newCell(typ)
	v.given = s.newCell(typ)
	v.saved = [savings]*cell{s.newCell(typ), s.newCell(typ)}
	for _, f := range s.fieldsOf(typ) {
		if f.JSONName == "spec" {
			maps.Copy(s.specTypes, s.structsIn(known(f.Type())))
		}
	}
	s.addStatusOf(typ, 0)
	return v
}

// versionOf returns nil unless the type is a kind's. The first question about a type may add it as a version, and with
// it more status types, so the order of this and isStatusType matters.
func (s *solver) versionOf(t types.Type) *version {
	named, ok := t.(*types.Named)
	if !ok {
		return nil
	}
	v, isKnown := s.versions[named.Obj()]
	if !isKnown && s.shipped != nil {
		s.versions[named.Obj()] = nil
		if k := s.kindStoodForBy(named); k != nil {
			v = s.addVersion(k, named)
		}
	}
	return v
}

func (s *solver) isObjectOrStatus(t types.Type) bool {
	return s.versionOf(t) != nil || s.isStatusType(t)
}

// kindStoodForBy finds the kind of a type that no CRD names: a version that is not served, a copy of the type, its
// apply configuration, or a type that is declared as it.
func (s *solver) kindStoodForBy(named *types.Named) *kind {
	pkg, name := s.program.SourceOf(named.Obj().Pkg()), named.Obj().Name()
	if pkg == nil || !isStruct(named) || s.fieldsOf(named)["Status"] == nil {
		return nil
	}
	if pkg.Generated == gotypes.ApplyConfigurations {
		name = strings.TrimSuffix(name, "ApplyConfiguration")
	} else if s.fieldsOf(named)["ObjectMeta"] == nil {
		return nil
	}
	holdsAPITypes := pkg.IsAPI() || pkg.Generated == gotypes.ApplyConfigurations
	isDeclaredAs := func(v *version) bool { return v.typ.Underlying() == named.Underlying() }
	matching := slices.DeleteFunc(slices.Clone(s.kinds), func(k *kind) bool {
		hasName := k.facts.Name == name && pkg.MayBeOf(k.group) && holdsAPITypes
		return !hasName && !slices.ContainsFunc(k.versions, isDeclaredAs)
	})
	if len(matching) != 1 {
		return nil
	}
	return matching[0]
}

func (s *solver) mayDeclareKind(pkg *gotypes.Package) bool {
	return slices.ContainsFunc(s.kinds, func(k *kind) bool { return pkg.MayBeOf(k.group) && s.program.HasType(pkg, k.facts.Name) })
}

// noteObjectAround makes sure that a write to a part of an object is seen, saved or not.
func (s *solver) noteObjectAround(part *cell) {
	for c := part; c != nil && c.setMark(writtenMark); c = c.parent {
		if c.object == nil && isStruct(c.typ) && s.isStatusType(c.typ) {
			s.apart = append(s.apart, c)
		}
	}
	for c := part; c != nil && c.object != nil; c = c.above() {
		if s.versionOf(c.typ) != nil && !c.isBacking && c.setMark(objectMark) {
			s.connect(c.object.anywhere, edge{from: c, copying: deep})
		}
	}
}

// noteLoose makes sure that a write to what may be part of a status is seen, though its object is not known.
func (s *solver) noteLoose(c *cell) {
	if c.isBacking {
		c = s.child(c, elementKey)
	}
	if !s.isStatusType(c.typ) {
		return
	}
	all, _ := s.loose.At(c.typ).(*cell)
	if all == nil {
		all = s.newCell(c.typ)
		s.loose.Set(c.typ, all)
	}
	s.connect(all, edge{from: c, copying: deep})
}

// noteMade records the kind that a value is made for.
func (in *instance) noteMade(c *cell, e ast.Expr) {
	c.anchor = in.anchor
	if in.isOwnType(c.typ) && !in.isStatusType(c.typ) {
		c.anchor = cmp.Or(in.kindShownBy([]ast.Expr{e}), in.anchor)
	}
}

// kindWorkedOn returns the kind of the object that a cell lies in, or else the one that it was made for, or nil.
func (c *cell) kindWorkedOn() *kind {
	if c.object != nil {
		return c.object.kind
	}
	return c.anchor
}

// write is an assignment to a field of a status. If no reading of it finds a target, the trail to it was lost.
type write struct {
	field   *types.Var
	at      *step
	reached bool
}

func (s *solver) noteWrite(field *types.Var, a *assignment, at *step) (reached *bool) {
	if !s.statusFields[field] {
		return new(bool)
	}
	if s.writes[a] == nil {
		s.writes[a] = &write{field: field, at: at}
	}
	return &s.writes[a].reached
}
