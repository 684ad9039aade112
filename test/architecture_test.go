package test

import (
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/mod/modfile"

	"github.com/colvet/colvet/internal/server/plane/embedded"
)

const internalPrefix = "github.com/colvet/colvet/internal/"

var packageRow = regexp.MustCompile("(?m)^\\| (\\d+) \\| `(\\w+)` \\|")

// TestImportsPointDown holds the code to the table of layers in docs/architecture.md.
func TestImportsPointDown(t *testing.T) {
	layers := map[string]string{}
	for _, row := range packageRow.FindAllStringSubmatch(read(t, inRepo("docs", "architecture.md")), -1) {
		layers[row[2]] = row[1]
	}
	seen := map[string]bool{}
	require.NoError(t, filepath.WalkDir(inRepo("internal"), func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		from, _, _ := strings.Cut(filepath.ToSlash(strings.TrimPrefix(path, inRepo("internal")))[1:], "/")
		seen[from] = true
		require.Contains(t, layers, from, "add the package to docs/architecture.md")
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.ImportsOnly)
		require.NoError(t, err)
		for _, spec := range file.Imports {
			imported, ours := strings.CutPrefix(strings.Trim(spec.Path.Value, `"`), internalPrefix)
			if to, _, _ := strings.Cut(imported, "/"); ours && to != from {
				assert.Less(t, layers[to], layers[from], "%s imports %s, which is not in a lower layer", path, to)
			}
		}
		return nil
	}))
	assert.Len(t, layers, len(seen), "docs/architecture.md lists a package that is gone")
}

func TestModules(t *testing.T) {
	parse := func(dir string) *modfile.File {
		file, err := modfile.Parse("go.mod", []byte(read(t, inRepo(dir, "go.mod"))), nil)
		require.NoError(t, err)
		return file
	}
	versionOf := func(file *modfile.File, path string) string {
		for _, r := range file.Require {
			if r.Mod.Path == path {
				return r.Mod.Version
			}
		}
		return ""
	}
	root, wrapper := parse("."), parse("colvettest")

	assert.Empty(t, root.Replace, "go install refuses a module with a replace")
	assert.Empty(t, wrapper.Replace)
	assert.Empty(t, wrapper.Require)
	assert.Equal(t, embedded.Kubernetes, strings.Replace(versionOf(root, "k8s.io/apiextensions-apiserver"), "v0.", "v1.", 1))
	assert.Equal(t, embedded.Kubernetes, versionOf(parse("tools"), "k8s.io/kubernetes"))
}

// TestRulesNeedNoServer is what lets a linter link the rules.
func TestRulesNeedNoServer(t *testing.T) {
	t.Parallel()
	linked := strings.Fields(succeed(t, command(repoRoot, nil, "go", "list", "-deps", "./analyzer")))
	require.Contains(t, linked, internalPrefix+"schema/tables")
	server := regexp.MustCompile(`etcd/(server|client/v3)|envtest|^k8s\.io/apiserver/pkg/(server$|registry/generic|storage$)|/internal/server`)
	assert.Empty(t, slices.DeleteFunc(linked, func(path string) bool { return !server.MatchString(path) }))
}
