package input

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/colvet/colvet/internal/model"
)

var (
	ovens = model.Resource{
		GroupResource: schema.GroupResource{Group: "bakery.example.com", Resource: "ovens"},
		Kind:          "Oven", Versions: []string{"v1"}, Aliases: []string{"ov"},
	}
	pods = model.Resource{GroupResource: schema.GroupResource{Resource: "pods"}, Kind: "Pod"}
)

func TestNamesAreTakenAsKubectlTakesThem(t *testing.T) {
	for name, want := range map[string]bool{
		"ovens": true, "Oven": true, "ov": true,
		"ovens.bakery.example.com":    true,
		"ovens.v1.bakery.example.com": true,
		"*.bakery.example.com":        true,
		"ovens.v2.bakery.example.com": false,
		"ovens.example.com":           false,
		".bakery.example.com":         false,
		"racks":                       false,
		"*":                           false,
	} {
		assert.Equal(t, want, Selection{Resources: []string{name}}.Has(ovens), "selecting %s", name)
		assert.Equal(t, !want, Selection{Ignore: []string{name}}.Has(ovens), "ignoring %s", name)
	}
}

func TestGroupsArePatterns(t *testing.T) {
	assert.True(t, Selection{Groups: []string{"*.example.com"}}.Has(ovens))
	assert.False(t, Selection{Groups: []string{"*.example.com"}}.Has(pods))
	assert.True(t, Selection{Groups: []string{"core"}}.Has(pods))
}

func TestNameThatMatchesNothingIsAnError(t *testing.T) {
	all := []model.Resource{ovens, pods}
	require.NoError(t, Selection{Resources: []string{"ov"}, Groups: []string{"core"}}.Unmatched(all, nil))
	require.ErrorContains(t, Selection{Groups: []string{"mill.io"}}.Unmatched(all, nil), "mill.io")

	sacks := Selection{Resources: []string{"sacks.mill.io"}}
	require.ErrorContains(t, sacks.Unmatched(all, nil), "sacks.mill.io")
	require.NoError(t, sacks.Unmatched(all, []string{"mill.io"}), "a group that could not be listed may have it")
}
