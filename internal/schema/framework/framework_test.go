package framework

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/yaml"
)

func derive(t *testing.T, decoder Decoder, document string) []*apiextensionsv1.CustomResourceDefinition {
	t.Helper()
	manifest, err := yaml.YAMLToJSON([]byte(document))
	require.NoError(t, err)
	crds, err := decoder.Derive(manifest)
	require.NoError(t, err)
	require.NotEmpty(t, crds)
	return crds
}

func TestForGoesByGroupAndKind(t *testing.T) {
	for _, c := range []struct {
		apiVersion, kind string
		want             Decoder
	}{
		{"apiextensions.crossplane.io/v1", "CompositeResourceDefinition", crossplane{}},
		{"apiextensions.crossplane.io/v2", "CompositeResourceDefinition", crossplane{}},
		{"kro.run/v1alpha1", "ResourceGraphDefinition", kro{}},
		{"apis.kcp.io/v1alpha1", "APIResourceSchema", kcp{}},
		{"apiextensions.crossplane.io/v1", "Composition", nil},
		{"example.com/v1", "APIResourceSchema", nil},
	} {
		assert.Equal(t, c.want, For(c.apiVersion, c.kind), "%s %s", c.apiVersion, c.kind)
	}
}

func TestFieldOfTheWrongTypeIsAnError(t *testing.T) {
	for _, decoder := range All {
		_, err := decoder.Derive([]byte(`{"spec": "text"}`))
		require.Error(t, err, decoder.Kind())
	}
}

// xrd takes Crossplane's API version, and one more line of the spec.
const xrd = `
apiVersion: apiextensions.crossplane.io/%s
kind: CompositeResourceDefinition
metadata: {name: xovens.example.com}
spec:
  group: example.com
  names: {kind: XOven, plural: xovens}
  %s
  versions:
  - name: v1
    served: true
    referenceable: true
    additionalPrinterColumns: [{name: Heat, type: integer, jsonPath: .spec.heat}]
    schema: {openAPIV3Schema: {type: object, properties: {spec: {type: object, properties: {heat: {type: integer}}}}}}
`

func TestCrossplaneScope(t *testing.T) {
	for _, c := range []struct {
		version, line string
		want          apiextensionsv1.ResourceScope
	}{
		{"v1", "", apiextensionsv1.ClusterScoped},
		{"v2", "", apiextensionsv1.NamespaceScoped},
		{"v2", "scope: Cluster", apiextensionsv1.ClusterScoped},
	} {
		crds := derive(t, crossplane{}, fmt.Sprintf(xrd, c.version, c.line))
		require.Len(t, crds, 1)
		assert.Equal(t, c.want, crds[0].Spec.Scope, "%s %s", c.version, c.line)
	}
}

func TestCrossplaneClaimIsASecondCRD(t *testing.T) {
	crds := derive(t, crossplane{}, fmt.Sprintf(xrd, "v1", "claimNames: {kind: Oven, plural: ovens}"))

	require.Len(t, crds, 2)
	for i, name := range []string{"xovens.example.com", "ovens.example.com"} {
		assert.Equal(t, name, crds[i].Name)
		columns := crds[i].Spec.Versions[0].AdditionalPrinterColumns
		require.Greater(t, len(columns), 1, "Crossplane adds columns of its own")
		assert.Equal(t, "Heat", columns[0].Name)
	}
}

func TestKcpWrapsTheBareSchema(t *testing.T) {
	for group, wantName := range map[string]string{"example.com": "ovens.example.com", "": "ovens.core.apis.kcp.io"} {
		crd := derive(t, kcp{}, fmt.Sprintf(`
metadata: {name: today.ovens.example.com}
spec:
  group: %q
  names: {kind: Oven, plural: ovens}
  versions:
  - {name: v1, schema: {type: object, properties: {heat: {type: integer}}}}
`, group))[0]

		assert.Equal(t, wantName, crd.Name)
		assert.Equal(t, "integer", crd.Spec.Versions[0].Schema.OpenAPIV3Schema.Properties["heat"].Type)
	}
}

func TestKroTypesTheSpecAndLeavesTheStatusOpen(t *testing.T) {
	crd := derive(t, kro{}, `
spec:
  schema:
    apiVersion: v1alpha1
    kind: Oven
    spec: {heat: integer}
    status:
      door: {state: "${door.status.state}"}
      conditions: ["${door.status.conditions[0]}"]
`)[0]

	assert.Equal(t, "ovens.kro.run", crd.Name)
	root := crd.Spec.Versions[0].Schema.OpenAPIV3Schema.Properties
	assert.Equal(t, "integer", root["spec"].Properties["heat"].Type)
	status := root["status"].Properties
	assert.Equal(t, apiextensionsv1.JSONSchemaProps{XPreserveUnknownFields: new(true)}, status["door"].Properties["state"])
	assert.Equal(t, "array", status["conditions"].Type)
}
