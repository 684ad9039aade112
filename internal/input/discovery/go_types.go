package discovery

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"

	"k8s.io/apimachinery/pkg/runtime/schema"
	kyaml "sigs.k8s.io/yaml"

	"github.com/colvet/colvet/internal/golang/gotypes"
	"github.com/colvet/colvet/internal/input/build"
	"github.com/colvet/colvet/internal/sys/repo"
	"github.com/colvet/colvet/internal/sys/yamlfile"
)

// goTypes is what the product's Go types show of whose each group is.
type goTypes struct {
	tree        *gotypes.Tree
	modulePaths []string
	// controllers returns the lines that build a controller for a kind, as For(&v1.Widget{}) does.
	controllers func() []byte
	// packages holds those that declare each kind.
	packages map[schema.GroupKind][]*gotypes.Package
	// ownGroups are those with types here. whyCopied holds the evidence where such types only serve to use another project's API.
	ownGroups map[string]bool
	whyCopied map[string]string
}

func (g *goTypes) defines(kind schema.GroupKind) bool {
	return len(g.packages[kind]) > 0 && g.ownGroups[kind.Group]
}

// importsType reports whether the product makes objects of a kind whose name no package here declares.
func (g *goTypes) importsType(kind schema.GroupKind) bool {
	isNamedSo := func(other gotypes.Declared) bool { return other.Kind.Kind == kind.Kind }
	return kind.Kind != "" && !slices.ContainsFunc(g.tree.Kinds(), isNamedSo) && g.tree.ProductMentions("."+kind.Kind+"{")
}

// reconciles reports whether a controller of controller-runtime's is built for the kind.
func (g *goTypes) reconciles(kind schema.GroupKind) bool {
	return regexp.MustCompile(`\bFor\(&\w+\.` + regexp.QuoteMeta(kind.Kind) + `\{`).Match(g.controllers())
}

// typedGroup is a group that has Go types in the product.
type typedGroup struct {
	packages []*gotypes.Package
	// documents are the CRDs of those types.
	documents []*candidate
}

func (s *Survey) readGoTypes() *goTypes {
	g := &goTypes{
		tree: s.Go, modulePaths: s.Go.ModulePaths(), packages: map[schema.GroupKind][]*gotypes.Package{},
		controllers: sync.OnceValue(func() []byte { return s.Go.LinesWith("For(&") }),
		ownGroups:   map[string]bool{}, whyCopied: map[string]string{},
	}
	groups := map[string]typedGroup{}
	for _, copies := range s.copies {
		kind := copies[0].kind()
		g.packages[kind] = s.packagesOf(kind)
		if len(g.packages[kind]) > 0 {
			known := groups[kind.Group]
			known.packages = append(known.packages, g.packages[kind]...)
			known.documents = append(known.documents, copies...)
			groups[kind.Group] = known
		}
	}
	for _, kind := range s.Go.Kinds() {
		if !s.mayGenerate(kind) {
			continue
		}
		if kind.HasCRDMarker || s.isGenerated(kind.Package) {
			known := groups[kind.Kind.Group]
			known.packages = append(known.packages, kind.Package)
			groups[kind.Kind.Group] = known
		}
	}
	domains := s.provenDomains(groups, g.modulePaths)
	for name, group := range groups {
		if why := s.whyCopy(group); why != "" && len(domains) > 0 && !domains[DomainOf(name)] {
			g.whyCopied[name] = why
		} else if s.isOnlyAClient(group) {
			g.whyCopied[name] = "another project's: it was generated with columns, from other Go types than the unmarked ones here"
		} else {
			g.ownGroups[name] = true
		}
	}
	return g
}

// packagesOf returns the product's packages that declare a kind. One that names no group counts if the Go source does elsewhere.
func (s *Survey) packagesOf(kind schema.GroupKind) []*gotypes.Package {
	packages := s.Go.Declaring(kind)
	for _, other := range s.Go.Kinds() {
		if len(packages) > 0 || other.Kind.Kind != kind.Kind {
			continue
		}
		isNamedElsewhere := func() bool { return other.Kind.Group == "" && s.Go.ProductMentions(kind.Group) }
		if other.Kind.Group == kind.Group || isNamedElsewhere() {
			packages = append(packages, other.Package)
		}
	}
	return slices.DeleteFunc(packages, s.Go.IsOnlyForTestsOrExamples)
}

// provenDomains returns those that are the project's beyond doubt: it generates their CRDs, lists them in a PROJECT file or
// is named after them. Failing all that, they are those whose CRDs it ships.
func (s *Survey) provenDomains(groups map[string]typedGroup, modulePaths []string) map[string]bool {
	proven, shipped := map[string]bool{}, map[string]bool{}
	listed := s.projectGroups()
	for name, group := range groups {
		if s.whyCopy(group) == inThirdParty && !isNamesake(name, modulePaths) {
			continue
		}
		if listed[name] || isNamesake(name, modulePaths) || slices.ContainsFunc(group.packages, s.isGenerated) {
			proven[DomainOf(name)] = true
		}
		if slices.ContainsFunc(group.documents, (*candidate).isShippedCopy) {
			shipped[DomainOf(name)] = true
		}
	}
	if len(proven) == 0 {
		return shipped
	}
	return proven
}

const inThirdParty = "another project's: its Go types are third-party code, and its domain is not the project's"

// whyCopy returns what shows that the types of a group in a foreign domain are copies, or "".
func (s *Survey) whyCopy(group typedGroup) string {
	isOwnFile := func(pkg *gotypes.Package) bool { return repo.RoleOf(repo.Relative(s.root, pkg.Dir)) != repo.ThirdParty }
	switch {
	case !slices.ContainsFunc(group.packages, isOwnFile):
		return inThirdParty
	case slices.ContainsFunc(group.packages, s.isGenerated), anyIsOutput(group.documents):
		return ""
	case !slices.ContainsFunc(group.documents, (*candidate).isShippedCopy):
		return "another project's: its domain is not the project's, which neither generates nor ships its CRD"
	case slices.ContainsFunc(group.packages, s.hasKnownRecipes):
		return "another project's: its domain is not the project's, which runs controller-gen on other packages"
	}
	return ""
}

// isOnlyAClient holds where a group's CRDs cannot have come from its types: controller-gen gave them columns, the types have no
// marker of a CRD, and the project runs it on other packages.
func (s *Survey) isOnlyAClient(group typedGroup) bool {
	hasGeneratedColumns := func(c *candidate) bool { return c.Generated && c.HasColumns }
	isMarked := func(kind gotypes.Declared) bool {
		return kind.HasCRDMarker && slices.Contains(group.packages, kind.Package)
	}
	mayBeGenerated := func(pkg *gotypes.Package) bool { return s.isGenerated(pkg) || !s.hasKnownRecipes(pkg) }
	if !slices.ContainsFunc(group.documents, hasGeneratedColumns) || anyIsOutput(group.documents) {
		return false
	}
	return !slices.ContainsFunc(s.Go.Kinds(), isMarked) && !slices.ContainsFunc(group.packages, mayBeGenerated)
}

// generationsOf returns the runs of controller-gen that the project's recipes make on the package.
func (s *Survey) generationsOf(pkg *gotypes.Package) []build.Generation {
	return s.byPackage.Get(pkg, func() []build.Generation {
		return slices.DeleteFunc(slices.Clone(s.Generations), func(g build.Generation) bool { return !g.Reads(pkg.Dir) })
	})
}

func (s *Survey) isGenerated(pkg *gotypes.Package) bool { return len(s.generationsOf(pkg)) > 0 }

// hasKnownRecipes reports whether it is understood on which packages of a package's module controller-gen runs.
func (s *Survey) hasKnownRecipes(pkg *gotypes.Package) bool {
	return slices.ContainsFunc(s.Go.Kinds(), func(kind gotypes.Declared) bool {
		return slices.ContainsFunc(s.generationsOf(kind.Package), func(g build.Generation) bool {
			return kind.Package.Module() == pkg.Module() || repo.Relative(pkg.Module(), g.Dir) == "."
		})
	})
}

// projectGroups returns the groups for which kubebuilder's PROJECT files list an API.
func (s *Survey) projectGroups() map[string]bool {
	groups := map[string]bool{}
	for _, f := range s.all.Files {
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
			if !r.External && !r.Core {
				groups[strings.Trim(r.Group+"."+cmp.Or(r.Domain, project.Domain), ".")] = true
			}
		}
	}
	return groups
}
