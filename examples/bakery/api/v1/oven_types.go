package v1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// OvenSpec says how to heat an oven.
type OvenSpec struct {
	// +kubebuilder:validation:Enum=gas;wood
	Fuel string `json:"fuel"`
}

// OvenStatus says what an oven is doing.
type OvenStatus struct {
	Phase string `json:"phase,omitempty"`
	// +kubebuilder:validation:Enum=Shut;Open
	Door string `json:"door,omitempty"`
}

// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:printcolumn:name="Fuel",type=string,JSONPath=`.spec.Fuel`
// +kubebuilder:printcolumn:name="Phase",type=string,JSONPath=`.status.phase`
// +kubebuilder:printcolumn:name="Door",type=string,JSONPath=`.status.door`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`

// Oven bakes.
type Oven struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec   OvenSpec   `json:"spec"`
	Status OvenStatus `json:"status,omitempty"`
}

// +kubebuilder:object:root=true

// OvenList is a list of ovens.
type OvenList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	Items []Oven `json:"items"`
}
