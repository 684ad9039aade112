package test

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	clientv3 "go.etcd.io/etcd/client/v3"

	"github.com/colvet/colvet/internal/sys/filetest"
)

const pumpCRD = `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: pumps.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Pump, plural: pumps}
  versions:
  - name: v1
    served: true
    storage: true
    additionalPrinterColumns:
    - {name: Fluid, type: string, jsonPath: .spec.fluid}
    - {name: Phase, type: string, jsonPath: .status.phase}
    - {name: Leaks, type: integer, jsonPath: .status.leaks}
    - {name: Age, type: date, jsonPath: .metadata.creationTimestamp}
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec: {type: object, properties: {fluid: {type: string}}}
          status: {type: object, properties: {phase: {type: string}, leaks: {type: integer}}}
`

// pumpCluster has a saved report, and stores pumps of any age.
type pumpCluster struct {
	*server
	etcd  *clientv3.Client
	saved string
}

// store makes the pump the only one.
func (c pumpCluster) store(t *testing.T, uid string, age time.Duration, fields string) {
	t.Helper()
	_, err := c.etcd.Put(t.Context(), "/registry/example.com/pumps/default/p", fmt.Sprintf(`{"apiVersion": "example.com/v1", "kind": "Pump",
		"metadata": {"name": "p", "namespace": "default", "uid": %q, "creationTimestamp": %q}, %s}`,
		uid, time.Now().Add(-age).UTC().Format(time.RFC3339), fields))
	require.NoError(t, err)
}

func (c pumpCluster) night(t *testing.T, code int, args ...string) string {
	t.Helper()
	args = append([]string{"diff", "--base", c.saved, "--save", c.saved, "--plane", "cluster", "--kubeconfig", c.kubeconfig, "--group", "example.com"}, args...)
	out := execute(t, command("", nil, "colvet", args...))
	require.Equal(t, code, out.code, out.stdout+out.stderr)
	return out.stdout
}

func TestColumnsThatGoBlankOvernight(t *testing.T) {
	t.Parallel()
	const day, running, bare = 24 * time.Hour, `"spec": {"fluid": "oil"}, "status": {"phase": "Running", "leaks": 2}`, `"spec": {"fluid": "oil"}`
	s := startServer(t)
	s.create(t, pumpCRD+"---\n"+filetest.CRD("Valve", "-"))
	s.awaitServed(t, "pumps.example.com", "valves.example.com")
	etcd, err := clientv3.New(clientv3.Config{Endpoints: []string{s.etcd()}})
	require.NoError(t, err)
	defer etcd.Close()
	afterAGoodNight := func(t *testing.T, age time.Duration) pumpCluster {
		c := pumpCluster{s, etcd, filepath.Join(t.TempDir(), "night.json")}
		c.store(t, "first", age, running)
		c.night(t, 1)
		return c
	}

	t.Run("it fails once, and keeps its day until a value is back", func(t *testing.T) {
		c := afterAGoodNight(t, day)
		c.store(t, "second", day, bare)
		said := c.night(t, 1)
		assert.Contains(t, said, "! lost the values of Phase: had values, and is now blank in every object")
		assert.Contains(t, said, "2 new errors")
		write(t, c.saved, regexp.MustCompile(`"firstSeen": "[\d-]+"`).ReplaceAllString(read(t, c.saved), `"firstSeen": "2020-02-02"`))

		const older = `error since 2020-02-02: pumps.example.com/v1: column "Phase"`
		assert.Contains(t, c.night(t, 0), older)
		s.kubectl(t, "delete", "pump", "p")
		assert.Contains(t, c.night(t, 0), older)
		c.store(t, "third", time.Minute, `"status": {"leaks": 1}`)
		assert.Contains(t, c.night(t, 0, "--fail-on", "warning"), older)
		c.store(t, "third", day, `"status": {"leaks": 1}`)
		assert.Contains(t, c.night(t, 0), older)
		c.store(t, "third", day, running)
		assert.Regexp(t, `Fixed\npumps.example.com/v1: column "Phase"`, c.night(t, 0))
	})

	t.Run("new objects, no objects and another namespace decide nothing, and lose nothing", func(t *testing.T) {
		c := afterAGoodNight(t, day)
		c.store(t, "second", time.Minute, bare)
		assert.Contains(t, c.night(t, 0, "--fail-on", "warning"), "no table changed")
		s.kubectl(t, "delete", "pump", "p")
		assert.Contains(t, c.night(t, 0), "no table changed")
		c.store(t, "second", day, bare)
		assert.Contains(t, c.night(t, 0, "-n", "default"), "the saved report is of other namespaces")
		assert.Contains(t, c.night(t, 1), "lost the values of Phase")
	})

	t.Run("an object that had the value is not too new", func(t *testing.T) {
		c := afterAGoodNight(t, time.Minute)
		c.store(t, "first", time.Minute, bare)
		assert.Contains(t, c.night(t, 1, "-n", "default"), "lost the values of Phase")
	})

	t.Run("a smaller sample decides nothing", func(t *testing.T) {
		s.create(t, "{apiVersion: example.com/v1, kind: Pump, metadata: {name: q}, status: {phase: Running}}")
		defer s.kubectl(t, "delete", "pump", "q")
		c := afterAGoodNight(t, day)
		c.store(t, "first", day, bare)
		assert.Contains(t, c.night(t, 0, "--sample", "1"), "no table changed")
	})

	t.Run("a night with a dead path does not hide it", func(t *testing.T) {
		c := afterAGoodNight(t, day)
		point := func(path string) {
			s.kubectl(t, "patch", "crd", "pumps.example.com", "--type", "json", "-p",
				`[{"op": "replace", "path": "/spec/versions/0/additionalPrinterColumns/1/jsonPath", "value": "`+path+`"}]`)
		}
		point(".status.gone")
		c.store(t, "first", day, `"status": {"leaks": 1}`)
		assert.Contains(t, c.night(t, 1), "broke Phase")
		point(".status.phase")
		assert.Contains(t, c.night(t, 1), "lost the values of Phase")
	})

	t.Run("a field that a user unset, and a count that may be zero, are only listed", func(t *testing.T) {
		c := afterAGoodNight(t, day)
		c.store(t, "first", day, `"status": {"phase": "Running"}`)
		said := c.night(t, 0)
		assert.Contains(t, said, "~ lost the values of Fluid")
		assert.Contains(t, said, "~ lost the values of Leaks")
	})

	t.Run("an exception lets it pass", func(t *testing.T) {
		c := afterAGoodNight(t, day)
		c.store(t, "first", day, `"status": {"leaks": 1}`)
		exceptions := write(t, filepath.Join(t.TempDir(), "e.yaml"),
			"resource: pumps.example.com\nexceptions: [{rule: blank-cell, column: Phase, reason: It comes and goes.}]\n")
		assert.Contains(t, c.night(t, 0, "--exceptions", exceptions, "--no-new-exceptions"), "~ lost the values of Phase")
	})

	t.Run("a note is given once", func(t *testing.T) {
		const note = "note: valves.example.com: there was no real object"
		c := afterAGoodNight(t, day)
		assert.NotContains(t, c.night(t, 0), note)
		assert.Contains(t, c.night(t, 0, "-v"), note)
	})

	t.Run("a resource that vanished is removed, and not fixed", func(t *testing.T) {
		c := afterAGoodNight(t, day)
		crds := write(t, filepath.Join(t.TempDir(), "crds.yaml"), pumpCRD+"---\n"+filetest.CRD("Valve", "-"))
		assert.Contains(t, c.night(t, 0, write(t, filepath.Join(t.TempDir(), "pumps.yaml"), pumpCRD)), "no table changed")
		s.kubectl(t, "delete", "crd", "valves.example.com")
		await(t, "the end of valves", func() bool { return !strings.Contains(s.kubectl(t, "get", "--raw", "/apis/example.com/v1"), "valves") })
		before := read(t, c.saved)
		for _, inputs := range [][]string{nil, {crds}} {
			write(t, c.saved, before)
			said := c.night(t, 0, inputs...)
			assert.Contains(t, said, "valves.example.com/v1: removed resource")
			assert.NotRegexp(t, "(?i)fixed", said)
		}
	})
}
