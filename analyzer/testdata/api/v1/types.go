// +groupName=example.com
package v1

import meta "k8s.io/apimachinery/pkg/apis/meta/v1"

// want +3 `error: .*"Fuel".*\(dead-path\); fix: use .spec.fuel`
// want +3 `error: .*"Trays".*\(invalid-marker\)`
// want +3 `error: .*"Door".*\(dead-path\)`
// +kubebuilder:printcolumn:name="Fuel",type=string,JSONPath=`.spec.Fuel`
// +kubebuilder:printcolumn:name="Trays",type=int,JSONPath=`.spec.trays`
// +kubebuilder:printcolumn:name="Door",type=string,JSONPath=`.spec.door`
type Oven struct {
	meta.TypeMeta   `json:",inline"`
	meta.ObjectMeta `json:"metadata"`
	Spec            OvenSpec `json:"spec"`
}

type OvenSpec struct {
	Fuel  string `json:"fuel"`
	Trays int32  `json:"trays"`
}

// +kubebuilder:object:root=true
type Rack struct {
	meta.TypeMeta   `json:",inline"`
	meta.ObjectMeta `json:"metadata"`
}
