package crd

import (
	"context"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	structural "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/defaulting"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/objectmeta"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/pruning"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/validation"
	"k8s.io/apiextensions-apiserver/pkg/crdserverscheme"
	"k8s.io/apiextensions-apiserver/pkg/registry/customresource"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

type validator func(context.Context, runtime.Object) field.ErrorList

// newValidator builds the strategy that the server validates objects with. That compiles the CEL rules,
// so it waits for the first object.
func (v *Version) newValidator() (validator, error) {
	manifest, err := v.Definition.Manifest()
	if err != nil {
		return nil, err
	}
	i := slices.IndexFunc(manifest.Spec.Versions, func(c apiextensionsv1.CustomResourceDefinitionVersion) bool { return c.Name == v.Name })
	var version apiextensions.CustomResourceDefinitionVersion
	if err := apiextensionsv1.Convert_v1_CustomResourceDefinitionVersion_To_apiextensions_CustomResourceDefinitionVersion(&manifest.Spec.Versions[i], &version, nil); err != nil {
		return nil, err
	}
	if version.Schema == nil {
		version.Schema = &apiextensions.CustomResourceValidation{}
	}
	schemaValidator, _, err := validation.NewSchemaValidator(version.Schema.OpenAPIV3Schema)
	if err != nil {
		return nil, err
	}
	var scale *apiextensions.CustomResourceSubresourceScale
	if version.Subresources != nil {
		scale = version.Subresources.Scale
	}
	return customresource.NewStrategy(crdserverscheme.NewUnstructuredObjectTyper(), v.Definition.Namespaced, v.Kind(),
		schemaValidator, nil, v.Root.Schema(), nil, scale, nil).Validate, nil
}

// Defaulted returns a copy of the object with the schema's defaults, as a read would return it.
func (v *Version) Defaulted(object map[string]any) map[string]any {
	object = runtime.DeepCopyJSON(object)
	defaulting.PruneNonNullableNullsWithoutDefaults(object, v.Root.Schema())
	defaulting.Default(object, v.Root.Schema())
	return object
}

// Validate returns what the server would hold against the object under strict field validation. Status
// is validated too, since it is stored too.
func (v *Version) Validate(ctx context.Context, object map[string]any) []Problem {
	validate, err := v.validator()
	if err != nil {
		return []Problem{{Message: err.Error()}}
	}
	object, s := runtime.DeepCopyJSON(object), v.Root.Schema()
	unknown := pruning.PruneWithOptions(object, s, true, structural.UnknownFieldPathOptions{TrackUnknownFieldPaths: true})
	object = v.Defaulted(object)
	metaErr, unknownInMeta := objectmeta.CoerceWithOptions(nil, object, s, true, objectmeta.CoerceOptions{ReturnUnknownFieldPaths: true})
	if metaErr != nil {
		return problemsOf(field.ErrorList{metaErr})
	}
	var problems []Problem
	for _, path := range slices.Sorted(slices.Values(append(unknown, unknownInMeta...))) {
		problems = append(problems, Problem{Field: path, Message: fmt.Sprintf("unknown field %q", path)})
	}
	return append(problems, problemsOf(validate(ctx, &unstructured.Unstructured{Object: object}))...)
}

// HasOnlyDefaults reports whether an object's status is just what the schema gives to one that nobody has written.
// It is false for a section outside the status.
func (v *Version) HasOnlyDefaults(object map[string]any, section []string) bool {
	if len(section) == 0 || section[0] != "status" {
		return false
	}
	return slices.ContainsFunc([]map[string]any{{}, {"status": map[string]any{}}}, func(empty map[string]any) bool {
		return reflect.DeepEqual(object["status"], v.Defaulted(empty)["status"])
	})
}

// Example returns the text that the schema gives as an example of the field at the keys, or "".
func (v *Version) Example(keys []string) string {
	if !v.Definition.hasExamples {
		return ""
	}
	manifest, err := v.Definition.Manifest()
	if err != nil {
		return ""
	}
	var text string
	for _, version := range manifest.Spec.Versions {
		if version.Name == v.Name && version.Schema != nil {
			field := *version.Schema.OpenAPIV3Schema
			for _, key := range keys {
				field = field.Properties[key]
			}
			if field.Example != nil {
				_ = json.Unmarshal(field.Example.Raw, &text)
			}
		}
	}
	return text
}
