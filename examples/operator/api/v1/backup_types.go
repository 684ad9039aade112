package v1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// BackupSpec says what to copy.
type BackupSpec struct {
	// ClaimName is the volume claim to copy.
	ClaimName string `json:"claimName"`
	// Mode says whether to copy everything, or only what changed.
	// +kubebuilder:validation:Enum=Full;Incremental
	// +kubebuilder:default=Full
	Mode string `json:"mode,omitempty"`
}

// BackupStatus says how far the copy has come.
type BackupStatus struct {
	// +kubebuilder:validation:Enum=Pending;Running;Succeeded;Failed
	Phase string `json:"phase,omitempty"`
	// Files is how many files have been copied.
	Files *int64 `json:"files,omitempty"`
}

// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:printcolumn:name="Phase",type=string,JSONPath=`.status.phase`
// +kubebuilder:printcolumn:name="Claim",type=string,JSONPath=`.spec.claimName`
// +kubebuilder:printcolumn:name="Files",type=integer,JSONPath=`.status.files`
// +kubebuilder:printcolumn:name="Mode",type=string,JSONPath=`.spec.mode`,priority=1
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`

// Backup is one copy of a volume.
type Backup struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec   BackupSpec   `json:"spec"`
	Status BackupStatus `json:"status,omitempty"`
}
