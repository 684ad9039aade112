package model

import "k8s.io/apimachinery/pkg/runtime/schema"

// Resource is a listable resource as a server knows it.
type Resource struct {
	schema.GroupResource
	Kind       string
	Namespaced bool
	Versions   []string
	// Aliases are its singular and short names.
	Aliases []string
	// BuiltIn is set for what kube-apiserver itself serves.
	BuiltIn bool
	// ReadOnly is set when the server takes no new objects of it.
	ReadOnly bool
}

// Virtual reports whether the server makes the resource's objects up on request, so that none can be seeded.
func (r Resource) Virtual() bool {
	return r.GroupResource == schema.GroupResource{Resource: "componentstatuses"}
}
