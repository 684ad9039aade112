// Package v1 stands in for Kubernetes.
package v1

type TypeMeta struct{}

type ObjectMeta struct{}
