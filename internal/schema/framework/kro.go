package framework

import (
	"cmp"

	"github.com/kubernetes-sigs/kro/api/v1alpha1"
	krocrd "github.com/kubernetes-sigs/kro/pkg/graph/crd"
	"github.com/kubernetes-sigs/kro/pkg/simpleschema"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/json"
)

// kro reads a ResourceGraphDefinition.
type kro struct{}

func (kro) Kind() schema.GroupKind {
	return schema.GroupKind{Group: v1alpha1.GroupVersion.Group, Kind: "ResourceGraphDefinition"}
}

func (kro) Holder(int) []string { return []string{"spec", "schema"} }

func (kro) Derive(manifest []byte) ([]*apiextensionsv1.CustomResourceDefinition, error) {
	var rgd struct {
		Spec struct {
			Schema v1alpha1.Schema `json:"schema"`
		} `json:"spec"`
	}
	if err := json.Unmarshal(manifest, &rgd); err != nil {
		return nil, err
	}
	s := &rgd.Spec.Schema
	fields := func(raw []byte) (values map[string]any) {
		_ = json.Unmarshal(raw, &values)
		return values
	}
	spec, err := simpleschema.ToOpenAPISpec(fields(s.Spec.Raw), fields(s.Types.Raw))
	if err != nil {
		return nil, err
	}
	status := fields(s.Status.Raw)
	// An author's conditions join kro's own list, and do not change its schema.
	delete(status, "conditions")
	group := cmp.Or(s.Group, v1alpha1.GroupVersion.Group)
	scope := apiextensionsv1.ResourceScope(s.Scope)
	return []*apiextensionsv1.CustomResourceDefinition{
		krocrd.SynthesizeCRD(group, s.APIVersion, s.Kind, *spec, statusSchema(status), true, scope, s),
	}, nil
}

// statusSchema has the keys of the status. Only a cluster can tell the types of their expressions.
func statusSchema(fields map[string]any) apiextensionsv1.JSONSchemaProps {
	s := apiextensionsv1.JSONSchemaProps{Type: "object", Properties: map[string]apiextensionsv1.JSONSchemaProps{}}
	for key, value := range fields {
		s.Properties[key] = apiextensionsv1.JSONSchemaProps{XPreserveUnknownFields: new(true)}
		if inner, ok := value.(map[string]any); ok {
			s.Properties[key] = statusSchema(inner)
		}
	}
	return s
}
