package gotypes

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/colvet/colvet/internal/sys/listing"
)

// ScanPackage reads one package, and those of its module that it imports.
func ScanPackage(ctx context.Context, dir string) *Tree {
	tree := newTree(ctx)
	module, modulePath := moduleOf(dir)
	seen := map[string]bool{}
	// The folder above may name the group.
	for queue := []string{filepath.Dir(dir), dir}; len(queue) > 0 && ctx.Err() == nil; queue = queue[1:] {
		if seen[queue[0]] {
			continue
		}
		seen[queue[0]] = true
		names, _ := fs.Glob(os.DirFS(queue[0]), "*.go")
		var files []listing.File
		for _, name := range names {
			files = append(files, listing.At(filepath.Join(queue[0], name)))
		}
		known := len(tree.Packages)
		tree.read(module, queue[0], files)
		isFolderAbove := len(seen) == 1
		if isFolderAbove || len(tree.Packages) == known {
			continue
		}
		for _, importPath := range tree.Packages[known].ImportPaths() {
			if rest, isOwn := strings.CutPrefix(importPath, modulePath+"/"); isOwn {
				queue = append(queue, filepath.Join(module, rest))
			}
		}
	}
	return tree
}
