package input

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/sys/spell"
)

// Selection narrows a run to some resources. The zero value has them all.
type Selection struct {
	// Resources and Ignore hold names as kubectl takes them. Groups may hold patterns such as *.example.com.
	Resources, Groups, Ignore []string
}

// Has reports whether the resource is selected.
func (s Selection) Has(r model.Resource) bool {
	names := func(name string) bool { return isNamed(r, name) }
	if len(s.Resources) > 0 && !slices.ContainsFunc(s.Resources, names) {
		return false
	}
	return s.hasGroup(r.Group) && !slices.ContainsFunc(s.Ignore, names)
}

// MayHaveGroup reports whether a resource of the group could be selected, when its resources are not known.
func (s Selection) MayHaveGroup(group string) bool {
	inGroup := func(name string) bool { return strings.HasSuffix(name, "."+group) }
	mayBeNamed := len(s.Resources) == 0 || slices.ContainsFunc(s.Resources, inGroup)
	return s.hasGroup(group) && mayBeNamed
}

func (s Selection) hasGroup(group string) bool {
	return len(s.Groups) == 0 || slices.ContainsFunc(s.Groups, func(pattern string) bool { return matchesGroup(pattern, group) })
}

func matchesGroup(pattern, group string) bool {
	matched, _ := path.Match(pattern, cmp.Or(group, "core"))
	return matched || pattern == group
}

// isNamed takes NAME, NAME.GROUP and NAME.VERSION.GROUP, where NAME is a plural, singular, short name or kind,
// and *.GROUP.
func isNamed(r model.Resource, given string) bool {
	name, qualifier, _ := strings.Cut(strings.ToLower(given), ".")
	if name == "*" {
		return qualifier != "" && qualifier == r.Group
	}
	if name == "" || !fitsQualifier(r, qualifier) {
		return false
	}
	return name == r.Resource || strings.EqualFold(name, r.Kind) || slices.Contains(r.Aliases, name)
}

// fitsQualifier takes what follows a name: nothing, GROUP or VERSION.GROUP.
func fitsQualifier(r model.Resource, qualifier string) bool {
	if qualifier == "" || qualifier == r.Group {
		return true
	}
	version, group, hasVersion := strings.Cut(qualifier, ".")
	return hasVersion && group == r.Group && slices.Contains(r.Versions, version)
}

// Unmatched returns an error for the first name that matches nothing, since a typo would otherwise pass.
// A name in one of the unknown groups may match something that could not be listed.
func (s Selection) Unmatched(all []model.Resource, unknownGroups []string) error {
	var names, groups []string
	for _, r := range all {
		names = append(names, r.String())
		groups = append(groups, cmp.Or(r.Group, "core"))
	}
	for _, name := range s.Resources {
		matches := slices.ContainsFunc(all, func(r model.Resource) bool { return isNamed(r, name) })
		if !matches && !slices.ContainsFunc(unknownGroups, Selection{Resources: []string{name}}.MayHaveGroup) {
			return unmatched("--resource", name, names)
		}
	}
	for _, pattern := range s.Groups {
		if !slices.ContainsFunc(slices.Concat(groups, unknownGroups), Selection{Groups: []string{pattern}}.hasGroup) {
			return unmatched("--group", pattern, groups)
		}
	}
	return nil
}

func unmatched(flag, value string, known []string) error {
	if near := spell.Near(value, known); len(near) > 0 {
		return model.Inputf("%s %s matches nothing; did you mean %s?", flag, value, near[0])
	}
	known = slices.Compact(slices.Sorted(slices.Values(known)))
	return model.Inputf("%s %s matches nothing; there is %s", flag, value, cmp.Or(model.Some(known, 8), "nothing to check"))
}

// HasAll reports whether nothing narrows the selection.
func (s Selection) HasAll() bool { return len(s.Resources)+len(s.Groups)+len(s.Ignore) == 0 }
