// Package exceptions holds the exceptions of the built-in resources, in a file named after each resource.
package exceptions

import "embed"

// Files are the exception files.
//
//go:embed *.yaml
var Files embed.FS
