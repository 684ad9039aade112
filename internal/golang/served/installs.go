package served

import (
	"go/ast"
	"go/types"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"
)

const storageMapName = "VersionedResourcesStorageMap"

// installs are the names under which the repository serves anything. Nothing says which storage has which.
type installs struct {
	services                    []schema.GroupVersion
	groups, versions, resources names
}

// names are those that were read at the places of one sort.
type names struct {
	known map[string]bool
	// unknown counts the places where a name is computed.
	unknown int
}

func (n *names) add(name string) {
	if name == "" {
		n.unknown++
		return
	}
	if n.known == nil {
		n.known = map[string]bool{}
	}
	n.known[name] = true
}

func (n names) isWhole() bool { return len(n.known) > 0 && n.unknown == 0 }

// only returns "" unless there surely is just one.
func (n names) only() string {
	if !n.isWhole() {
		return ""
	}
	return only(slices.Collect(maps.Keys(n.known)))
}

// only returns the one name in a list that may repeat it and have blanks, or else "".
func only(all []string) string {
	all = slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(all))), func(name string) bool { return name == "" })
	if len(all) != 1 {
		return ""
	}
	return all[0]
}

func (r *reader) readInstalls(services []schema.GroupVersion) {
	r.services = services
	for c := range r.root.Preorder((*ast.CallExpr)(nil), (*ast.CompositeLit)(nil), (*ast.AssignStmt)(nil)) {
		switch n := c.Node().(type) {
		case *ast.CallExpr:
			r.readInstallingCall(n)
		case *ast.CompositeLit:
			r.readInstallingLiteral(n)
		case *ast.AssignStmt:
			for _, target := range n.Lhs {
				r.readInstallingWrite(target)
			}
		}
	}
}

func (r *reader) readInstallingCall(call *ast.CallExpr) {
	if r.callOf(call, serverPath, "NewDefaultAPIGroupInfo") != nil {
		group := r.textOf(call.Args[0])
		r.groups.add(group)
		r.noteSign(MakesGroup, call, group)
	} else if strings.HasPrefix(selected(call.Fun), "InstallAPIGroup") {
		r.noteSign(HasStorage, call, "")
	}
}

func (r *reader) readInstallingLiteral(literal *ast.CompositeLit) {
	t := r.info.TypeOf(literal)
	// An empty one is what a function returns with an error.
	if nameIn(serverPath, t) == "APIGroupInfo" && len(literal.Elts) > 0 {
		r.groups.add("")
		r.noteSign(MakesGroup, literal, "")
	}
	for _, element := range literal.Elts {
		if pair, isPair := element.(*ast.KeyValueExpr); isPair {
			r.readKey(t, pair.Key)
		}
	}
}

func (r *reader) readInstallingWrite(target ast.Expr) {
	entry, isEntry := target.(*ast.IndexExpr)
	if !isEntry {
		return
	}
	outer, isNested := entry.X.(*ast.IndexExpr)
	switch {
	case selected(entry.X) == storageMapName:
		r.versions.add(r.textOf(entry.Index))
		r.noteSign(MakesGroup, target, "")
	case isNested && selected(outer.X) == storageMapName:
		r.resources.add(r.textOf(entry.Index))
	default:
		r.readKey(r.info.TypeOf(entry.X), entry.Index)
	}
}

// readKey notes a key of a map of storages, or of a map of such maps.
func (r *reader) readKey(mapType types.Type, key ast.Expr) {
	element := elementOf(mapType)
	if nameIn(restPath, element) == "Storage" {
		r.resources.add(r.textOf(key))
	} else if nameIn(restPath, elementOf(element)) == "Storage" {
		r.versions.add(r.textOf(key))
	}
}

func elementOf(t types.Type) types.Type {
	if t == nil {
		return nil
	}
	if m, isMap := t.Underlying().(*types.Map); isMap {
		return m.Elem()
	}
	return nil
}
