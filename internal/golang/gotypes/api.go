package gotypes

import (
	"bytes"
	"cmp"
	"fmt"
	"iter"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-tools/pkg/markers"

	"github.com/colvet/colvet/internal/sys/repo"
)

// api is what can be told of an API package without parsing it.
type api struct {
	// groups has the groups that markers give, and those that its code names. It is empty if nothing does.
	groups         []string
	version        string
	hasGroupMarker bool
	// isEncoded is set if its types may be what is stored.
	isEncoded bool
}

var (
	versionName  = regexp.MustCompile(`^v\d+((alpha|beta)\d*)?$`)
	groupValue   = regexp.MustCompile(`Group\w*(?:\s+string)?\s*[:=]\s*"([a-z0-9-]+(?:\.[a-z0-9-]+)+)"`)
	versionValue = regexp.MustCompile(`Version\w*\s*[:=]\s*"(v\d+\w*)"`)
)

// apiOf returns nil unless the package has a version, by its name, a marker or its registration.
func (t *Tree) apiOf(pkg *Package) *api {
	a := &api{version: pkg.Name}
	for _, f := range pkg.Files {
		if group := packageMarker(f.Text, "groupName"); group != "" {
			a.groups = append(a.groups, group)
		}
	}
	a.hasGroupMarker = len(a.groups) > 0
	if !a.hasGroupMarker && !versionName.MatchString(pkg.Name) && !pkg.Mentions("+versionName") {
		if !pkg.Mentions("SchemeBuilder") {
			return nil
		}
		a.version = cmp.Or(cmp.Or(pkg.values("Version", versionValue)...), a.version)
	}
	// A marker that differs from the group that the code registers hides neither.
	a.groups = append(a.groups, pkg.values("Group", groupValue)...)
	if parent := t.byImport[path.Dir(pkg.ImportPath)]; parent != nil && len(a.groups) == 0 {
		a.groups = parent.values("Group", groupValue)
	}
	// Generated clients repeat a kind's name, but never with JSON tags.
	a.isEncoded = pkg.Mentions("json:")
	if !a.isEncoded && a.hasGroupMarker {
		a.isEncoded = !pkg.Mentions("Code generated")
	}
	return a
}

// Mentions reports whether any file of the package holds the text.
func (p *Package) Mentions(word string) bool {
	found, isKnown := p.mentions[word]
	if !isKnown {
		found = slices.ContainsFunc(p.Files, func(f *File) bool { return bytes.Contains(f.Text, []byte(word)) })
		if p.mentions == nil {
			p.mentions = map[string]bool{}
		}
		p.mentions[word] = found
	}
	return found
}

// LinesWith returns the lines of all packages that hold the text.
func (t *Tree) LinesWith(text string) []byte {
	var lines []byte
	for _, p := range t.Packages {
		for _, f := range p.Files {
			for line := range linesWith(f.Text, text) {
				lines = append(append(lines, line...), '\n')
			}
		}
	}
	return lines
}

// values returns what a pattern captures on the lines that hold the word.
func (p *Package) values(word string, pattern *regexp.Regexp) []string {
	var values []string
	for _, f := range p.Files {
		for line := range linesWith(f.Text, word) {
			if m := pattern.FindSubmatch(line); m != nil {
				values = append(values, string(m[1]))
			}
		}
	}
	return values
}

// linesWith yields the lines that hold the word, without looking at the others.
func linesWith(text []byte, word string) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		for {
			i := bytes.Index(text, []byte(word))
			if i < 0 {
				return
			}
			line, rest, _ := bytes.Cut(text[bytes.LastIndexByte(text[:i], '\n')+1:], []byte("\n"))
			if !yield(line) {
				return
			}
			text = rest
		}
	}
}

// packageMarker returns the value of a marker such as +groupName, as controller-gen parses it.
func packageMarker(text []byte, name string) string {
	for line := range linesWith(text, "+"+name) {
		comment, isComment := strings.CutPrefix(strings.TrimSpace(string(line)), "//")
		comment = strings.TrimSpace(comment)
		if !isComment || !strings.HasPrefix(comment, "+") {
			continue
		}
		if definition := registry().Lookup(comment, markers.DescribesPackage); definition != nil && definition.Name == name {
			if value, err := definition.Parse(comment); err == nil {
				return fmt.Sprint(value)
			}
		}
	}
	return ""
}

// Declaring returns the API packages that have a type for the kind, and say that they are of its group.
func (t *Tree) Declaring(kind schema.GroupKind) []*Package {
	return t.where(func(p *Package) bool {
		if p.api == nil {
			return false
		}
		isOfGroup := slices.Contains(p.api.groups, kind.Group) || p.isNamedAfter(kind.Group)
		return isOfGroup && t.HasType(p, kind.Kind)
	})
}

// isNamedAfter holds for a package that names no group, but lies in a folder such as apis/batch/v1 for batch.example.com.
func (p *Package) isNamedAfter(group string) bool {
	if len(p.api.groups) > 0 {
		return false
	}
	first, _, _ := strings.Cut(group, ".")
	parent := filepath.Base(filepath.Dir(p.Dir))
	return parent == group || parent == strings.ReplaceAll(first, "-", "")
}

// Wanted is a kind whose Go type is looked for.
type Wanted struct {
	Kind schema.GroupVersionKind
	// Near is the file of its CRD, and GeneratedFrom the folders that controller-gen is told to make that from.
	Near          string
	GeneratedFrom []string
}

// packageOf returns the package that best fits a kind, or nil, and another that fits as well, if one does. One that
// names no group serves for any.
func (t *Tree) packageOf(candidates []*Package, w Wanted) (best, rival *Package) {
	var bestFit []int
	for _, p := range candidates {
		if !p.MayBeOf(w.Kind.Group) || !p.api.isEncoded {
			continue
		}
		if !t.HasType(p, w.Kind.Kind) || t.outlineOf(p).version != w.Kind.Version {
			continue
		}
		switch fit := t.fit(p, w); slices.Compare(fit, bestFit) {
		case 1:
			best, bestFit = p, fit
			rival = nil
		case 0:
			rival = p
		}
	}
	return best, rival
}

// fit lists what speaks for a package as the source of a CRD, weightiest first.
func (t *Tree) fit(p *Package, w Wanted) []int {
	isGeneratedFrom := slices.ContainsFunc(w.GeneratedFrom, func(dir string) bool { return repo.Holds(dir, p.Dir) })
	return []int{
		oneIf(len(p.api.groups) > 0 || p.isNamedAfter(w.Kind.Group)),
		oneIf(isGeneratedFrom),
		oneIf(p.Mentions("+kubebuilder:")),
		oneIf(t.IsProduct(p)),
		sharedFolders(w.Near, p.Dir),
		oneIf(t.InProgram(p)),
	}
}

func oneIf(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

// sharedFolders counts the names at the start of two paths that are the same.
func sharedFolders(a, b string) int {
	first, second := repo.Segments(repo.Absolute(a)), repo.Segments(repo.Absolute(b))
	shared := 0
	for shared < min(len(first), len(second)) && first[shared] == second[shared] {
		shared++
	}
	return shared
}

// HasGroup reports whether an API package of the project's says that it is of the group.
func (t *Tree) HasGroup(group string) bool {
	return slices.ContainsFunc(t.Packages, func(p *Package) bool { return p.api != nil && slices.Contains(p.api.groups, group) && t.IsProduct(p) })
}
