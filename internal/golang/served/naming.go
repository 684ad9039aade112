package served

import (
	"cmp"
	"go/ast"
	"go/types"
	"maps"
	"slices"
	"strings"

	"github.com/gobuffalo/flect"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/colvet/colvet/internal/golang/gotypes"
)

// servedName returns the name that users know a storage by, if that is sure.
func (r *reader) servedName(c candidate) (name schema.GroupVersionResource, isSure bool) {
	if c.isExact {
		name = c.stated
	} else {
		name = schema.GroupVersionResource{Group: r.servedGroup(c), Resource: r.servedPlural(c)}
		name.Version = r.servedVersion(name.Group, c.kind.Kind)
	}
	return name, name.Group != "" && name.Resource != ""
}

// servedPlural picks the spelling that is a key of some storage map. Where keys are computed, it takes the stated name if
// that is a plural which fits the kind.
func (r *reader) servedPlural(c candidate) string {
	kind := strings.ToLower(c.kind.Kind)
	stated := c.stated.Resource
	spellings := []string{strings.ToLower(stated), gotypes.PluralOf(stated), gotypes.PluralOf(c.kind.Kind)}
	keys := slices.DeleteFunc(spellings, func(plural string) bool { return !r.resources.known[plural] })
	if len(keys) == 0 && !c.isDefault {
		keys = r.keysThatStart(kind)
	}
	switch {
	case strings.Contains(stated, "/"):
		return ""
	case len(keys) > 0 || r.resources.isWhole():
		return only(keys)
	case isPlural(stated) && strings.HasPrefix(stated, strings.TrimSuffix(kind, "y")):
		return stated
	}
	return ""
}

// keysThatStart finds nodes for NodeMetrics. That is enough to list a resource, and too little to blame one.
func (r *reader) keysThatStart(kind string) []string {
	return slices.DeleteFunc(slices.Collect(maps.Keys(r.resources.known)), func(key string) bool {
		return !strings.HasPrefix(kind, flect.Singularize(key))
	})
}

func isPlural(name string) bool {
	return name == strings.ToLower(name) && strings.HasSuffix(name, "s") && flect.Pluralize(name) == name
}

func (r *reader) servedGroup(c candidate) string {
	groups := []string{c.stated.Group, c.kind.Group}
	switch {
	case cmp.Or(groups...) == "":
		return r.onlyGroup()
	case r.groups.isWhole():
		return only(slices.DeleteFunc(groups, func(group string) bool { return !r.groups.known[group] }))
	}
	return only(groups)
}

// onlyGroup returns "" unless the repository serves just one.
func (r *reader) onlyGroup() string {
	hasOneUnnamed := len(r.groups.known) == 0 && r.groups.unknown == 1
	if !hasOneUnnamed {
		return r.groups.only()
	}
	var groups []string
	for _, service := range r.services {
		groups = append(groups, service.Group)
	}
	return only(groups)
}

func (r *reader) servedVersion(group, kind string) string {
	var ofServices, ofTypes []string
	for _, service := range r.services {
		if service.Group == group {
			ofServices = append(ofServices, service.Version)
		}
	}
	for _, declared := range r.program.Kinds() {
		if declared.Kind.GroupKind() == (schema.GroupKind{Group: group, Kind: kind}) && declared.HasUsualVersion() {
			ofTypes = append(ofTypes, declared.Kind.Version)
		}
	}
	return cmp.Or(r.versions.only(), only(ofServices), only(ofTypes))
}

// kindMadeBy returns the kind that a function such as New returns. The group is known only for a type of the repository's.
func (r *reader) kindMadeBy(function *ast.FuncDecl) schema.GroupKind {
	if function == nil {
		return schema.GroupKind{}
	}
	result := onlyResultOf(function.Body)
	_, isPointer := r.info.TypeOf(result).(*types.Pointer)
	made := namedType(r.info.TypeOf(result))
	if !isPointer || made == nil {
		return schema.GroupKind{}
	}
	kind := schema.GroupKind{Kind: made.Obj().Name()}
	if r.program.IsOwn(made.Obj().Pkg()) {
		kind.Group = r.program.SourceOf(made.Obj().Pkg()).Group()
	}
	return kind
}
