package served

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/colvet/colvet/internal/golang/gotypes"
	"github.com/colvet/colvet/internal/sys/filetest"
	"github.com/colvet/colvet/internal/sys/listing"
)

// test/convertors holds the usual shapes to what they do when they are run. These are the cases that change the answer
// for a whole repository, and those that need another module.

const api = `-- go.mod --
module example.com/m
-- api/v1/types.go --
package v1
import (metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"; "k8s.io/apimachinery/pkg/runtime/schema")
const GroupName = "devices.example.com"
var GroupVersion = schema.GroupVersion{Group: GroupName, Version: "v1"}
func Resource(name string) schema.GroupResource { return GroupVersion.WithResource(name).GroupResource() }
type Lamp struct{ metav1.TypeMeta; metav1.ObjectMeta }
-- main.go --
package main
import (
 "example.com/m/api/v1"
 "example.org/library"
 metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
 "k8s.io/apimachinery/pkg/runtime/schema"
 "k8s.io/apiserver/pkg/registry/generic/registry"
 "k8s.io/apiserver/pkg/registry/rest"
 "k8s.io/apiserver/pkg/server"
 "sigs.k8s.io/apiserver-runtime/pkg/builder"
 "sigs.k8s.io/apiserver-runtime/pkg/builder/resource"
)
`

// read returns each resource's name, with a ! if it has the default table.
func read(t *testing.T, code string, services ...schema.GroupVersion) string {
	t.Helper()
	filetest.Enter(t, api+code+"\n")
	tree, err := gotypes.Scan(t.Context(), &listing.Lister{}, []string{"."})
	require.NoError(t, err)
	facts := Read(tree, services)
	assert.NotEmpty(t, facts.Signs)
	var names []string
	for _, r := range facts.Resources {
		names = append(names, r.GroupResource().String()+map[bool]string{true: "!"}[r.HasDefaultTable])
	}
	return strings.Join(names, " ")
}

const (
	lamps        = "lamps.devices.example.com"
	defaultLamps = lamps + "!"
)

func TestStores(t *testing.T) {
	const (
		literal  = `&registry.Store{NewFunc: func() any { return &v1.Lamp{} }, DefaultQualifiedResource: v1.Resource("lamps")}`
		newStore = "func newStore() *registry.Store { return " + literal + " }\n"
		ownTable = "func (*own) ConvertToTable() (any, error) { return nil, nil }\n"
	)
	for name, c := range map[string]struct{ code, want string }{
		"its kind bears the name out":    {newStore, defaultLamps},
		"the name alone is a plural":     {`var store = &registry.Store{DefaultQualifiedResource: v1.Resource("lamps")}`, defaultLamps},
		"the name alone is not":          {`var store = &registry.Store{DefaultQualifiedResource: v1.Resource("lamp")}`, ""},
		"the kind is another":            {strings.Replace(newStore, `"lamps"`, `"fans"`, 1), ""},
		"a variable is set later":        {"var store = " + literal + "\nfunc init() { store.TableConvertor = own{} }", lamps},
		"a caller sets the convertor":    {newStore + "func main() { s := newStore(); s.TableConvertor = own{} }", lamps},
		"a library gives it back":        {newStore + "func main() { library.Keep(newStore()).TableConvertor = own{} }", lamps},
		"a library gets it":              {"func main() { s := " + literal + "; library.Complete(s) }", lamps},
		"a library's type holds it":      {"func main() any { return &library.REST{Store: " + literal + "} }", lamps},
		"a caller may wrap it":           {newStore + "type own struct{ *registry.Store }\n" + ownTable, lamps},
		"an interface may hide it":       {newStore + "type own struct{ rest.StandardStorage }\n" + ownTable, lamps},
		"so may one of the repository":   {newStore + "type lister interface{ rest.Lister }\ntype own struct{ lister }\n" + ownTable, lamps},
		"a subresource has its own":      {newStore + "type own struct{ store *registry.Store }\n" + ownTable, defaultLamps},
		"two stores differ":              {newStore + "func other() any { s := " + literal + "; s.TableConvertor = own{}; return s }", lamps},
		"no map has the name":            {newStore + `var all = map[string]rest.Storage{"lights": nil}`, ""},
		"a map has computed names":       {newStore + `var all = map[string]rest.Storage{"lights": nil, library.Name: nil}`, defaultLamps},
		"another group is served":        {newStore + `var info = server.NewDefaultAPIGroupInfo("other.example.com")`, ""},
		"the name is the caller's":       {"func newStore(name schema.GroupResource) any { return &registry.Store{DefaultQualifiedResource: name} }", ""},
		"another framework has it":       {"func storage() rest.StandardStorage { return library.Storage(&v1.Lamp{}) }", ""},
		"types hold each other":          {newStore + "type a interface{ b }\ntype b interface{ a }\ntype c struct{ *c; a }\nvar x = 1, " + literal, defaultLamps},
		"the name is made of itself":     {"var a, b = b, a\nfunc main() any { return &registry.Store{DefaultQualifiedResource: a} }", ""},
		"some source does not parse":     {newStore + "-- broken.go --\npackage main\nfunc (", lamps},
		"no program imports it":          {"func main() { s.InstallAPIGroup(nil) }\n-- old/old.go --\n" + oldStore, ""},
		"the name is another resource's": {strings.Replace(newStore, `"lamps"`, `"fans"`, 1) + `var all = map[string]rest.Storage{"lamps": nil, "fans": nil}`, ""},
	} {
		t.Run(name, func(t *testing.T) { assert.Equal(t, c.want, read(t, c.code)) })
	}
}

const oldStore = `package old
import ("example.com/m/api/v1"; "k8s.io/apiserver/pkg/registry/generic/registry")
func New() any { return &registry.Store{NewFunc: func() any { return &v1.Lamp{} }, DefaultQualifiedResource: v1.Resource("lamps")} }`

func TestGroupOfAnotherModule(t *testing.T) {
	const code = `func main() {
 info := server.NewDefaultAPIGroupInfo(library.GroupName)
 info.VersionedResourcesStorageMap["v1"]["fans"] = &registry.Store{DefaultQualifiedResource: library.Resource("fans")}
}`
	t.Run("unknown", func(t *testing.T) { assert.Empty(t, read(t, code)) })
	t.Run("in the one APIService", func(t *testing.T) {
		assert.Equal(t, "fans.air.example.com!", read(t, code, schema.GroupVersion{Group: "air.example.com", Version: "v1"}))
	})
}

func TestBuilders(t *testing.T) {
	const (
		lamp = `type Lamp struct{ metav1.ObjectMeta }
type LampList struct{ Items []Lamp }
func (*Lamp) NewList() any { return &LampList{} }
func (*Lamp) GetGroupVersionResource() schema.GroupVersionResource { return v1.GroupVersion.WithResource("lamps") }
`
		handed = lamp + "func main() { builder.APIServer.WithResource(&Lamp{}) }\n"
		listed = lamp + "func all() []resource.Object { return []resource.Object{&Lamp{}} }\n"
		lists  = "func (l *Lamp) List() (any, error) { return l.load() }\n"
	)
	for name, c := range map[string]struct{ code, want string }{
		"handed alone":           {handed, defaultLamps},
		"never handed":           {lamp, ""},
		"handed with a storage":  {lamp + "func main() { builder.APIServer.WithResourceAndHandler(&Lamp{}, handler) }", lamps},
		"handed from a list":     {listed + `func main() { for _, o := range all() { b.WithResourceFileStorage(o, "data") } }`, defaultLamps},
		"a list, with a storage": {listed + `func main() { for _, o := range all() { b.WithResourceAndStorage(o, library.Disk()) } }`, lamps},
		"it converts itself":     {handed + "func (*Lamp) ConvertToTable(ctx, options any) {}", lamps},
		"its list does":          {handed + "func (*LampList) ConvertToTable(ctx, options any) {}", lamps},
		"a library's part may":   {strings.Replace(handed, "metav1.ObjectMeta", "library.Base", 1), lamps},
		"it cannot list":         {handed + "func (*Lamp) Get() {}", ""},
		"it lists by default": {
			handed + lists + "func (*Lamp) ConvertToTable() (any, error) { return rest.NewDefaultTableConvertor(name).ConvertToTable() }", defaultLamps,
		},
		"the builder is the repository's": {lamp + "type own struct{}\nfunc (own) WithResource(any) {}\nfunc main() { own{}.WithResource(&Lamp{}) }", ""},
	} {
		t.Run(name, func(t *testing.T) { assert.Equal(t, c.want, read(t, c.code)) })
	}
}
