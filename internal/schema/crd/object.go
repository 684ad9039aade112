package crd

import (
	"encoding/json"
	"reflect"
	"slices"

	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/defaulting"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/pruning"
	"k8s.io/apimachinery/pkg/runtime"
)

// Defaulted returns a copy of the object as a read would return it: pruned, and with the schema's defaults.
func (v *Version) Defaulted(object map[string]any) map[string]any {
	object = runtime.DeepCopyJSON(object)
	pruning.Prune(object, v.Root.Schema(), true)
	defaulting.PruneNonNullableNullsWithoutDefaults(object, v.Root.Schema())
	defaulting.Default(object, v.Root.Schema())
	return object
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
