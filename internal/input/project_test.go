package input

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/colvet/colvet/internal/input/source"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/sys/filetest"
)

const module = "-- go.mod --\nmodule example.com/bakery\n"

// goType is a file of the API package that declares a kind with one column.
func goType(kind string) string {
	return fmt.Sprintf(`-- api/v1/%[1]s.go --
// +groupName=example.com
package v1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// +kubebuilder:object:root=true
// +kubebuilder:printcolumn:name=Phase,type=string,JSONPath=.status.phase
type %[2]s struct {
	metav1.TypeMeta   'json:",inline"'
	metav1.ObjectMeta 'json:"metadata"'
	Status struct{ Phase string 'json:"phase"' } 'json:"status"'
}
`, strings.ToLower(kind), kind)
}

const ovenController = `-- main.go --
package main

import (
	"context"

	v1 "example.com/bakery/api/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

func main() { bake(context.TODO(), nil, &v1.Oven{}) }

func bake(ctx context.Context, c client.Client, oven *v1.Oven) {
	oven.Status.Phase = "Hot"
	c.Status().Update(ctx, oven)
}
`

func discover() Options { return Options{DiscoverIn: []string{"."}, FindGo: true, IsWholeAPI: true} }

func named(paths ...string) Options {
	return Options{Options: source.Options{Paths: paths}, FindGo: true}
}

func load(t *testing.T, opts Options) *Project {
	t.Helper()
	p, err := Load(t.Context(), opts)
	require.NoError(t, err)
	return p
}

func filesOf(p *Project) []string {
	var files []string
	for _, d := range p.Definitions {
		files = append(files, filepath.ToSlash(d.Pos.File))
	}
	return files
}

func TestCRDsComeFromFilesOrElseFromTypes(t *testing.T) {
	filetest.Enter(t, module+goType("Oven")+goType("Rack")+"-- crds/oven.yaml --\nCRD Oven\n")
	for name, c := range map[string]struct {
		opts Options
		want []string
	}{
		"discovery":          {discover(), []string{"crds/oven.yaml", "api/v1/rack.go"}},
		"a folder of CRDs":   {named("crds"), []string{"crds/oven.yaml"}},
		"a folder of Go":     {named("api"), []string{"api/v1/oven.go", "api/v1/rack.go"}},
		"a package":          {Options{Packages: []string{"api/v1"}}, []string{"api/v1/oven.go", "api/v1/rack.go"}},
		"Go is switched off": {Options{Options: source.Options{Paths: []string{"api"}}}, nil},
	} {
		t.Run(name, func(t *testing.T) {
			assert.Equal(t, c.want, filesOf(load(t, c.opts)))
		})
	}
}

// Each tree checks its packages for itself, so a second one would double the slowest part of reading.
func TestDiscoveryAndKindsWithoutCRDShareOneTree(t *testing.T) {
	filetest.Enter(t, module+goType("Oven")+goType("Rack")+"-- crds/oven.yaml --\nCRD Oven\n")
	p := load(t, discover())
	require.Len(t, p.Go.All(), 2)
	for _, found := range p.Go.All() {
		assert.Same(t, p.Survey.Go.Imported("example.com/bakery/api/v1"), found.Package)
	}
}

func TestTypeIsWithoutCRDOnlyIfTheRepositoryHasNone(t *testing.T) {
	filetest.Enter(t, module+goType("Oven")+goType("Rack")+goType("Tray")+"-- crds/oven.yaml --\nCRD Oven\n-- more/rack.yaml --\nCRD Rack\n")
	filetest.Git(t, "init", "-q")
	opts := named("crds")
	opts.IsWholeAPI = true
	p := load(t, opts)
	require.Len(t, p.WithoutCRD, 1)
	assert.Equal(t, "Tray", p.WithoutCRD[0].Kind.Kind)
}

func TestOnlyAMissingInputEndsTheLoad(t *testing.T) {
	filetest.Enter(t, "-- oven.yaml --\nCRD Oven\n")
	_, err := Load(t.Context(), named("absent.yaml"))
	require.ErrorContains(t, err, "absent.yaml")

	opts := named("oven.yaml")
	opts.Fixtures = []string{"absent.yaml"}
	p := load(t, opts)
	assert.Len(t, p.Problems, 1)
	assert.Len(t, p.Definitions, 1)
}

func TestSplitPackages(t *testing.T) {
	filetest.Enter(t, module+goType("Oven"))
	others, packages := SplitPackages([]string{"./...", "api/v1/oven.go", "example.com/bakery/api", "api", "absent.go"})
	assert.Equal(t, []string{"api", "absent.go"}, others)
	assert.Equal(t, []string{".", filepath.Join("api", "v1"), "api"}, packages)
}

func TestRoleWithoutStatus(t *testing.T) {
	role := func(file, resources, verbs string) string {
		return fmt.Sprintf("-- %s --\nkind: ClusterRole\nmetadata: {name: baker}\nrules:\n- {apiGroups: [example.com], resources: [%s], verbs: [%s]}\n",
			file, resources, verbs)
	}
	const generated = "config/rbac/role.yaml"
	const bound = "-- deploy.yaml --\nkind: ClusterRoleBinding\nroleRef: {name: baker}\nsubjects: [{name: bakery}]\n---\n" +
		"kind: Deployment\nspec: {template: {spec: {serviceAccountName: bakery}}}\n"
	for name, c := range map[string]struct{ files, want string }{
		"kubebuilder's role":      {role(generated, "ovens", "watch, update"), generated},
		"bound to a Deployment":   {role("baker.yaml", "ovens", "watch, patch") + bound, "baker.yaml"},
		"bound to nothing":        {role("baker.yaml", "ovens", "watch, patch"), ""},
		"that only reads":         {role(generated, "ovens", "watch"), ""},
		"that has the status":     {role(generated, "ovens, ovens/status", "watch, update"), ""},
		"beside one for anything": {role(generated, "ovens", "watch, update") + role("all.yaml", `"*"`, "update"), ""},
		"beside cluster-admin":    {role(generated, "ovens", "watch, update") + "-- admin.yaml --\nroleRef: {name: cluster-admin}\n", ""},
	} {
		t.Run(name, func(t *testing.T) {
			filetest.Enter(t, module+goType("Oven")+ovenController+"-- crds/oven.yaml --\nCRD Oven\n"+c.files)
			var want model.Position
			if c.want != "" {
				want = model.Position{File: filepath.FromSlash(c.want), Line: 4}
			}
			assert.Equal(t, want, load(t, named("crds")).RolesWithoutStatus["ovens.example.com"])
		})
	}
}

func TestCRDMayBeForeignOnlyBesideAController(t *testing.T) {
	filetest.Enter(t, module+goType("Oven")+"-- crds/oven.yaml --\nCRD Oven\n-- crds/rack.yaml --\nCRD Rack\n")
	foreignKinds := func() (kinds []string) {
		p := load(t, named("crds"))
		for _, d := range p.Definitions {
			if p.ForeignTest()(d) {
				kinds = append(kinds, d.Names.Kind)
			}
		}
		return kinds
	}
	assert.Empty(t, foreignKinds())
	filetest.Write(t, ovenController)
	assert.Equal(t, []string{"Rack"}, foreignKinds())
}

func TestWhichFilesMayBeEdited(t *testing.T) {
	filetest.Enter(t, "-- crds/oven.yaml --\nCRD Oven\n-- more/rack.yaml --\n-- v1.2.0/oven.yaml --\nCRD Oven\n-- sub/.git --\n-- sub/tray.yaml --\n")
	filetest.Git(t, "init", "-q")
	p := load(t, named("crds"))
	assert.Empty(t, p.WhyNotOurs("crds/oven.yaml"))
	assert.Empty(t, p.WhyNotOurs("more/rack.yaml"))
	assert.Contains(t, p.WhyNotOurs("v1.2.0/oven.yaml"), "release")
	assert.Contains(t, p.WhyNotOurs("sub/tray.yaml"), "repository")
	assert.Empty(t, load(t, named("v1.2.0/oven.yaml")).WhyNotOurs("v1.2.0/oven.yaml"), "the user named it")
}
