package discovery_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/colvet/colvet/internal/input"
	"github.com/colvet/colvet/internal/sys/filetest"
)

// goType is an API package that declares the kind, with the fields in its spec.
func goType(dir, kind, fields string) string {
	return fmt.Sprintf("-- %s/types.go --\n// +groupName=example.com\npackage v1\n// +kubebuilder:object:root=true\n"+
		"type %s struct {\nSpec struct{ %s } 'json:\"spec\"'\n}\n", dir, kind, fields)
}

func TestWhatIsTheProjectsOwn(t *testing.T) {
	const module = "-- go.mod --\nmodule example.com/bakery\n"
	other := strings.ReplaceAll(filetest.CRD("Cart", ".status.phase"), "example.com", "other.io")
	generated := strings.Replace(filetest.CRD("Oven", "-"), "metadata:\n", "metadata:\n  annotations:\n    controller-gen.kubebuilder.io/version: v1\n", 1)
	wide := strings.Replace(filetest.CRD("Oven", "-"), "status:", "spec: {type: object, properties: {a: {type: string}, b: {type: string}, c: {type: string}}}\n          status:", 1)
	for name, c := range map[string]struct{ files, want string }{
		"a type in Java":                      {"-- src/Oven.java --\n@Group(\"example.com\") class Oven {}\n-- a/o.yaml --\nCRD Oven\n-- b/c.yaml --\n" + other, "a/o.yaml"},
		"a type in Rust":                      {"-- src/lib.rs --\n#[derive(CustomResource)] #[kube(group = \"example.com\")] struct OvenSpec {}\n-- a/o.yaml --\nCRD Oven\n-- b/c.yaml --\n" + other, "a/o.yaml"},
		"Python beside Go":                    {module + goType("api/v1", "Oven", "") + "-- a/o.yaml --\nCRD Oven\n-- py/m.py --\ngroup = \"other.io\"\nclass Cart: pass\n-- b/c.yaml --\n" + other, "a/o.yaml b/c.yaml"},
		"a type that only tests have":         {module + goType("test/api/v1", "Oven", "") + "-- test/o.yaml --\nCRD Oven\n", ""},
		"unless a program imports it":         {module + goType("test/api/v1", "Oven", "") + "-- test/o.yaml --\nCRD Oven\n-- main.go --\npackage main\nimport _ \"example.com/bakery/test/api/v1\"\n", "test/o.yaml"},
		"a type that lacks the spec":          {module + goType("api/v1", "Oven", "") + "-- a/o.yaml --\n" + wide + "-- a/r.yaml --\nCRD Rack\n", "a/o.yaml a/r.yaml"},
		"a type from another module":          {module + goType("api/v1", "Oven", "") + "-- a/o.yaml --\nCRD Oven\n-- b/r.yaml --\nCRD Rack\n-- main.go --\npackage main\nvar _ = lib.Rack{}\n", "a/o.yaml"},
		"a group that the source never names": {"-- m.py --\nwatch(\"example.com\")\n-- a/o.yaml --\nCRD Oven\n-- b/c.yaml --\n" + other, "a/o.yaml"},
		"no source at all":                    {"-- a/o.yaml --\nCRD Oven\n-- b/c.yaml --\n" + other, "a/o.yaml b/c.yaml"},
		"only releases":                       {"-- 1.9.0/r.yaml --\nCRD Rack\n-- 1.9.0/o.yaml --\nCRD Oven\n-- 1.10.0/o.yaml --\nCRD Oven\n", "1.10.0/o.yaml"},
		"a release and its candidates":        {"-- v2.0-rc1/r.yaml --\nCRD Rack\n-- v2.0-rc1/o.yaml --\nCRD Oven\n-- v2.0/o.yaml --\nCRD Oven\n-- v2.0-beta.2/o.yaml --\nCRD Oven\n", "v2.0/o.yaml"},
		"only candidates":                     {"-- v1.9/o.yaml --\nCRD Oven\n-- v2.0-rc1/o.yaml --\nCRD Oven\n-- v2.0-rc2/o.yaml --\nCRD Oven\n", "v2.0-rc2/o.yaml"},
		"a submodule":                         {"-- sub/.git --\n-- sub/crds/o.yaml --\nCRD Oven\n-- crds/r.yaml --\nCRD Rack\n", "crds/r.yaml"},
		"the module cache":                    {goType("mod/x@v1.0.0/api/v1", "Oven", "") + "-- mod/x@v1.0.0/crds/o.yaml --\nCRD Oven\n", ""},
		"generated from other types": {module + goType("api/v1", "Rack", "") + "-- a/r.yaml --\nCRD Rack\n-- b/o.yaml --\n" +
			strings.ReplaceAll(generated, "example.com", "other.example.com"), "a/r.yaml"},
		"even in the project's group":            {module + goType("api/v1", "Rack", "") + "-- a/r.yaml --\nCRD Rack\n-- b/o.yaml --\n" + generated, "a/r.yaml"},
		"unless it ships with the project's own": {module + goType("api/v1", "Rack", "") + "-- a/all.yaml --\n" + filetest.CRD("Rack", "-") + "---\n" + generated, "a/all.yaml a/all.yaml"},
		"an example that is installed": {module + goType("api/v1", "Oven", "") + "-- hack/up.sh --\nkubectl apply -f examples/o.yaml\n-- a/o.yaml --\nCRD Oven\n" +
			"-- examples/o.yaml --\n" + wide, "examples/o.yaml a/o.yaml"},
		"an example that is not": {module + goType("api/v1", "Oven", "") + "-- a/o.yaml --\nCRD Oven\n-- examples/o.yaml --\n" + wide, "a/o.yaml"},
		"another's CRD that a test installs": {module + goType("api/v1", "Oven", "") + "-- hack/up.sh --\nkubectl apply -f examples\n-- a/o.yaml --\nCRD Oven\n" +
			"-- examples/c.yaml --\n" + other, "a/o.yaml"},
		"what is installed comes first":      {"-- Makefile --\nup:\n\t$(KUBECTL) apply -f b\n-- a/o.yaml --\nCRD Oven\n-- b/o.yaml --\nCRD Oven\n", "b/o.yaml"},
		"the generator's output comes first": {module + goType("api/v1", "Oven", "") + "-- Makefile --\nall:\n\tgen crd paths=./api/... output:crd:dir=example\n-- example/o.yaml --\nCRD Oven\n-- a/o.yaml --\nCRD Oven\n", "example/o.yaml"},
	} {
		t.Run(name, func(t *testing.T) {
			filetest.Enter(t, c.files)
			project, err := input.Load(t.Context(), input.Options{DiscoverIn: []string{"."}, FindGo: true})
			require.NoError(t, err)
			var files []string
			for _, d := range project.Definitions {
				files = append(files, filepath.ToSlash(d.Pos.File))
			}
			assert.ElementsMatch(t, strings.Fields(c.want), files)
		})
	}
}
