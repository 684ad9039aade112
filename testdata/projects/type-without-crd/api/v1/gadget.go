package v1

// +kubebuilder:object:root=true
// +kubebuilder:printcolumn:name="Size",type=integer,JSONPath=`.spec.nope`
type Gadget struct {
	Spec struct {
		Size int `json:"size"`
	} `json:"spec"`
}
