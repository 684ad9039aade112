package framework

import (
	"cmp"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/json"
)

// kcp reads an APIResourceSchema: a CRD whose name has a prefix, and whose schemas stand bare. That takes
// Kubernetes' own types and no library of kcp's.
type kcp struct{}

func (kcp) Kind() schema.GroupKind {
	return schema.GroupKind{Group: "apis.kcp.io", Kind: "APIResourceSchema"}
}

func (kcp) Holder(version int) []string { return inVersions(version) }

func (kcp) Derive(manifest []byte) ([]*apiextensionsv1.CustomResourceDefinition, error) {
	var object apiextensionsv1.CustomResourceDefinition
	var bare struct {
		Spec struct {
			Versions []struct {
				Schema *apiextensionsv1.JSONSchemaProps `json:"schema"`
			} `json:"versions"`
		} `json:"spec"`
	}
	if err := json.Unmarshal(manifest, &object); err != nil {
		return nil, err
	}
	if err := json.Unmarshal(manifest, &bare); err != nil {
		return nil, err
	}
	// kcp takes the core group too, which no CRD can be in.
	object.Spec.Group = cmp.Or(object.Spec.Group, "core.apis.kcp.io")
	object.Name = object.Spec.Names.Plural + "." + object.Spec.Group
	for i, v := range bare.Spec.Versions {
		object.Spec.Versions[i].Schema = &apiextensionsv1.CustomResourceValidation{OpenAPIV3Schema: v.Schema}
	}
	return []*apiextensionsv1.CustomResourceDefinition{&object}, nil
}
