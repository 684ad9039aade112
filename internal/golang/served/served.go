// Package served tells what a repository serves from an apiserver of its own. Read takes its Go source and returns Facts: the
// places that show a server, and the resources whose names are sure, each with whether its table is surely the default one.
//
// Servers fill their storage maps in loops, helpers and builders, so no map is traced. What gives a resource its table is
// local: a Store, a type that lists, or a type that is handed to a builder. Whatever is not understood is left to a test.
package served

import (
	"cmp"
	"go/ast"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/colvet/colvet/internal/golang/gotypes"
	"github.com/colvet/colvet/internal/model"
)

// Facts are what the source shows.
type Facts struct {
	Resources []Resource
	// Kinds are those of all storages, whether they list or not.
	Kinds []schema.GroupKind
	// Signs are in the order in which they were read.
	Signs []Sign
}

// Resource is a listable resource. It has a version only if the source shows that it has just that one.
type Resource struct {
	schema.GroupVersionResource
	// Pos is where it gets its table.
	Pos model.Position
	// HasDefaultTable is set when that is surely Kubernetes' default one.
	HasDefaultTable bool
}

// Sign is a place which shows that something is served.
type Sign struct {
	Kind    SignKind
	Pos     model.Position
	Package *gotypes.Package
	// Group is "" if the place does not tell.
	Group string
}

// SignKind says what a sign is, the most telling first.
type SignKind int

// The kinds of sign.
const (
	// MakesGroup makes or fills an APIGroupInfo, which a test can have too.
	MakesGroup SignKind = iota
	// CallsBuilder hands an object to a builder, which keeps its APIGroupInfo to itself.
	CallsBuilder
	// HasStorage is a storage, the type of one, or a call that installs some.
	HasStorage
)

// Read reads the servers in a tree. The APIServices that it ships fill in what other modules declare.
func Read(tree *gotypes.Tree, services []schema.GroupVersion) Facts {
	r := newReader(tree)
	r.readInstalls(services)
	// The installed names come first, since the storages are named from them.
	candidates := slices.Concat(r.readStores(), r.readListers(), r.readBuilders())
	r.readOtherStorages()
	return Facts{Resources: r.resourcesOf(candidates), Kinds: r.kinds, Signs: r.signs}
}

// candidate is a storage, with what the source calls it.
type candidate struct {
	at ast.Node
	// stated is the name beside it. A server uses that only in messages and keys, so it may be singular, or another's.
	stated schema.GroupVersionResource
	kind   schema.GroupKind
	// isExact is set if the stated name is the one that it is served under.
	isExact   bool
	isDefault bool
}

// resourcesOf merges the candidates of one name. A table is the default one only if all of them say so.
func (r *reader) resourcesOf(candidates []candidate) []Resource {
	isAllRead := !r.program.TooLarge && !r.program.HasSyntaxErrors()
	var all []Resource
	for _, c := range candidates {
		name, isSure := r.servedName(c)
		if !isSure || r.isUnused(c.at) {
			continue
		}
		found := Resource{GroupVersionResource: name, Pos: r.program.Position(c.at.Pos()), HasDefaultTable: c.isDefault && isAllRead}
		i := slices.IndexFunc(all, func(other Resource) bool { return other.GroupResource() == name.GroupResource() })
		if i < 0 {
			all = append(all, found)
			continue
		}
		all[i].HasDefaultTable = all[i].HasDefaultTable && found.HasDefaultTable
		if all[i].Version != found.Version {
			all[i].Version = ""
		}
	}
	slices.SortFunc(all, func(a, b Resource) int {
		return cmp.Or(strings.Compare(a.Group, b.Group), strings.Compare(a.Resource, b.Resource))
	})
	return all
}

// isUnused holds for code that no program imports, in a repository whose server is a program.
func (r *reader) isUnused(at ast.Node) bool {
	isInProgram := func(s Sign) bool { return r.program.InProgram(s.Package) }
	return !r.program.InProgram(r.packageOf(at)) && slices.ContainsFunc(r.signs, isInProgram)
}

// readOtherStorages keeps a server that some other framework builds from passing in silence.
func (r *reader) readOtherStorages() {
	for c := range r.root.Preorder((*ast.SelectorExpr)(nil)) {
		if importPath, name := r.importedName(c.Node().(ast.Expr)); importPath == restPath && slices.Contains(storageInterfaces, name) {
			r.noteSign(HasStorage, c.Node(), "")
		}
	}
}

func (r *reader) noteSign(kind SignKind, at ast.Node, group string) {
	r.signs = append(r.signs, Sign{Kind: kind, Pos: r.program.Position(at.Pos()), Package: r.packageOf(at), Group: group})
}
