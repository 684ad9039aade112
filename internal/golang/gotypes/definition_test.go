package gotypes

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/colvet/colvet/internal/schema/crd"
	"github.com/colvet/colvet/internal/sys/filetest"
	"github.com/colvet/colvet/internal/sys/repo"
)

var source = strings.ReplaceAll(`-- go.mod --
module example.com/m
-- shared/heat.go --
package shared
// +kubebuilder:validation:Enum=low;high
type Heat string
-- api/v1/types.go --
// +groupName=example.com
package v1
import (
	"example.com/m/shared"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// +kubebuilder:resource:scope=Cluster
// +kubebuilder:subresource:status
// +kubebuilder:printcolumn:name=Heat,type=string,JSONPath=".spec.heat"
// +kubebuilder:printcolumn:name=Trays,type=int32,JSONPath=".spec.trays"
type Pantry struct {
	metav1.TypeMeta   'json:",inline"'
	metav1.ObjectMeta 'json:"metadata"'
	Spec Spec 'json:"spec"'
}

type Spec struct {
	Heat  shared.Heat     'json:"heat"'
	Trays *int32          'json:"trays,omitempty"'
	Since metav1.Time     'json:"since,omitempty"'
	Pod   corev1.PodSpec  'json:"pod,omitempty"'
	Next  *Spec           'json:"next,omitempty"'
	// +kubebuilder:pruning:PreserveUnknownFields
	Extra struct{}        'json:"extra,omitempty"'
}

// Unmarked is a kind too.
type Unmarked struct {
	metav1.TypeMeta   'json:",inline"'
	metav1.ObjectMeta 'json:"metadata"'
}
`, "'", "`")

func TestDefinition(t *testing.T) {
	filetest.Enter(t, source)
	tree := ScanPackage(t.Context(), repo.Absolute("api/v1"))
	kinds := tree.KindsUnder([]string{"."})
	require.Len(t, kinds, 2)
	found := tree.Load([]Wanted{kinds[0].Wanted()}, nil).All()
	d, err := Definition(found, nil)
	require.NoError(t, err)

	v := d.Version("v1")
	assert.Equal(t, "pantries.example.com", d.Name)
	assert.False(t, d.Namespaced)
	assert.True(t, v.HasStatus)
	require.Len(t, v.Columns, 1)
	assert.Equal(t, []string{"low", "high"}, v.Columns[0].Path.Targets[0].EnumTexts())
	assert.Equal(t, "integer", found[0].Lost[0].Meant.Type)
	for column, works := range map[[2]string]bool{
		{"integer", ".spec.trays"}: true, {"boolean", ".spec.trays"}: false, {"date", ".spec.since"}: true, {"string", ".spec.nowhere"}: false,
		{"string", ".spec.pod.nodeName"}: true, {"string", ".spec.next.heat"}: true, {"string", ".spec.extra.any"}: true,
	} {
		assert.Equal(t, works, v.Declare([]crd.Spec{{Type: column[0], JSONPath: column[1]}})[0].Works(), column)
	}
}
