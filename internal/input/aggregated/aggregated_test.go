package aggregated

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/colvet/colvet/internal/golang/gotypes"
	"github.com/colvet/colvet/internal/sys/filetest"
	"github.com/colvet/colvet/internal/sys/listing"
)

const server = `-- go.mod --
module example.com/m
-- api/v1/doc.go --
package v1
const GroupName = "devices.example.com"
-- install.go --
package m
import ("example.com/m/api/v1"; "example.com/m/store")
func install() {
 info := server.NewDefaultAPIGroupInfo(v1.GroupName)
 all := map[string]rest.Storage{}
 lamps := must(store.New())
 all["lamps"] = lamps
 all["lamps/status"] = lamps
 info.VersionedResourcesStorageMap["v1"] = all
}
func must(s rest.Storage, err error) rest.Storage { return s }
-- store/store.go --
package store
import "k8s.io/apiserver/pkg/registry/generic/registry"
type REST struct{ *registry.Store }
type own struct{ rest.TableConvertor }
`

func TestFind(t *testing.T) {
	const (
		byDefault = `rest.NewDefaultTableConvertor(Resource("lamp"))`
		newOwn    = "func New() (*own, error) { return &own{}, nil }\n"
		lists     = "func (o *own) List() (any, error) { return o.load() }\n"
		convert   = "func (o *own) ConvertToTable() (any, error) { "
	)
	for code, want := range map[string]string{
		"func New() (*REST, error) { s := &registry.Store{TableConvertor: " + byDefault + "}; return &REST{s}, nil }":                    "default",
		"func New() (*REST, error) { return &REST{Store: &registry.Store{TableConvertor: columns{}}}, nil }":                             "own",
		"func New() (*own, error) { return &own{TableConvertor: " + byDefault + "}, nil }\n" + lists:                                     "default",
		newOwn + lists + convert + "return " + byDefault + ".ConvertToTable() }":                                                         "default",
		newOwn + lists + convert + "if o.known { return o.table() }; return " + byDefault + ".ConvertToTable() }":                        "own",
		newOwn + "func (o *own) List() (any, error) { return &List{}, nil }\n" + convert + "return " + byDefault + ".ConvertToTable() }": "",
		newOwn: "",
		"func New() (any, error) { return library.New() }": "skip",
	} {
		t.Run(want, func(t *testing.T) {
			filetest.Enter(t, server+code+"\n")
			tree, err := gotypes.Scan(t.Context(), &listing.Lister{}, []string{"."})
			require.NoError(t, err)
			found, got := Find(tree, nil, nil), ""
			for _, r := range found.Resources {
				assert.Equal(t, "devices.example.com/v1, Resource=lamps", r.String())
				got += map[bool]string{true: "default", false: "own"}[r.HasDefaultTable]
			}
			assert.Equal(t, want, got+strings.Repeat("skip", len(found.Unread)), code)
		})
	}
}
