// Package cluster reaches a server that colvet did not start.
package cluster

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"

	clientv3 "go.etcd.io/etcd/client/v3"
	"go.uber.org/zap"
	"k8s.io/client-go/rest"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/server/plane"
)

const (
	// requestTimeout keeps one API that never answers from using up the run.
	requestTimeout = 30 * time.Second
	// A live cluster is shared, so requests are paced as kubectl's discovery is.
	requestsPerSecond, burst = 50, 300
	etcdPatience             = 5 * time.Second
)

type server struct {
	config *rest.Config
	etcd   *clientv3.Client
}

// ReadOnly returns a plane with no etcd, whose transport refuses all but GET.
func ReadOnly(config *rest.Config) plane.Plane { return &server{config: guarded(config, false)} }

// Lent returns a plane for a test server whose owner gave its etcd address so that it can be seeded.
// The API still takes no write, other than a dry run.
func Lent(ctx context.Context, config *rest.Config, endpoint string) (plane.Plane, error) {
	if !isLocal(endpoint) {
		return nil, model.Inputf("--etcd %s is not on this machine; colvet seeds test servers only, so give a loopback address such as http://127.0.0.1:2379", endpoint)
	}
	client, err := clientv3.New(clientv3.Config{Endpoints: []string{endpoint}, Logger: zap.NewNop()})
	if err != nil {
		return nil, model.Inputf("--etcd %s: %w", endpoint, err)
	}
	ctx, cancel := context.WithTimeout(ctx, etcdPatience)
	defer cancel()
	if _, err := client.Get(ctx, "/", clientv3.WithCountOnly()); err != nil {
		_ = client.Close()
		return nil, model.NoVerdictf("cannot reach etcd at %s: %w", endpoint, err)
	}
	return &server{config: guarded(config, true), etcd: client}, nil
}

func isLocal(endpoint string) bool {
	if !strings.Contains(endpoint, "://") {
		endpoint = "http://" + endpoint
	}
	u, err := url.Parse(endpoint)
	return err == nil && (u.Scheme == "unix" || u.Hostname() == "localhost" || net.ParseIP(u.Hostname()).IsLoopback())
}

func guarded(config *rest.Config, allowDryRun bool) *rest.Config {
	config = rest.CopyConfig(config)
	config.QPS, config.Burst = requestsPerSecond, burst
	if config.Timeout == 0 {
		config.Timeout = requestTimeout
	}
	config.Wrap(func(next http.RoundTripper) http.RoundTripper { return guard{next, allowDryRun} })
	return config
}

type guard struct {
	next        http.RoundTripper
	allowDryRun bool
}

func (g guard) RoundTrip(req *http.Request) (*http.Response, error) {
	isDryRun := req.Method == http.MethodPost && req.URL.Query().Get("dryRun") == "All"
	if req.Method != http.MethodGet && (!g.allowDryRun || !isDryRun) {
		return nil, fmt.Errorf("refused to send %s: colvet only reads a server that it did not start", req.Method)
	}
	return g.next.RoundTrip(req)
}

// WrappedRoundTripper lets client-go reach the transport to close its connections.
func (g guard) WrappedRoundTripper() http.RoundTripper { return g.next }

func (s *server) Config() *rest.Config { return s.config }

func (s *server) Etcd() clientv3.KV {
	if s.etcd == nil {
		return nil
	}
	return s.etcd.KV
}

func (s *server) Stop() {
	if s.etcd != nil {
		_ = s.etcd.Close()
	}
}
