package decode

import (
	"context"
	"encoding/json"
	"strings"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/validation"
	structural "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"

	"github.com/colvet/colvet/internal/schema/crd"
)

// v1Spelling undoes the internal type's habit of hoisting what all versions share.
var v1Spelling = strings.NewReplacer(
	"spec.validation.", "spec.versions[0].schema.",
	"spec.additionalPrinterColumns", "spec.versions[0].additionalPrinterColumns",
	"spec.subresources", "spec.versions[0].subresources",
	"spec.selectableFields", "spec.versions[0].selectableFields",
	".JSONPath", ".jsonPath",
)

// admit runs the server's validation of a new CRD, CEL rules included.
func admit(object *apiextensionsv1.CustomResourceDefinition, manifest []byte) (*crd.Definition, []crd.Problem) {
	apiextensionsv1.SetDefaults_CustomResourceDefinition(object)
	var internal apiextensions.CustomResourceDefinition
	if err := apiextensionsv1.Convert_v1_CustomResourceDefinition_To_apiextensions_CustomResourceDefinition(object,
		&internal, nil); err != nil {
		return nil, []crd.Problem{{Message: err.Error()}}
	}
	schemas := structuralSchemas(&internal)
	if errs := validation.ValidateCustomResourceDefinition(context.Background(), &internal); len(errs) > 0 {
		for _, err := range errs {
			err.Field = v1Spelling.Replace(err.Field)
		}
		return nil, crd.ProblemsOf(errs)
	}
	return crd.New(object, schemas, manifest), nil
}

// structuralSchemas maps versions to their schemas. One that is missing or has no structure is nil.
func structuralSchemas(internal *apiextensions.CustomResourceDefinition) map[string]*structural.Structural {
	of := func(v *apiextensions.CustomResourceValidation) *structural.Structural {
		if v == nil {
			return nil
		}
		s, _ := structural.NewStructural(v.OpenAPIV3Schema)
		return s
	}
	shared := of(internal.Spec.Validation)
	schemas := map[string]*structural.Structural{}
	for _, v := range internal.Spec.Versions {
		schemas[v.Name] = shared
		if v.Schema != nil {
			schemas[v.Name] = of(v.Schema)
		}
	}
	return schemas
}

// FromServer wraps a CRD that a server already holds.
func FromServer(object *apiextensionsv1.CustomResourceDefinition) *crd.Definition {
	var internal apiextensions.CustomResourceDefinition
	schemas := map[string]*structural.Structural{}
	// A CRD from before v1 may keep unknown fields everywhere; its schema then decides nothing.
	if err := apiextensionsv1.Convert_v1_CustomResourceDefinition_To_apiextensions_CustomResourceDefinition(object,
		&internal, nil); err == nil && !object.Spec.PreserveUnknownFields {
		schemas = structuralSchemas(&internal)
	}
	for _, v := range object.Spec.Versions {
		if schemas[v.Name] == nil {
			schemas[v.Name] = &structural.Structural{
				Generic: structural.Generic{Type: "object"}, Extensions: structural.Extensions{XPreserveUnknownFields: true},
			}
		}
	}
	manifest, _ := json.Marshal(object)
	return crd.New(object, schemas, manifest)
}
