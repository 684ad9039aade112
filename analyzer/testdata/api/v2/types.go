// +groupName=example.com
package v2

import meta "k8s.io/apimachinery/pkg/apis/meta/v1"

// +kubebuilder:resource:path=Mills
type Mill struct { // want `error: a server would refuse the CRD of Mill`
	meta.TypeMeta   `json:",inline"`
	meta.ObjectMeta `json:"metadata"`
}

// The kind beside it is still checked.

// +kubebuilder:object:root=true
type Silo struct { // want `default-columns`
	meta.TypeMeta   `json:",inline"`
	meta.ObjectMeta `json:"metadata"`
}
