// Package validate holds custom resources to the server's own validation, without a server.
// For takes a version of a CRD, and returns a function from an object to the problems that would get it refused.
package validate

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	structural "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/objectmeta"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/pruning"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/validation"
	"k8s.io/apiextensions-apiserver/pkg/crdserverscheme"
	"k8s.io/apiextensions-apiserver/pkg/registry/customresource"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/colvet/colvet/internal/schema/crd"
)

// For returns what a server would hold against an object of the version under strict field validation. Status is
// validated too, since it is stored too. The CEL rules are compiled when the first object comes.
func For(v *crd.Version) func(context.Context, map[string]any) []crd.Problem {
	strategy := sync.OnceValues(func() (validator, error) { return newValidator(v) })
	return func(ctx context.Context, object map[string]any) []crd.Problem {
		validate, err := strategy()
		if err != nil {
			return []crd.Problem{{Message: err.Error()}}
		}
		s := v.Root.Schema()
		// Pruning changes the object.
		object = runtime.DeepCopyJSON(object)
		unknown := pruning.PruneWithOptions(object, s, true, structural.UnknownFieldPathOptions{TrackUnknownFieldPaths: true})
		object = v.Defaulted(object)
		metaErr, unknownInMeta := objectmeta.CoerceWithOptions(nil, object, s, true, objectmeta.CoerceOptions{ReturnUnknownFieldPaths: true})
		if metaErr != nil {
			return crd.ProblemsOf(field.ErrorList{metaErr})
		}
		var problems []crd.Problem
		for _, path := range slices.Sorted(slices.Values(append(unknown, unknownInMeta...))) {
			problems = append(problems, crd.Problem{Field: path, Message: fmt.Sprintf("unknown field %q", path), IsUnknownField: true})
		}
		return append(problems, crd.ProblemsOf(validate(ctx, &unstructured.Unstructured{Object: object}))...)
	}
}

type validator func(context.Context, runtime.Object) field.ErrorList

func newValidator(v *crd.Version) (validator, error) {
	manifest, err := v.Definition.Manifest()
	if err != nil {
		return nil, err
	}
	i := slices.IndexFunc(manifest.Spec.Versions, func(c apiextensionsv1.CustomResourceDefinitionVersion) bool { return c.Name == v.Name })
	var version apiextensions.CustomResourceDefinitionVersion
	err = apiextensionsv1.Convert_v1_CustomResourceDefinitionVersion_To_apiextensions_CustomResourceDefinitionVersion(
		&manifest.Spec.Versions[i], &version, nil)
	if err != nil {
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
