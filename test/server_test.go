package test

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"sigs.k8s.io/controller-runtime/pkg/envtest"

	"github.com/colvet/colvet/internal/server/plane"
)

// server is a kube-apiserver that a test started, as a user's repository would.
type server struct {
	*envtest.Environment
	dir, kubeconfig string
}

// startServer takes further flags as name and value pairs.
func startServer(t *testing.T, flags ...string) *server {
	t.Helper()
	tool(t, "kube-apiserver")
	s := &server{dir: t.TempDir(), Environment: &envtest.Environment{UseExistingCluster: new(false), ControlPlaneStartTimeout: patience}}
	args := s.ControlPlane.GetAPIServer().Configure().Set("advertise-address", "127.0.0.1").Set("endpoint-reconciler-type", "none")
	for i := 0; i < len(flags); i += 2 {
		args.Set(flags[i], flags[i+1])
	}
	log := &plane.Tail{Name: "kube-apiserver"}
	s.ControlPlane.APIServer.Err = log
	_, err := s.Start()
	t.Cleanup(func() { _ = s.Stop() })
	require.NoError(t, err, log.String())
	s.kubeconfig = write(t, filepath.Join(s.dir, "admin"), string(s.KubeConfig))
	return s
}

func (s *server) etcd() string { return s.ControlPlane.Etcd.URL.String() }

// kubeconfigOf returns the file of a user who has only the rights that RBAC gives.
func (s *server) kubeconfigOf(t *testing.T, name string) string {
	t.Helper()
	user, err := s.AddUser(envtest.User{Name: name}, nil)
	require.NoError(t, err)
	config, err := user.KubeConfig()
	require.NoError(t, err)
	return write(t, filepath.Join(t.TempDir(), "kubeconfig"), string(config))
}

func (s *server) command(t *testing.T, args ...string) *exec.Cmd {
	t.Helper()
	return command(s.dir, []string{"HOME=" + s.dir, "KUBECONFIG=" + s.kubeconfig}, tool(t, "kubectl"), args...)
}

func (s *server) kubectl(t *testing.T, args ...string) string {
	t.Helper()
	return succeed(t, s.command(t, args...))
}

func (s *server) create(t *testing.T, manifest string) {
	t.Helper()
	cmd := s.command(t, "create", "--validate=false", "-f", "-")
	cmd.Stdin = strings.NewReader(manifest)
	succeed(t, cmd)
}

// awaitServed waits until discovery lists the resources.
func (s *server) awaitServed(t *testing.T, resources ...string) {
	t.Helper()
	await(t, "discovery of "+strings.Join(resources, ", "), func() bool {
		listed := execute(t, s.command(t, "api-resources", "-o", "name")).stdout
		for _, resource := range resources {
			if !strings.Contains(listed, resource+"\n") {
				return false
			}
		}
		return true
	})
}

// patience is for a busy machine. No test waits this long unless it fails.
const patience = 5 * time.Minute

// await polls on the test's own goroutine, so that done may fail the test.
func await(t *testing.T, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !done(); time.Sleep(50 * time.Millisecond) {
		require.True(t, time.Now().Before(deadline), "gave up waiting for %s", what)
	}
}
