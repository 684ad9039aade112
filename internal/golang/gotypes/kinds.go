package gotypes

import (
	"bytes"
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/colvet/colvet/internal/sys/listing"
	"github.com/colvet/colvet/internal/sys/repo"
)

// Declared is a kind as the text of an API package shows it.
type Declared struct {
	Wanted
	// HasCRDMarker is set when a marker speaks of its CRD: its columns, names or subresources.
	HasCRDMarker bool
}

var rootStruct = regexp.MustCompile(`^type (\w+) struct \{`)

// DeclaredKinds returns the kinds that controller-gen would make CRDs of, in and under the folders. Below a folder,
// the packages of tests and examples are left out.
func (t *Tree) DeclaredKinds(folders []string) []Declared {
	var all []Declared
	for _, p := range t.Packages {
		isMeant := func(dir string) bool {
			return repo.Holds(dir, p.Dir) && (t.IsProduct(p) || repo.RoleOf(repo.Relative(dir, p.Dir)) == repo.Product)
		}
		if p.api == nil || len(p.api.groups) == 0 || !slices.ContainsFunc(folders, isMeant) || !p.Mentions("+kubebuilder:") || p.isSkipped() {
			continue
		}
		for _, f := range p.Files {
			if isBuilt(f) {
				all = append(all, p.kindsIn(f)...)
			}
		}
	}
	return all
}

var skipMarker = regexp.MustCompile(`(?m)^// ?\+kubebuilder:skip\s*$`)

func (p *Package) isSkipped() bool {
	return p.Mentions("+kubebuilder:skip") && slices.ContainsFunc(p.Files, func(f *File) bool { return skipMarker.Match(f.Text) })
}

func (p *Package) kindsIn(f *File) []Declared {
	var all []Declared
	// Each piece holds one declaration that ends in a brace, with the comments above it.
	for piece := range bytes.SplitSeq(f.Text, []byte("\n}")) {
		start := bytes.LastIndex(piece, []byte("\ntype "))
		above, declaration := piece[:max(start, 0)], piece[start+1:]
		has := func(text []byte, word string) bool { return bytes.Contains(text, []byte(word)) }
		m := rootStruct.FindSubmatch(declaration)
		if m == nil || !has(declaration, ".TypeMeta") || !has(declaration, ".ObjectMeta") || !has(above, "+kubebuilder:") ||
			has(above, "+kubebuilder:skip") {
			continue
		}
		all = append(all, Declared{
			Wanted{Kind: schema.GroupVersionKind{Group: p.api.groups[0], Version: p.api.version, Kind: string(m[1])}, Near: f.Name},
			has(above, "+"+markerName) || has(above, "+kubebuilder:resource") || has(above, "+kubebuilder:subresource"),
		})
	}
	return all
}

// ScanPackage reads one package, and those of its module that it imports.
func ScanPackage(ctx context.Context, dir string) *Tree {
	tree := &Tree{byImport: map[string]*Package{}}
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
		if tree.read(module, queue[0], files); known == len(tree.Packages) || len(seen) == 1 {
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
