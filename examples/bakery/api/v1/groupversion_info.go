// Package v1 is the API of a small operator that has not met colvet yet. Its faults are there on purpose: the guides find and fix them.
// +kubebuilder:object:generate=true
// +groupName=bakery.example.com
package v1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// AddToScheme registers the kinds.
func AddToScheme(scheme *runtime.Scheme) error {
	version := schema.GroupVersion{Group: "bakery.example.com", Version: "v1"}
	scheme.AddKnownTypes(version, &Oven{}, &OvenList{}, &Recipe{}, &RecipeList{})
	metav1.AddToGroupVersion(scheme, version)
	return nil
}
