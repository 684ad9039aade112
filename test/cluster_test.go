package test

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	clientv3 "go.etcd.io/etcd/client/v3"
	auditv1 "k8s.io/apiserver/pkg/apis/audit/v1"

	"github.com/colvet/colvet"
	"github.com/colvet/colvet/internal/judge/rules"
)

const (
	auditPolicy = "apiVersion: audit.k8s.io/v1\nkind: Policy\nrules: [{level: Metadata, omitStages: [ResponseComplete]}]\n"
	// auditor is the account that deploy/rbac.yaml binds.
	auditor = "system:serviceaccount:default:colvet"
	// private stands in every widget's cell.
	private = "private.example"
)

func TestCluster(t *testing.T) {
	t.Parallel()
	auditLog := filepath.Join(t.TempDir(), "audit.log")
	s := startServer(t, "audit-log-path", auditLog, "audit-policy-file", write(t, filepath.Join(t.TempDir(), "policy.yaml"), auditPolicy),
		"runtime-config", "api/all=true", "feature-gates", "AllAlpha=true,AllBeta=true")
	widgets := write(t, filepath.Join(t.TempDir(), "widgets.yaml"), rules.ExampleCRD(`- {name: Host, type: string, jsonPath: .spec.server.host}
- {name: Ready, type: string, jsonPath: '.status.conditions[?(@.type=="Ready")].status'}
- {name: Age, type: date, jsonPath: .metadata.creationTimestamp}
`))
	s.kubectl(t, "create", "-f", inRepo("deploy", "rbac.yaml"), "-f", widgets, "-f", inRepo("testdata", "cases", "moved-field.yaml"))
	s.create(t, apiService("down.example.com", "absent", 443)+"---\n{apiVersion: v1, kind: Secret, metadata: {name: s}, stringData: {password: hunter2}}")
	s.awaitServed(t, "widgets.example.com", "exporters.cases.example.com")
	storeWidgets(t, s, 450)
	restricted := s.kubeconfigOf(t, auditor)
	audit := func(t *testing.T, code int, kubeconfig string, args ...string) *colvet.Report {
		return check(t, code, append(args, "--plane", "cluster", "--kubeconfig", kubeconfig)...)
	}

	t.Run("a restricted user gets a verdict on the rest", func(t *testing.T) {
		r := audit(t, 0, restricted)

		var skipped []string
		for _, skip := range r.Skipped {
			skipped = append(skipped, skip.Subject())
		}
		assert.Equal(t, []string{"down.example.com/v1", "exporters.cases.example.com/v1", "secrets/v1"}, skipped, "the shipped role covers every other built-in")
		assert.Contains(t, findings(r), "blank-cell widgets.example.com/v1 Ready")
		assert.Equal(t, 200, table(t, r, "widgets.example.com/v1").Withheld)
		encoded, err := json.Marshal(r)
		require.NoError(t, err)
		assert.NotContains(t, string(encoded), private)

		var pages int
		for _, event := range requestsOf(t, auditLog, auditor) {
			assert.Contains(t, []string{"get", "list"}, event.Verb, event.RequestURI)
			if event.Verb != "list" {
				continue
			}
			assert.Contains(t, event.RequestURI, "limit=100")
			if event.ObjectRef.Resource == "widgets" {
				pages++
			} else if !strings.HasSuffix(event.ObjectRef.APIGroup, "example.com") {
				assert.Contains(t, event.RequestURI, "includeObject=None")
			}
		}
		assert.Equal(t, 2, pages)
	})

	t.Run("skips can fail", func(t *testing.T) {
		audit(t, 1, restricted, "--group", "core", "--fail-on-skip")
		audit(t, 0, restricted, "--group", "core", "--fail-on-skip", "--ignore-resource", "secrets")
	})

	t.Run("an input narrows the run and places the findings", func(t *testing.T) {
		r := audit(t, 0, s.kubeconfig, widgets, "--sample", "3", "--show-values")

		require.Len(t, r.Resources, 1)
		require.Len(t, r.Resources[0].Rows, 3)
		assert.Equal(t, private, r.Resources[0].Rows[0].Cells[1])
		require.Len(t, r.Findings, 1)
		assert.Equal(t, colvet.Position{File: widgets, Line: 15}, r.Findings[0].Position)
	})

	t.Run("an empty resource is judged on its schema", func(t *testing.T) {
		assert.Equal(t, []string{"dead-path exporters.cases.example.com/v1 Port"}, findings(audit(t, 1, s.kubeconfig, "--group", "cases.example.com")))
	})

	t.Run("reading nothing is no pass", func(t *testing.T) {
		for code, args := range map[int][]string{2: {"--resource", "secrets"}, 3: {"--group", "down.example.com"}} {
			o := execute(t, command("", nil, "colvet", append(args, "check", "--plane", "cluster", "--kubeconfig", restricted)...))
			assert.Equal(t, code, o.code, o.stderr)
		}
	})

	t.Run("a cluster is compared with a saved report", func(t *testing.T) { testClusterDiff(t, s, widgets) })
	t.Run("trouble on the way", func(t *testing.T) { testTrouble(t, s) })

	t.Run("resources are named as kubectl names them", func(t *testing.T) {
		for _, name := range []string{"svc", "services.v1.", "Service"} {
			assert.Equal(t, "services/v1", audit(t, 0, s.kubeconfig, "--resource", name).Resources[0].Subject())
		}
	})

	t.Run("a status that is only the default is no sign of a controller", func(t *testing.T) {
		rename := strings.NewReplacer("example.com", "defaults.example.org").Replace
		s.create(t, rename(read(t, inRepo("testdata", "projects", "default-status-blank-cell", "crd.yaml"))))
		s.awaitServed(t, "widgets.defaults.example.org")
		s.create(t, rename(read(t, inRepo("testdata", "projects", "default-status-blank-cell", "obj.yaml"))))
		r := audit(t, 0, s.kubeconfig, "--group", "*.example.org")
		assert.Equal(t, 1, r.Resources[0].Withheld)
		assert.Empty(t, r.Findings)
	})
}

func testClusterDiff(t *testing.T, s *server, widgets string) {
	dir, cluster := t.TempDir(), []string{"--plane", "cluster", "--kubeconfig", s.kubeconfig, "--group", "example.com"}
	run := func(args ...string) outcome { return execute(t, command(dir, nil, "colvet", args...)) }
	require.Zero(t, run(append(cluster, "check", "-o", "json=night.json")...).code)

	assert.Contains(t, run(append(cluster, "diff", "--base", "night.json")...).stdout, "PASS: no table changed")
	assert.Equal(t, 2, run(append(cluster, "diff", "--base", ".")...).code)
	changed := write(t, filepath.Join(dir, "new.yaml"), strings.Replace(read(t, widgets), ".spec.server.host", ".spec.gone", 1))
	upgrade := run("diff", "--base", "night.json", changed)
	assert.Equal(t, 1, upgrade.code)
	assert.Contains(t, upgrade.stdout, "broke Host")
	assert.NotContains(t, upgrade.stdout, private)
}

// storeWidgets stands for a controller that sets Available and never Ready.
func storeWidgets(t *testing.T, s *server, count int) {
	t.Helper()
	etcd, err := clientv3.New(clientv3.Config{Endpoints: []string{s.etcd()}})
	require.NoError(t, err)
	defer etcd.Close()
	for i := range count {
		_, err := etcd.Put(t.Context(), fmt.Sprint("/registry/example.com/widgets/default/w", i), fmt.Sprintf(`{"apiVersion": "example.com/v1", "kind": "Widget",
			"metadata": {"name": "w%d", "namespace": "default", "creationTimestamp": "2024-01-15T09:30:00Z"}, "spec": {"server": {"host": %q}},
			"status": {"conditions": [{"type": "Available", "status": "True"}]}}`, i, private))
		require.NoError(t, err)
	}
}

func requestsOf(t *testing.T, auditLog, user string) []auditv1.Event {
	t.Helper()
	var events []auditv1.Event
	for line := range strings.Lines(read(t, auditLog)) {
		var event auditv1.Event
		if json.Unmarshal([]byte(line), &event) == nil && event.User.Username == user {
			events = append(events, event)
		}
	}
	require.NotEmpty(t, events)
	return events
}
