package decode

import (
	"encoding/json"
	"slices"
	"strings"

	"k8s.io/apiextensions-apiserver/pkg/apihelpers"
	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1beta1"
	kjson "sigs.k8s.io/json"

	"github.com/colvet/colvet/internal/schema/crd"
)

// decodeV1beta1 converts with Kubernetes' own functions, then loosens the schemas until v1 takes them.
func decodeV1beta1(manifest []byte) (*crd.Definition, []crd.Problem) {
	var old v1beta1.CustomResourceDefinition
	if err := kjson.UnmarshalCaseSensitivePreserveInts(manifest, &old); err != nil {
		return nil, []crd.Problem{decodeProblem(err)}
	}
	v1beta1.SetDefaults_CustomResourceDefinition(&old)
	var internal apiextensions.CustomResourceDefinition
	var object apiextensionsv1.CustomResourceDefinition
	err := v1beta1.Convert_v1beta1_CustomResourceDefinition_To_apiextensions_CustomResourceDefinition(&old, &internal, nil)
	if err == nil {
		err = apiextensionsv1.Convert_apiextensions_CustomResourceDefinition_To_v1_CustomResourceDefinition(&internal, &object, nil)
	}
	if err != nil {
		return nil, []crd.Problem{{Message: err.Error()}}
	}
	if apihelpers.IsProtectedCommunityGroup(object.Spec.Group) {
		object.Annotations = map[string]string{apiextensionsv1.KubeAPIApprovedAnnotation: "unapproved, converted from v1beta1"}
	}
	keptUnknown := object.Spec.PreserveUnknownFields
	object.Spec.PreserveUnknownFields = false
	for i := range object.Spec.Versions {
		v := &object.Spec.Versions[i]
		// The versions may share one schema.
		v.Schema = v.Schema.DeepCopy()
		hasSchema := v.Schema != nil && v.Schema.OpenAPIV3Schema != nil
		if !hasSchema || !takesSchema(&object, i) {
			v.Schema = &apiextensionsv1.CustomResourceValidation{
				OpenAPIV3Schema: &apiextensionsv1.JSONSchemaProps{Type: "object", XPreserveUnknownFields: new(true)},
			}
		} else if keptUnknown {
			keepUnknown(v.Schema.OpenAPIV3Schema)
		}
	}
	if manifest, err = json.Marshal(&object); err != nil {
		return nil, []crd.Problem{{Message: err.Error()}}
	}
	d, problems := admit(&object, manifest)
	if d != nil {
		d.Legacy = true
	}
	return d, problems
}

// takesSchema reports whether v1 validation has nothing against the schema of one version.
func takesSchema(object *apiextensionsv1.CustomResourceDefinition, version int) bool {
	alone := *object
	alone.Spec.Versions = []apiextensionsv1.CustomResourceDefinitionVersion{object.Spec.Versions[version]}
	_, problems := admit(&alone, nil)
	return !slices.ContainsFunc(problems, func(p crd.Problem) bool { return strings.Contains(p.Field, ".schema") || p.Field == "spec.validation" })
}

// keepUnknown says in v1 what spec.preserveUnknownFields said in v1beta1: nothing is pruned, at any depth.
func keepUnknown(s *apiextensionsv1.JSONSchemaProps) {
	if s == nil {
		return
	}
	if s.Type == "object" && s.AdditionalProperties == nil {
		s.XPreserveUnknownFields = new(true)
	}
	for name, property := range s.Properties {
		if name != "metadata" {
			keepUnknown(&property)
			s.Properties[name] = property
		}
	}
	if s.Items != nil {
		keepUnknown(s.Items.Schema)
	}
	if s.AdditionalProperties != nil {
		keepUnknown(s.AdditionalProperties.Schema)
	}
}
