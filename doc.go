// Package colvet checks what kubectl get prints for Kubernetes resources. It boots an apiserver, seeds
// every resource through etcd, reads the tables, finds the broken columns, and says who fills the others.
//
// [Run] returns a report, and [Check] turns one into subtests. Importing this package moves a module to
// colvet's versions of the k8s.io libraries. The colvettest module does the same job with no requirements.
package colvet
