package discovery

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"
	kyaml "sigs.k8s.io/yaml"

	"github.com/colvet/colvet/internal/sys/listing"
	"github.com/colvet/colvet/internal/sys/repo"
	"github.com/colvet/colvet/internal/sys/spell"
	"github.com/colvet/colvet/internal/sys/yamlfile"
)

// markOwn decides which resources the project itself defines.
//
// The evidence is a type for the kind in its source, in any language, or the group in its PROJECT file. The other
// kinds of such a group are the project's too, if it ships them. Only where nothing has any do the folders decide.
func (s *Survey) markOwn() {
	typed, groups, typedGroups := map[schema.GroupKind]bool{}, s.projectGroups(), map[string]bool{}
	for _, c := range s.candidates {
		if _, asked := typed[c.kind()]; !asked && c.Resource.Kind != "" {
			typed[c.kind()] = s.evidence.InGo(c.kind())
		}
		if typed[c.kind()] && !s.foreign[c.Resource.Group] {
			typedGroups[c.Resource.Group] = true
		}
	}
	maps.Copy(groups, typedGroups)
	onlyUsed := s.onlyUsed(typedGroups)
	other := s.readOtherSource(groups)
	for _, c := range s.candidates {
		if !groups[c.Resource.Group] && other.declares(c.kind()) && c.role < repo.Test {
			typed[c.kind()] = true
		}
	}
	for kind, isTyped := range typed {
		if isTyped && !s.foreign[kind.Group] {
			groups[kind.Group] = true
		}
	}
	for _, c := range s.candidates {
		switch {
		case s.foreign[c.Resource.Group], onlyUsed[c.Resource.Group]:
			c.own = false
		case typed[c.kind()]:
			c.own = true
		case c.isUsual && !c.Generated, c.IsDerived && c.role == repo.Product:
			// Nobody else's types made it.
			c.own = true
		case c.Generated && typedGroups[c.Resource.Group] && !c.isUsual:
			// Several projects can share a group, and this one was made from another's types.
			c.own = false
		case len(groups) > 0:
			c.own = c.role == repo.Product && groups[c.Resource.Group]
		case c.role == repo.Product:
			c.own = c.isUsual || s.isShipped(c) || other.mentions(c.Resource.Group)
		default:
			c.own = c.role == repo.Example && other.mentions(c.Resource.Group) && s.allIn(repo.Example)
		}
	}
}

// onlyUsed returns the typed groups that the project neither generates nor installs, though it installs others.
// It is then a client of those.
func (s *Survey) onlyUsed(typed map[string]bool) map[string]bool {
	used, installsAny := maps.Clone(typed), false
	for _, c := range s.candidates {
		isInstalled := c.isUsual || c.chart != nil || c.inBundle || s.inKustomization[c.file.Real]
		installsAny = installsAny || isInstalled && typed[c.Resource.Group]
		if isInstalled || c.Generated {
			delete(used, c.Resource.Group)
		}
	}
	maps.DeleteFunc(used, func(group string, _ bool) bool { return !installsAny || s.evidence.HasMarkers(group) })
	return used
}

func (c *candidate) kind() schema.GroupKind {
	return schema.GroupKind{Group: c.Resource.Group, Kind: c.Resource.Kind}
}

// allIn reports whether no document is nearer to the product than the role.
func (s *Survey) allIn(role repo.Role) bool {
	return !slices.ContainsFunc(s.candidates, func(c *candidate) bool { return c.role < role })
}

// isShipped holds where no source speaks for a document, but its place does. What controller-gen made of Go types
// that are not here, or what came in a bundle with workloads, is more likely a dependency.
func (s *Survey) isShipped(c *candidate) bool {
	if c.chart != nil {
		// A subchart is usually a dependency, unless it is there just for the CRDs.
		subchart, isSub := strings.CutPrefix(filepath.ToSlash(repo.Relative(c.chart.Path, c.file.Path)), "charts/")
		name, _, _ := strings.Cut(subchart, "/")
		return !isSub || spell.WordsOf(name).Has("crd crds")
	}
	if !c.Generated {
		return !c.inBundle || spell.WordsOf(repo.Relative(s.root, c.file.Path)).Has("crd crds")
	}
	hasSource := slices.ContainsFunc(s.listing.Files, func(f listing.File) bool { return isSourceFile(f.Path) })
	return !hasSource && spell.WordsOf(repo.Relative(s.root, c.dir())).Has("crd crds")
}

// projectGroups returns the groups that kubebuilder's PROJECT files list as the project's own.
func (s *Survey) projectGroups() map[string]bool {
	groups := map[string]bool{}
	for _, f := range s.listing.Files {
		if f.Name() != "PROJECT" {
			continue
		}
		var project struct {
			Domain    string
			Resources []struct {
				Group, Domain  string
				External, Core bool
			}
		}
		if file, err := yamlfile.Read(f.Path); err != nil || kyaml.Unmarshal(file.Text, &project) != nil {
			continue
		}
		for _, r := range project.Resources {
			group := strings.Trim(r.Group+"."+cmp.Or(r.Domain, project.Domain), ".")
			if !r.External && !r.Core && slices.ContainsFunc(s.candidates, func(c *candidate) bool { return c.Resource.Group == group }) {
				groups[group] = true
			}
		}
	}
	return groups
}

// Disown takes the groups for other projects', and chooses again. It reports whether that is news.
func (s *Survey) Disown(groups []string) bool {
	if len(groups) == 0 {
		return false
	}
	for _, group := range groups {
		s.foreign[group] = true
	}
	s.markOwn()
	return true
}
