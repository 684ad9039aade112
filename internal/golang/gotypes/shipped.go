package gotypes

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/colvet/colvet/internal/sys/repo"
)

// Shipped is the code that runs in a cluster.
type Shipped struct {
	Packages []*Package
	// HasMain is set if programs start it. Without one, another repository may call any function.
	HasMain bool
	// OnlyInCommands holds the packages that no program with a controller imports, if there is such a program.
	// A person may have to run them, as a kubectl plugin.
	OnlyInCommands map[*Package]bool
	// ForOthers holds the clients of the API that no program imports, but another repository may.
	ForOthers map[*Package]bool
}

// Shipped returns the packages that the programs which use the APIs import. With no such program, it returns all but
// those that are only for tests.
func (t *Tree) Shipped(apis []*Package) Shipped {
	usesAPI := t.Reaching(apis)
	talksToCluster := func(pkg *Package) bool {
		return usesAPI[pkg] && !slices.Contains(apis, pkg) && slices.ContainsFunc(pkg.ImportPaths(), isClientLibrary)
	}
	startsController := t.Reaching(t.where(talksToCluster))
	roots := t.where(func(pkg *Package) bool {
		return pkg.Name == "main" && pkg.role == repo.Product && startsController[pkg]
	})
	hasMain := len(roots) > 0
	if !hasMain {
		forTests := t.onlyForTests()
		roots = t.where(func(pkg *Package) bool { return t.IsProduct(pkg) && pkg.role != repo.Test && !forTests[pkg] })
	}
	ships := closure(append(roots, apis...), t.importsOf)
	shipped := Shipped{HasMain: hasMain}
	if hasMain {
		shipped.OnlyInCommands = t.onlyInCommands(roots, apis)
		shipped.ForOthers = t.importable(t.where(func(pkg *Package) bool { return !ships[pkg] && talksToCluster(pkg) }))
	}
	shipped.Packages = t.where(func(pkg *Package) bool { return ships[pkg] || shipped.ForOthers[pkg] })
	return shipped
}

// IsPrivate holds for a package that no other repository can import.
func (p *Package) IsPrivate() bool {
	return p.Name == "main" || slices.Contains(strings.Split(p.ImportPath, "/"), "internal")
}

// importable returns those of the packages that are there for other repositories.
func (t *Tree) importable(candidates []*Package) map[*Package]bool {
	candidates = slices.DeleteFunc(candidates, func(pkg *Package) bool {
		return pkg.IsPrivate() || pkg.role != repo.Product
	})
	if len(candidates) == 0 {
		return nil
	}
	found, forTests := map[*Package]bool{}, t.onlyForTests()
	for _, pkg := range candidates {
		found[pkg] = !forTests[pkg]
	}
	return found
}

func (t *Tree) onlyInCommands(mains, apis []*Package) map[*Package]bool {
	watches := t.Reaching(t.where(watchesCluster))
	controllers := slices.DeleteFunc(slices.Clone(mains), func(pkg *Package) bool { return !watches[pkg] })
	if len(controllers) == 0 {
		return nil
	}
	only := closure(mains, t.importsOf)
	for pkg := range closure(append(controllers, apis...), t.importsOf) {
		delete(only, pkg)
	}
	return only
}

// watchesCluster holds for a package that starts a manager, or that uses what controllers are made of.
func watchesCluster(pkg *Package) bool {
	return slices.ContainsFunc(pkg.ImportPaths(), func(importPath string) bool {
		if importPath == "sigs.k8s.io/controller-runtime" {
			return pkg.Mentions(".NewManager") || pkg.Mentions(") Reconcile(")
		}
		return slices.Contains(controllerParts, importPath)
	})
}

var controllerParts = []string{
	"sigs.k8s.io/controller-runtime/pkg/manager", "sigs.k8s.io/controller-runtime/pkg/reconcile",
	"k8s.io/client-go/tools/cache", "k8s.io/client-go/util/workqueue", "knative.dev/pkg/controller",
}

func (t *Tree) where(holds func(*Package) bool) []*Package {
	return slices.DeleteFunc(slices.Clone(t.Packages), func(pkg *Package) bool { return !holds(pkg) })
}

func isClientLibrary(importPath string) bool {
	return strings.HasPrefix(importPath, "sigs.k8s.io/controller-runtime") || strings.HasPrefix(importPath, "k8s.io/client-go")
}

// onlyForTests returns the packages that tests import, and that nothing else does. A controller that only its tests
// import is there for another repository to start.
func (t *Tree) onlyForTests() map[*Package]bool {
	forTests := map[*Package]bool{}
	for _, file := range t.tests {
		for _, pkg := range t.importedByTest(file) {
			if pkg.Dir != filepath.Dir(file) {
				forTests[pkg] = true
			}
		}
	}
	helpers := t.where(func(pkg *Package) bool { return forTests[pkg] || pkg.role == repo.Test })
	forTests = closure(helpers, t.importsOf)
	for pkg := range forTests {
		forTests[pkg] = !pkg.Mentions(") Reconcile(")
	}
	return forTests
}
