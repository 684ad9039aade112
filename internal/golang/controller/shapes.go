package controller

import (
	"go/types"
	"slices"

	"github.com/colvet/colvet/internal/golang/gotypes"
	"github.com/colvet/colvet/internal/sys/spell"
)

// fieldKey names a field by its struct. It is the same in each version of a kind, so a write in one counts for all.
type fieldKey struct{ owner, name string }

// foreignKey names a field whose struct is not known, by its Go or its JSON name.
func foreignKey(name string) fieldKey { return fieldKey{name: spell.Letters(name)} }

// shapes says which Go types are whose.
type shapes struct {
	all kinds
	// roots holds the types of the kinds in any version. One of a kind that is not in the run has none.
	roots map[*types.TypeName]kinds
	// inStatus holds the kinds whose status has a struct. shared is set for one that more than that status has.
	inStatus map[*types.Struct]kinds
	shared   map[*types.Struct]bool
	// isStatus is set for the struct of a status itself.
	isStatus map[*types.Struct]bool
	// structOf and names give each field its struct, and each struct its name.
	structOf map[*types.Var]*types.Struct
	names    map[*types.Struct]string
}

func shapesOf(program *gotypes.Program, all kinds) shapes {
	s := shapes{
		all: all, roots: map[*types.TypeName]kinds{}, inStatus: map[*types.Struct]kinds{}, shared: map[*types.Struct]bool{},
		structOf: map[*types.Var]*types.Struct{}, names: map[*types.Struct]string{}, isStatus: map[*types.Struct]bool{},
	}
	for _, pkg := range program.Checked {
		for _, name := range pkg.Types.Scope().Names() {
			declared, ok := pkg.Types.Scope().Lookup(name).(*types.TypeName)
			if !ok || declared.IsAlias() {
				continue
			}
			s.nameStruct(declared.Type().Underlying(), name)
			if own, isRoot := kindsOfRoot(all, pkg, declared); isRoot {
				s.addRoot(declared, own)
			}
		}
	}
	return s
}

// kindsOfRoot also knows a kind by its name in another package of its group, which holds a version that is not served.
func kindsOfRoot(all kinds, pkg *gotypes.Package, declared *types.TypeName) (own kinds, isRoot bool) {
	isRoot = gotypes.Embeds(declared.Type(), "ObjectMeta")
	for _, k := range all {
		isVersion := func(t *gotypes.Type) bool { return t.Name == declared }
		if k.Name == declared.Name() && slices.ContainsFunc(k.versions, isVersion) {
			return kinds{k}, true
		}
		if k.Name == declared.Name() && pkg.MayBeOf(k.versions[0].Kind.Group) {
			own = own.plus(k)
		}
	}
	return own, isRoot || len(own) > 0 && pkg.IsAPI()
}

func (s shapes) addRoot(root *types.TypeName, own kinds) {
	s.roots[root] = own
	fields, _ := gotypes.FieldsOf(gotypes.StructOf(root.Type()))
	for _, field := range fields {
		isStatus := field.JSONName == "status" || field.Name() == "Status"
		if isStatus {
			s.isStatus[gotypes.StructOf(field.Type())] = true
		}
		for part := range gotypes.StructsUnder(field.Type()) {
			if isStatus {
				s.inStatus[part] = s.inStatus[part].plus(own...)
			}
			s.shared[part] = s.shared[part] || !isStatus || len(own) == 0 || len(s.inStatus[part]) > 1
		}
	}
}

func (s shapes) nameStruct(t types.Type, name string) {
	fields, ok := t.(*types.Struct)
	if !ok || s.names[fields] != "" {
		return
	}
	s.names[fields] = name
	for field := range fields.Fields() {
		s.structOf[field] = fields
		s.nameStruct(field.Type(), name+"."+field.Name())
	}
}

func (s shapes) keyOf(field *types.Var) fieldKey {
	return fieldKey{s.names[s.structOf[field.Origin()]], field.Name()}
}

// rootOf returns the kinds of which a type is the root, and whether it is one.
func (s shapes) rootOf(t types.Type) (kinds, bool) {
	named, ok := t.(*types.Named)
	if !ok {
		return nil, false
	}
	own, isRoot := s.roots[named.Origin().Obj()]
	return own, isRoot
}

// soleOwner returns the kind whose status alone has the struct that a type holds.
func (s shapes) soleOwner(t types.Type) kinds {
	if t == nil {
		return nil
	}
	if part := gotypes.StructOf(t); !s.shared[part] {
		return s.inStatus[part]
	}
	return nil
}

// withStruct returns the kinds whose status has a struct of that name, as apply configurations are named after.
func (s shapes) withStruct(name string) kinds {
	var found kinds
	for part, own := range s.inStatus {
		if s.names[part] == name {
			found = found.plus(own...)
		}
	}
	return found
}
