package v1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// RetentionRule keeps some backups of each period.
type RetentionRule struct {
	// +kubebuilder:validation:Enum=Day;Week;Month
	Period string `json:"period"`
	// +kubebuilder:validation:Minimum=1
	Keep int32 `json:"keep"`
}

// RetentionPolicySpec lists the rules. A backup stays while any of them keeps it.
type RetentionPolicySpec struct {
	// +kubebuilder:validation:MinItems=1
	Rules []RetentionRule `json:"rules"`
}

// +kubebuilder:object:root=true
// +kubebuilder:resource:scope=Cluster

// RetentionPolicy says which backups to keep.
type RetentionPolicy struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec RetentionPolicySpec `json:"spec"`
}
