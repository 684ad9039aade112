package discovery

import (
	"bytes"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/colvet/colvet/internal/input/build"
	"github.com/colvet/colvet/internal/sys/listing"
	"github.com/colvet/colvet/internal/sys/repo"
	"github.com/colvet/colvet/internal/sys/yamlfile"
)

// otherSource is what the project's source says of the groups for which no Go API package has spoken.
type otherSource struct {
	groups map[string]bool
	kinds  map[schema.GroupKind]bool
}

func isSourceFile(path string) bool {
	return slices.Contains([]string{".go", ".java", ".kt", ".scala", ".rs", ".py", ".ts", ".js", ".cs", ".ex", ".rb"}, filepath.Ext(path))
}

// IsEvidence reports whether discovery reads a file of that name beside the manifests.
func IsEvidence(name string) bool { return isSourceFile(name) || build.IsRecipe(name) }

var typeDeclaration = regexp.MustCompile(`(?:class|struct|record|interface|kind ?=) "?([A-Z]\w+)`)

// readOtherSource counts a type that stands beside its group's name. Where there is no Go API, one with a file of its
// own counts too, since its group may be a constant from elsewhere.
func (s *Survey) readOtherSource(known map[string]bool) *otherSource {
	o := &otherSource{map[string]bool{}, map[schema.GroupKind]bool{}}
	var asked []string
	for _, c := range s.candidates {
		if group := c.Resource.Group; c.role < repo.Test && group != "" && !known[group] && !slices.Contains(asked, group) {
			asked = append(asked, group)
		}
	}
	var fileNames []string
	for _, f := range s.listing.Files {
		if len(asked) == 0 || !isSourceFile(f.Path) || len(known) > 0 && filepath.Ext(f.Path) == ".go" ||
			repo.RoleOf(repo.Relative(s.root, f.Dir().Path)) != repo.Product {
			continue
		}
		if file, err := yamlfile.Read(f.Path); err == nil {
			o.read(file.Text, asked)
		}
		if len(known) == 0 {
			fileNames = append(fileNames, strings.TrimSuffix(f.Name(), filepath.Ext(f.Path)))
		}
	}
	for group := range o.groups {
		for _, name := range fileNames {
			o.kinds[schema.GroupKind{Group: group, Kind: name}] = true
		}
	}
	return o
}

func (o *otherSource) read(text []byte, groups []string) {
	for _, group := range groups {
		if !bytes.Contains(text, []byte(group)) {
			continue
		}
		o.groups[group] = true
		for _, m := range typeDeclaration.FindAllSubmatch(text, -1) {
			o.kinds[schema.GroupKind{Group: group, Kind: string(m[1])}] = true
			// kube-rs names a kind after its spec.
			if kind, isSpec := strings.CutSuffix(string(m[1]), "Spec"); isSpec && bytes.Contains(text, []byte("CustomResource")) {
				o.kinds[schema.GroupKind{Group: group, Kind: kind}] = true
			}
		}
	}
}

func (o *otherSource) mentions(group string) bool { return o.groups[group] }

func (o *otherSource) declares(kind schema.GroupKind) bool { return o.kinds[kind] }

// RustKinds returns the kinds of the groups that the listed Rust source derives with kube-rs.
func RustKinds(all *listing.Listing, groups []string) map[schema.GroupKind]bool {
	o := &otherSource{map[string]bool{}, map[schema.GroupKind]bool{}}
	for _, f := range all.Files {
		if filepath.Ext(f.Path) != ".rs" {
			continue
		}
		if file, err := yamlfile.Read(
			f.Path,
		); err == nil && bytes.Contains(file.Text, []byte("CustomResource")) &&
			bytes.Contains(file.Text, []byte("JsonSchema")) {
			o.read(file.Text, groups)
		}
	}
	return o.kinds
}
