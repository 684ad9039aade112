// Package lamps is a small aggregated apiserver with one resource, lamps.devices.example.com.
package lamps

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// GroupVersion is the API that the server serves.
var GroupVersion = schema.GroupVersion{Group: "devices.example.com", Version: "v1"}

// Lamp is a light in a room.
type Lamp struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata"`
	Room              string `json:"room"`
	// Dimmer is nil for a lamp that is only on or off.
	Dimmer *Dimmer `json:"dimmer,omitempty"`
}

// Dimmer turns a lamp down.
type Dimmer struct {
	Percent int32 `json:"percent"`
}

// LampList holds lamps.
type LampList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata"`
	Items           []Lamp `json:"items"`
}

// DeepCopyObject implements runtime.Object.
func (l *Lamp) DeepCopyObject() runtime.Object {
	out := &Lamp{TypeMeta: l.TypeMeta, ObjectMeta: *l.DeepCopy(), Room: l.Room}
	if l.Dimmer != nil {
		out.Dimmer = new(*l.Dimmer)
	}
	return out
}

// DeepCopyObject implements runtime.Object.
func (l *LampList) DeepCopyObject() runtime.Object {
	out := &LampList{TypeMeta: l.TypeMeta, ListMeta: *l.DeepCopy()}
	for _, lamp := range l.Items {
		out.Items = append(out.Items, *lamp.DeepCopyObject().(*Lamp))
	}
	return out
}
