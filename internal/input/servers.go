package input

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/colvet/colvet/internal/golang/gotypes"
	"github.com/colvet/colvet/internal/golang/served"
	"github.com/colvet/colvet/internal/input/aggregated"
	"github.com/colvet/colvet/internal/schema/crd"
	"github.com/colvet/colvet/internal/sys/listing"
	"github.com/colvet/colvet/internal/sys/repo"
)

// findServer reads what the project serves from code. It returns nil if that is nothing.
func (l *loader) findServer(p *Project) (*aggregated.Server, error) {
	var dir string
	switch {
	case l.ServersIn != "":
		dir = cmp.Or(p.Searched, l.ServersIn)
	case len(l.Packages) > 0 && repo.Exists(l.Packages[0]):
		dir = l.rootAround(l.Packages[0])
	default:
		return nil, nil
	}
	tree, err := l.scan(l.rootAround(dir))
	if err != nil {
		return nil, err
	}
	evidence := l.serverEvidence(tree, dir, func(group string) bool { return p.mayOwnGroup(tree, group) })
	if len(evidence.Signs) > 0 {
		evidence.Tests = tree.TestCalls(aggregated.TestPackage)
	}
	server := evidence.Server()
	if server == nil || !l.isAbout(tree, evidence.Signs, server) {
		return nil, nil
	}
	return server, nil
}

// serverEvidence reads the source and the APIServices under a folder. isOwn tells the groups whose APIServices count.
func (l *loader) serverEvidence(tree *gotypes.Tree, dir string, isOwn func(group string) bool) aggregated.Evidence {
	files := l.Lister.Own(l.ctx, dir).Without(l.Excludes)
	shipped := l.services.Get(dir, func() []aggregated.APIService {
		hasStorage := slices.ContainsFunc(tree.Packages, func(pkg *gotypes.Package) bool { return pkg.Mentions(`"k8s.io/apiserver/pkg/registry/`) })
		return aggregated.Services(files, hasStorage)
	})
	var own []aggregated.APIService
	var versions []schema.GroupVersion
	for _, s := range shipped {
		if isOwn(s.Group) {
			own = append(own, s)
			versions = append(versions, s.GroupVersion)
		}
	}
	facts := l.servedFacts.Get(fmt.Sprint(dir, versions), func() served.Facts { return factsIn(files, served.Read(tree, versions)) })
	return aggregated.Evidence{Facts: facts, Services: own}
}

// mayOwnGroup is false for an API of another project's, which an operator installs.
func (p *Project) mayOwnGroup(tree *gotypes.Tree, group string) bool {
	_, domain, _ := strings.Cut(group, ".")
	sharesDomain := func(d *crd.Definition) bool {
		return strings.HasSuffix("."+d.Group, "."+domain) && !strings.HasSuffix(domain, "k8s.io")
	}
	return len(p.Definitions) == 0 || slices.ContainsFunc(p.Definitions, sharesDomain) || tree.HasGroup(group)
}

// factsIn drops what is excluded, outside the listing, or plainly a test's or an example's.
func factsIn(files *listing.Listing, facts served.Facts) served.Facts {
	if len(facts.Signs) == 0 {
		return facts
	}
	isProduct := map[string]bool{}
	for _, f := range files.Files {
		isProduct[f.Real] = repo.PlainRoleOf(repo.Relative(files.Root.Path, filepath.Dir(f.Path))) == repo.Product
	}
	facts.Resources = slices.DeleteFunc(facts.Resources, func(r served.Resource) bool { return !isProduct[repo.RealPath(r.Pos.File)] })
	facts.Signs = slices.DeleteFunc(facts.Signs, func(s served.Sign) bool { return !isProduct[repo.RealPath(s.Pos.File)] })
	return facts
}

// isAbout is false for a run on named packages that hold neither the server nor a type that it serves.
func (l *loader) isAbout(tree *gotypes.Tree, signs []served.Sign, server *aggregated.Server) bool {
	if l.ServersIn != "" {
		return true
	}
	isNamed := func(pkg *gotypes.Package) bool {
		return slices.ContainsFunc(l.Packages, func(dir string) bool { return repo.Holds(dir, pkg.Dir) })
	}
	holdsServer := func(s served.Sign) bool { return isNamed(s.Package) }
	holdsServedType := func(kind gotypes.Declared) bool {
		return server.ServesKind(kind.Kind.GroupKind()) && isNamed(kind.Package)
	}
	return slices.ContainsFunc(signs, holdsServer) || slices.ContainsFunc(tree.Kinds(), holdsServedType)
}
