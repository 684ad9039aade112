package convertors

import (
	"bufio"
	"context"
	"flag"
	"io"
	"log"
	"net"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	lamps "example.com/lamps"
	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apiserver/pkg/endpoints/request"
	"k8s.io/apiserver/pkg/registry/rest"
	"k8s.io/apiserver/pkg/server"
	"k8s.io/apiserver/pkg/storage/etcd3/testserver"
	"k8s.io/client-go/tools/clientcmd"
	"k8s.io/client-go/tools/clientcmd/api"
	"k8s.io/klog/v2"
)

func TestMain(m *testing.M) {
	// The server logs each panic of a faulty convertor, with its stack.
	logging := flag.NewFlagSet("klog", flag.PanicOnError)
	klog.InitFlags(logging)
	_ = logging.Parse([]string{"-logtostderr=false", "-stderrthreshold=FATAL"})
	klog.SetOutput(io.Discard)
	log.SetOutput(io.Discard)
	os.Exit(m.Run())
}

// realServer is the example's apiserver, with widgets beside its lamps.
type realServer struct {
	url, kubeconfig, etcd string
	groups                map[string]*server.APIGroupInfo
}

func startServer(t *testing.T, convertors map[string]rest.TableConvertor) realServer {
	t.Helper()
	s := realServer{etcd: testserver.RunEtcd(t, nil).Endpoints()[0], kubeconfig: filepath.Join(t.TempDir(), "kubeconfig")}
	listener, err := (&net.ListenConfig{}).Listen(t.Context(), "tcp", "127.0.0.1:0")
	require.NoError(t, err)
	t.Cleanup(func() { _ = listener.Close() })
	apiserver, err := lamps.NewServer(listener, s.etcd)
	require.NoError(t, err)
	s.groups = map[string]*server.APIGroupInfo{}
	for name, convertor := range convertors {
		s.groups[name] = newGroup(t, s.etcd, name, convertor)
		require.NoError(t, apiserver.InstallAPIGroup(s.groups[name]))
	}
	front := httptest.NewServer(apiserver.Handler)
	t.Cleanup(front.Close)
	s.url = front.URL
	require.NoError(t, clientcmd.WriteToFile(api.Config{
		Clusters:       map[string]*api.Cluster{"test": {Server: s.url}},
		Contexts:       map[string]*api.Context{"test": {Cluster: "test"}},
		CurrentContext: "test",
	}, s.kubeconfig))
	return s
}

func (s realServer) create(t *testing.T, group string, names ...string) {
	t.Helper()
	store := s.groups[group].VersionedResourcesStorageMap["v1"]["widgets"].(rest.Creater) //nolint:misspell // Kubernetes' name
	for _, name := range names {
		w := &Widget{ObjectMeta: metav1.ObjectMeta{Name: name, Namespace: "default"}}
		_, err := store.Create(request.WithNamespace(t.Context(), "default"), w, nil, &metav1.CreateOptions{})
		require.NoError(t, err)
	}
}

func (s realServer) kubectlGet(ctx context.Context, t *testing.T, args ...string) *exec.Cmd {
	t.Helper()
	kubectl := filepath.Join(os.Getenv("KUBEBUILDER_ASSETS"), "kubectl")
	require.FileExists(t, kubectl, "run make test, or set KUBEBUILDER_ASSETS to the folder that make servers prints")
	cache := filepath.Join(filepath.Dir(s.kubeconfig), "cache")
	return exec.CommandContext(ctx, kubectl, append([]string{"get", "--kubeconfig", s.kubeconfig, "--cache-dir", cache}, args...)...)
}

// printed returns the names in the rows that kubectl get prints, or none if it fails or a row lacks the last column.
func (s realServer) printed(t *testing.T, args ...string) []string {
	t.Helper()
	output, err := s.kubectlGet(t.Context(), t, append(args, "--request-timeout=20s")...).CombinedOutput()
	t.Logf("kubectl get %s:\n%.300s", args, output)
	header, rows, _ := strings.Cut(strings.TrimSpace(string(output)), "\n")
	if err != nil || !strings.HasPrefix(header, "NAME") {
		return nil
	}
	var names []string
	for row := range strings.Lines(rows) {
		if len(strings.TrimSpace(row)) <= strings.Index(header, "AGE") {
			return nil
		}
		names = append(names, strings.Fields(row)[0])
	}
	return names
}

// watched returns the names that kubectl get --watch prints while objects are added to those that exist.
func (s realServer) watched(t *testing.T, group string, existing int, added ...string) []string {
	t.Helper()
	ctx, stop := context.WithCancel(t.Context())
	watch := s.kubectlGet(ctx, t, resourceOf(group).String(), "--watch", "--no-headers", "--request-timeout=60s")
	output, err := watch.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, watch.Start())
	defer func() {
		stop()
		_ = watch.Wait()
	}()
	var names []string
	for lines := bufio.NewScanner(output); len(names) < existing+len(added) && lines.Scan(); {
		name, _, _ := strings.Cut(lines.Text(), " ")
		if names = append(names, name); len(names) == existing {
			s.create(t, group, added...)
		}
	}
	return names
}
