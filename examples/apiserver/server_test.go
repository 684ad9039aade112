package lamps

import (
	"context"
	"net"
	"path/filepath"
	"testing"

	"github.com/colvet/colvet/colvettest"
	"k8s.io/apiserver/pkg/storage/etcd3/testserver"
	"k8s.io/client-go/tools/clientcmd"
	"k8s.io/client-go/tools/clientcmd/api"
)

func TestServer(t *testing.T) {
	etcd := testserver.RunEtcd(t, nil).Endpoints()[0]
	listener, err := (&net.ListenConfig{}).Listen(t.Context(), "tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	server, err := NewServer(listener, etcd)
	if err != nil {
		t.Fatal(err)
	}
	ctx, stop := context.WithCancel(t.Context())
	stopped := make(chan error)
	go func() { stopped <- server.PrepareRun().RunWithContext(ctx) }()
	defer func() {
		stop()
		if err := <-stopped; err != nil {
			t.Error(err)
		}
	}()

	kubeconfig := filepath.Join(t.TempDir(), "kubeconfig")
	err = clientcmd.WriteToFile(api.Config{
		Clusters:       map[string]*api.Cluster{"test": {Server: "https://" + listener.Addr().String(), InsecureSkipTLSVerify: true}},
		AuthInfos:      map[string]*api.AuthInfo{"test": {Token: server.LoopbackClientConfig.BearerToken}},
		Contexts:       map[string]*api.Context{"test": {Cluster: "test", AuthInfo: "test"}},
		CurrentContext: "test",
	}, kubeconfig)
	if err != nil {
		t.Fatal(err)
	}

	colvettest.Check(t, colvettest.Options{Kubeconfig: kubeconfig, Etcd: etcd, Fixtures: []string{"testdata/lamps.yaml"}, FailOn: "warning"})
}
