// Package v1 is the API of a small backup operator.
// +groupName=backup.example.com
package v1
