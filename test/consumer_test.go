package test

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/mod/module"
	"golang.org/x/mod/zip"
)

const consumerTest = `package api

import (
	"testing"

	"github.com/colvet/colvet/colvettest"
	_ "k8s.io/apimachinery/pkg/selection"
)

func TestColumns(t *testing.T) {
	colvettest.Check(t, colvettest.Options{CRDs: []string{"config/crd/bases"}})
}
`

// publish puts colvettest in a module proxy on disk, and returns the environment of a go command that uses it.
func publish(t *testing.T, version module.Version) []string {
	t.Helper()
	proxy := t.TempDir()
	var archive bytes.Buffer
	require.NoError(t, zip.CreateFromDir(&archive, version, inRepo("colvettest")))
	base := filepath.Join(proxy, version.Path, "@v", version.Version)
	write(t, base+".zip", archive.String())
	write(t, base+".mod", read(t, inRepo("colvettest", "go.mod")))
	write(t, base+".info", `{"Version": "`+version.Version+`"}`)
	usual := strings.TrimSpace(succeed(t, command("", nil, "go", "env", "GOPROXY")))
	// A cache of its own keeps the made-up version out of the user's.
	return []string{"GOPROXY=file://" + proxy + "," + usual, "GOMODCACHE=" + t.TempDir(), "GOFLAGS=-modcacherw", "GONOSUMDB=" + version.Path, "COLVET_BIN=", "GOTOOLCHAIN=local"}
}

// TestConsumer is a repository on an old Kubernetes whose API is a module of its own, so that all of
// colvet's inputs lie outside the module, where go test's cache does not look.
func TestConsumer(t *testing.T) {
	t.Parallel()
	version := module.Version{Path: "github.com/colvet/colvet/colvettest", Version: "v0.1.0"}
	env, root := publish(t, version), t.TempDir()
	api := filepath.Join(root, "api")
	require.NoError(t, os.Mkdir(filepath.Join(root, ".git"), 0o755))
	crd := write(t, filepath.Join(root, "config/crd/bases/exporter.yaml"), read(t, inRepo("testdata", "cases", "moved-field.yaml")))
	replace(t, crd, ".spec.port", ".spec.server.port")
	const goMod = "module example.com/operator/api\n\ngo 1.24.0\n\nrequire k8s.io/apimachinery v0.33.0\n"
	write(t, filepath.Join(api, "go.mod"), goMod)
	write(t, filepath.Join(api, "columns_test.go"), consumerTest)

	succeed(t, command(api, env, "go", "get", version.String()))
	succeed(t, command(api, env, "go", "mod", "tidy"))
	require.Equal(t, goMod+"\nrequire "+version.Path+" v0.1.0\n", read(t, filepath.Join(api, "go.mod")))

	goTest := func(wantCode int, want string) {
		t.Helper()
		o := execute(t, command(api, env, "go", "test", "-v", "./..."))
		assert.Equal(t, wantCode, o.code, o.stdout+o.stderr)
		assert.Contains(t, o.stdout, want)
	}
	pass := func() { t.Helper(); goTest(0, "--- PASS: TestColumns/exporters.cases.example.com/v1") }

	pass()
	replace(t, crd, ".spec.server.port", ".spec.port")
	goTest(1, "../config/crd/bases/exporter.yaml:20: error")
	exception := write(t, filepath.Join(root, ".colvet/exceptions/e.yaml"), "{resource: exporters.cases.example.com, exceptions: [{rule: dead-path, reason: Known.}]}")
	pass()
	require.NoError(t, os.Remove(exception))
	goTest(1, "--- FAIL: TestColumns/exporters.cases.example.com/v1")
	write(t, filepath.Join(root, ".colvet.yaml"), "rules: {dead-path: warning}")
	pass()
	// The repository's own binary comes before the one on PATH.
	require.NoError(t, os.Mkdir(filepath.Join(root, "bin"), 0o755))
	require.NoError(t, os.Symlink(tool(t, "true"), filepath.Join(root, "bin", "colvet")))
	goTest(1, "printed no report")
}
