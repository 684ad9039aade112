package v1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// RecipeSpec says how to bake something.
type RecipeSpec struct {
	Steps []string `json:"steps,omitempty"`
}

// +kubebuilder:object:root=true

// Recipe has no status, and nothing that would fit in a column.
type Recipe struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec RecipeSpec `json:"spec"`
}

// +kubebuilder:object:root=true

// RecipeList is a list of recipes.
type RecipeList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	Items []Recipe `json:"items"`
}
