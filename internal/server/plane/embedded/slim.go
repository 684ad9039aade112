package embedded

import (
	"encoding/json"
	"slices"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/colvet/colvet/internal/server/plane"
)

// slim returns the CRD with only what a read of its tables uses. The handler copies and compiles a whole
// schema on the first request, which is most of the cost of a run; but a read only prunes and defaults, and
// only what a column can reach shows. The tests compare the result with envtest, which gets whole CRDs.
func slim(install plane.Install) *apiextensionsv1.CustomResourceDefinition {
	object := &apiextensionsv1.CustomResourceDefinition{
		ObjectMeta: metav1.ObjectMeta{Name: install.ServedName(), UID: types.UID(install.ServedName())},
		Spec: apiextensionsv1.CustomResourceDefinitionSpec{
			Group: install.ServedGroup, Names: install.Names, Scope: apiextensionsv1.ClusterScoped,
			Conversion: &apiextensionsv1.CustomResourceConversion{Strategy: apiextensionsv1.NoneConverter},
		},
	}
	if install.Namespaced {
		object.Spec.Scope = apiextensionsv1.NamespaceScoped
	}
	for i, v := range install.Versions {
		var prefixes [][]string
		for _, c := range v.Columns {
			prefix, _ := c.Path.Prefix()
			prefixes = append(prefixes, prefix)
		}
		object.Spec.Versions = append(object.Spec.Versions, apiextensionsv1.CustomResourceDefinitionVersion{
			Name: v.Name, Served: true, Storage: i == 0, AdditionalPrinterColumns: v.Specs(),
			Schema: &apiextensionsv1.CustomResourceValidation{OpenAPIV3Schema: reachable(v.Root.Schema(), prefixes)},
		})
	}
	return object
}

// everything is the prefix list that keeps a whole subtree.
var everything = [][]string{nil}

// reachable returns the shape and defaults of s along the prefixes, and of all that lies past their ends.
func reachable(s *schema.Structural, prefixes [][]string) *apiextensionsv1.JSONSchemaProps {
	if s == nil {
		return nil
	}
	out := &apiextensionsv1.JSONSchemaProps{
		Type: s.Type, Nullable: s.Nullable, XIntOrString: s.XIntOrString, XEmbeddedResource: s.XEmbeddedResource,
	}
	if s.XPreserveUnknownFields {
		out.XPreserveUnknownFields = new(true)
	}
	if s.Default.Object != nil {
		raw, _ := json.Marshal(s.Default.Object)
		out.Default = &apiextensionsv1.JSON{Raw: raw}
	}
	if s.Items != nil {
		out.Items = &apiextensionsv1.JSONSchemaPropsOrArray{Schema: reachable(s.Items, everything)}
	}
	if extra := s.AdditionalProperties; extra != nil {
		out.AdditionalProperties = &apiextensionsv1.JSONSchemaPropsOrBool{Allows: extra.Bool, Schema: reachable(extra.Structural, everything)}
	}
	whole := slices.ContainsFunc(prefixes, func(p []string) bool { return len(p) == 0 })
	out.Properties = map[string]apiextensionsv1.JSONSchemaProps{}
	for name, property := range s.Properties {
		rest := everything
		if !whole {
			rest = under(name, prefixes)
		}
		if len(rest) > 0 {
			out.Properties[name] = *reachable(&property, rest)
		}
	}
	return out
}

func under(name string, prefixes [][]string) [][]string {
	var rest [][]string
	for _, prefix := range prefixes {
		if prefix[0] == name {
			rest = append(rest, prefix[1:])
		}
	}
	return rest
}
