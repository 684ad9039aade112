// Package meta stands in for Kubernetes.
package meta

type TypeMeta struct{}

type ObjectMeta struct{}
