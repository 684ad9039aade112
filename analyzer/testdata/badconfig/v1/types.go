// +groupName=example.org
package v1 // want `this package was not checked: .*\.colvet\.yaml:1: unknown key "wdith"`

import meta "k8s.io/apimachinery/pkg/apis/meta/v1"

// +kubebuilder:object:root=true
type Kiln struct {
	meta.TypeMeta   `json:",inline"`
	meta.ObjectMeta `json:"metadata"`
}
