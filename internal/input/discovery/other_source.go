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

// otherSource is what the product's source says of the kinds that have no Go type.
type otherSource struct {
	groups map[string]bool
	kinds  map[schema.GroupKind]bool
}

func newOtherSource() *otherSource {
	return &otherSource{groups: map[string]bool{}, kinds: map[schema.GroupKind]bool{}}
}

func isSourceFile(path string) bool {
	return slices.Contains([]string{".go", ".java", ".kt", ".scala", ".rs", ".py", ".ts", ".js", ".cs", ".ex", ".rb"}, filepath.Ext(path))
}

// IsEvidence reports whether discovery reads a file of that name beside the manifests.
func IsEvidence(name string) bool { return isSourceFile(name) || build.IsRecipe(name) }

var typeDeclaration = regexp.MustCompile(`(?:class|struct|record|interface|kind ?=) "?([A-Z]\w+)`)

var testFile = regexp.MustCompile(`^test_|_test\.|\.(test|spec)\.|(Test|Tests|IT)\.`)

// readOtherSource counts a type that stands beside its group's name. Where there is no Go API, one with a file of its
// own counts too, since its group may be a constant from elsewhere.
func (s *Survey) readOtherSource(untyped []*candidate, lacksGoAPI bool) *otherSource {
	o := newOtherSource()
	var asked, fileNames []string
	for _, c := range untyped {
		isFromGo := c.Generated && !lacksGoAPI
		if !isFromGo && c.role != repo.ThirdParty && repo.PlainRoleOf(filepath.Dir(c.name)) != repo.Test {
			asked = append(asked, c.Resource.Group)
		}
	}
	asked = distinct(asked)
	if len(asked) == 0 {
		return o
	}
	for _, f := range s.all.Files {
		isOfGoAPI := !lacksGoAPI && filepath.Ext(f.Path) == ".go"
		if isOfGoAPI || !s.isProductSource(f) {
			continue
		}
		if file, err := yamlfile.Read(f.Path); err == nil {
			o.read(file.Text, asked)
		}
		if lacksGoAPI {
			fileNames = append(fileNames, strings.TrimSuffix(f.Name(), filepath.Ext(f.Path)))
		}
	}
	for _, c := range untyped {
		if o.groups[c.Resource.Group] && slices.Contains(fileNames, c.Resource.Kind) {
			o.kinds[c.kind()] = true
		}
	}
	return o
}

func (s *Survey) isProductSource(f listing.File) bool {
	if !isSourceFile(f.Path) || testFile.MatchString(f.Name()) {
		return false
	}
	return repo.PlainRoleOf(repo.Relative(s.root, f.Dir().Path)) == repo.Product
}

// groupsAmong returns the groups of the shipped documents that the source names.
func (o *otherSource) groupsAmong(documents []*candidate) []string {
	var groups []string
	for _, c := range documents {
		if c.isShippedCopy() && o.mentions(c.Resource.Group) {
			groups = append(groups, c.Resource.Group)
		}
	}
	return groups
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
	o := newOtherSource()
	for _, f := range all.Files {
		if filepath.Ext(f.Path) != ".rs" {
			continue
		}
		file, err := yamlfile.Read(f.Path)
		if err == nil && bytes.Contains(file.Text, []byte("CustomResource")) && bytes.Contains(file.Text, []byte("JsonSchema")) {
			o.read(file.Text, groups)
		}
	}
	return o.kinds
}
