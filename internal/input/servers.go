package input

import (
	"slices"
	"strings"

	"github.com/colvet/colvet/internal/golang/gotypes"
	"github.com/colvet/colvet/internal/input/aggregated"
	"github.com/colvet/colvet/internal/schema/crd"
	"github.com/colvet/colvet/internal/sys/listing"
	"github.com/colvet/colvet/internal/sys/repo"
)

// findServers reads the resources that the project under a folder serves from Go.
func (l *loader) findServers(p *Project, dir string) (aggregated.Found, error) {
	tree, err := l.scan(l.rootAround(dir))
	if err != nil {
		return aggregated.Found{}, err
	}
	hasServer := slices.ContainsFunc(tree.Packages, func(pkg *gotypes.Package) bool {
		return slices.Contains(pkg.ImportPaths(), "k8s.io/apiserver/pkg/registry/rest")
	})
	files := l.Lister.Own(l.ctx, dir).Without(l.Excludes)
	isOwn := func(group string) bool {
		_, domain, _ := strings.Cut(group, ".")
		sharesDomain := func(d *crd.Definition) bool {
			return strings.HasSuffix("."+d.Group, "."+domain) && !strings.HasSuffix(domain, "k8s.io")
		}
		return len(p.Definitions) == 0 || slices.ContainsFunc(p.Definitions, sharesDomain) || tree.HasGroup(group)
	}
	found := aggregated.Find(tree, aggregated.Services(files, hasServer), isOwn)
	found.Resources = slices.DeleteFunc(found.Resources, func(r aggregated.Resource) bool {
		isDeclared := func(d *crd.Definition) bool { return d.Name == r.GroupResource().String() }
		file := repo.RealPath(r.Pos.File)
		isListed := func(f listing.File) bool { return f.Real == file }
		return slices.ContainsFunc(p.Definitions, isDeclared) || !slices.ContainsFunc(files.Files, isListed)
	})
	return found, nil
}
