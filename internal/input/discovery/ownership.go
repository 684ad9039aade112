package discovery

import (
	"bytes"
	"cmp"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"
	kyaml "sigs.k8s.io/yaml"

	"github.com/colvet/colvet/internal/input/listing"
	"github.com/colvet/colvet/internal/sys/repo"
	"github.com/colvet/colvet/internal/sys/spell"
	"github.com/colvet/colvet/internal/sys/yamlfile"
)

// markOwn decides which resources the project itself defines.
//
// The strong evidence is a type for the kind in its source, or the group in its PROJECT file. A group with such
// evidence is the project's. Only if none has any do the folders decide alone.
func (s *Survey) markOwn(inGo func(schema.GroupKind) bool) {
	typed, groups := map[schema.GroupKind]bool{}, s.projectGroups()
	note := func(declares func(schema.GroupKind) bool) {
		for _, c := range s.candidates {
			if _, asked := typed[c.kind()]; !asked && c.Resource.Kind != "" {
				typed[c.kind()] = declares(c.kind())
			}
			if typed[c.kind()] && c.role < repo.Test {
				groups[c.Resource.Group] = true
			}
		}
	}
	note(inGo)
	var other *otherSource
	if len(groups) == 0 {
		other = s.readOtherSource()
		clear(typed)
		note(other.declares)
	}
	for _, c := range s.candidates {
		switch {
		case c.role >= repo.Test:
		case len(groups) > 0:
			c.own = typed[c.kind()] || c.role == repo.Product && groups[c.Resource.Group]
		case c.role == repo.Product:
			c.own = s.isShipped(c) || other.mentions(c.Resource.Group)
		default:
			c.own = c.role == repo.Example && other.mentions(c.Resource.Group) && s.allIn(repo.Example)
		}
	}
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
		inner := repo.Relative(c.chart.Path, c.file.Path)
		subchart, isSub := strings.CutPrefix(filepath.ToSlash(inner), "charts/")
		name, _, _ := strings.Cut(subchart, "/")
		return !isSub || spell.WordsOf(name).Has("crd crds")
	}
	return c.IsDerived || spell.WordsOf(repo.Relative(s.root, c.file.Path)).Has("crd crds") && !c.Generated || !c.Generated && !c.inBundle ||
		spell.WordsOf(repo.Relative(s.root, c.dir())).Has("crd crds") && !s.hasSource()
}

func (s *Survey) hasSource() bool {
	return slices.ContainsFunc(s.listing.Files, func(f listing.File) bool { return isSourceFile(f.Path) })
}

// projectGroups returns the groups that kubebuilder's PROJECT files list as the project's own.
func (s *Survey) projectGroups() map[string]bool {
	groups := map[string]bool{}
	for _, f := range s.listing.Files {
		path := f.Path
		if filepath.Base(path) != "PROJECT" || repo.RoleOf(repo.Relative(s.root, filepath.Dir(path))) != repo.Product {
			continue
		}
		var project struct {
			Domain    string
			Resources []struct {
				Group, Domain  string
				External, Core bool
			}
		}
		if file, err := yamlfile.Read(path); err != nil || kyaml.Unmarshal(file.Text, &project) != nil {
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

// otherSource is what the project's source says in any language, where no Go API package has spoken.
type otherSource struct {
	groups, typeNames map[string]bool
}

func isSourceFile(path string) bool {
	return slices.Contains([]string{".go", ".java", ".kt", ".scala", ".rs", ".py", ".ts", ".js", ".cs", ".ex", ".rb"}, filepath.Ext(path))
}

var typeDeclaration = regexp.MustCompile(`(?:class|struct|record|interface|kind ?=) "?([A-Z]\w+)`)

func (s *Survey) readOtherSource() *otherSource {
	o := &otherSource{map[string]bool{}, map[string]bool{}}
	for _, c := range s.candidates {
		if c.role < repo.Test && c.Resource.Group != "" {
			o.groups[c.Resource.Group] = false
		}
	}
	for _, f := range s.listing.Files {
		path := f.Path
		if len(o.groups) == 0 || !isSourceFile(path) || repo.RoleOf(repo.Relative(s.root, filepath.Dir(path))) != repo.Product {
			continue
		}
		file, err := yamlfile.Read(path)
		if err != nil {
			continue
		}
		// A type counts if it has a file of its own, or stands beside the group's name.
		o.typeNames[strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))] = true
		for group := range o.groups {
			if !bytes.Contains(file.Text, []byte(group)) {
				continue
			}
			o.groups[group] = true
			for _, m := range typeDeclaration.FindAllSubmatch(file.Text, -1) {
				o.typeNames[string(m[1])] = true
			}
		}
	}
	return o
}

func (o *otherSource) mentions(group string) bool { return o.groups[group] }

func (o *otherSource) declares(kind schema.GroupKind) bool {
	return o.groups[kind.Group] && o.typeNames[kind.Kind]
}
