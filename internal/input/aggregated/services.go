package aggregated

import (
	"bytes"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/sys/listing"
	"github.com/colvet/colvet/internal/sys/repo"
	"github.com/colvet/colvet/internal/sys/spell"
	"github.com/colvet/colvet/internal/sys/yamlfile"
)

// APIService is one that the project ships.
type APIService struct {
	schema.GroupVersion
	Pos model.Position
}

// A template can be read too, since the name of an APIService must be its version and its group.
var (
	serviceKind = regexp.MustCompile(`(?m)^"?kind"?: *"?APIService\b`)
	serviceName = regexp.MustCompile(`\bname"?: *["']?(v\d\w*)\.([a-z0-9.-]+\.[a-z]+)`)
)

// Services returns the APIServices in the product's manifests. Unless all are to be read, a file's name must speak of one.
func Services(all *listing.Listing, readsAll bool) []APIService {
	var found []APIService
	for _, f := range all.Files {
		isLikely := readsAll || strings.Contains(spell.Letters(f.Name()), "apiservice")
		if !isLikely || !yamlfile.HasExtension(f.Name()) {
			continue
		}
		if path := repo.Relative(all.Root.Path, f.Path); repo.RoleOf(filepath.Dir(path)) != repo.Product || repo.IsPastRelease(path) {
			continue
		}
		file, err := yamlfile.Read(f.Path)
		if err != nil || !bytes.Contains(file.Text, []byte("APIService")) {
			continue
		}
		for _, kind := range serviceKind.FindAllIndex(file.Text, -1) {
			document, _, _ := bytes.Cut(file.Text[kind[0]:], []byte("\n---"))
			m := serviceName.FindSubmatch(document)
			if m == nil {
				continue
			}
			line := 1 + bytes.Count(file.Text[:kind[0]], []byte("\n"))
			s := APIService{GroupVersion: schema.GroupVersion{Group: string(m[2]), Version: string(m[1])}, Pos: file.At(line)}
			if !slices.ContainsFunc(found, func(other APIService) bool { return other.GroupVersion == s.GroupVersion }) {
				found = append(found, s)
			}
		}
	}
	return found
}
