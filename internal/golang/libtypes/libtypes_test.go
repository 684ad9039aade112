package libtypes_test

import (
	"go/types"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/colvet/colvet/internal/golang/libtypes"
)

const (
	metaV1            = "k8s.io/apimachinery/pkg/apis/meta/v1"
	controllerRuntime = "sigs.k8s.io/controller-runtime"
	kit               = "example.org/kit"
)

func byName(pkg *types.Package) string { return pkg.Name() }

func TestALinkedTypeHasItsFieldsAndMethods(t *testing.T) {
	set := libtypes.NewSet()
	for _, c := range []struct{ importPath, name, member, want string }{
		{metaV1, "Condition", "Type", "string"},
		{metaV1, "Condition", "LastTransitionTime", "v1.Time"},
		{metaV1, "Condition", "DeepCopy", "func() *v1.Condition"},
		{metaV1, "ObjectMeta", "Labels", "map[string]string"},
		{"k8s.io/api/core/v1", "Pod", "Finalizers", "[]string"},
		{"context", "Context", "Err", "func() error"},
		{controllerRuntime + "/pkg/client", "Client", "Status", "func() client.SubResourceWriter"},
		{controllerRuntime, "Request", "Namespace", "string"},
	} {
		declared := set.DeclareType(c.importPath, c.name, 0)
		member, _, _ := types.LookupFieldOrMethod(declared, true, nil, c.member)
		require.NotNil(t, member, c)
		assert.Equal(t, c.want, types.TypeString(member.Type(), byName))
		assert.False(t, libtypes.IsOpaque(declared), c)
	}
}

func TestALinkedStructKeepsItsTagsAndReceivers(t *testing.T) {
	set := libtypes.NewSet()
	condition := set.DeclareType(metaV1, "Condition", 0)
	assert.Contains(t, condition.Underlying().(*types.Struct).Tag(0), `json:"type"`)
	assert.Nil(t, types.NewMethodSet(condition).Lookup(nil, "DeepCopy"), "it takes a pointer")
	assert.NotNil(t, types.NewMethodSet(set.DeclareType("time", "Time", 0)).Lookup(nil, "Add"), "it takes a value")
}

func TestAnAliasIsItsTarget(t *testing.T) {
	set := libtypes.NewSet()
	assert.True(t, types.Identical(set.DeclareType(controllerRuntime, "Result", 0), set.DeclareType(controllerRuntime+"/pkg/reconcile", "Result", 0)))
}

func TestOnlyLinkedFunctionsAreDeclared(t *testing.T) {
	set := libtypes.NewSet()
	set.DeclareLinked(metaV1, "Now")
	set.DeclareLinked(kit, "Now")
	assert.Equal(t, "func v1.Now() v1.Time", types.ObjectString(set.Package(metaV1).Scope().Lookup("Now"), byName))
	assert.Empty(t, set.Package(kit).Scope().Names())
	assert.True(t, libtypes.IsLinked(metaV1))
	assert.False(t, libtypes.IsLinked(kit))
}

func TestAnyOtherTypeIsOpaque(t *testing.T) {
	set := libtypes.NewSet()
	declared := set.DeclareType(kit, "Condition", 0)
	assert.True(t, libtypes.IsOpaque(declared))
	assert.Equal(t, kit+".Condition", declared.String())
	assert.Same(t, declared, set.DeclareType(kit, "Condition", 0))
	assert.True(t, libtypes.IsOpaque(set.DeclareType(metaV1, "Unheard", 0)))
	assert.Equal(t, 2, set.DeclareType(kit, "Pair", 2).(*types.Named).TypeParams().Len())

	assert.True(t, set.Has(set.Package(kit)))
	assert.False(t, set.Has(libtypes.NewSet().Package(kit)))
	assert.False(t, set.Has(nil))
}

func TestOnlyAnOpaqueTypeBecomesText(t *testing.T) {
	set := libtypes.NewSet()
	set.DeclareText(kit, "Reason")
	set.DeclareText("time", "Duration")
	assert.Same(t, types.Typ[types.String], set.DeclareType(kit, "Reason", 0).Underlying())
	assert.Same(t, types.Typ[types.Int64], set.DeclareType("time", "Duration", 0).Underlying())
}
