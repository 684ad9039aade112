// Package cluster reaches a server that colvet did not start. LoadConfig turns a kubeconfig into a client configuration,
// and ReadOnly returns a copy that can only read, and that retries after passing trouble. DialEtcd reaches the etcd of a
// test server on this machine.
package cluster

import (
	"cmp"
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
)

const (
	// requestTimeout keeps one API that never answers from using up the run.
	requestTimeout = 30 * time.Second
	// A live cluster is shared, so requests are paced as kubectl's discovery is.
	requestsPerSecond = 50
	burst             = 300
	etcdTimeout       = 5 * time.Second
)

// ReadOnly returns the configuration with a transport that refuses all but GET.
func ReadOnly(config *rest.Config) *rest.Config { return guarded(config, false) }

// WithDryRuns is ReadOnly, but lets the dry runs through that validate fixtures.
func WithDryRuns(config *rest.Config) *rest.Config { return guarded(config, true) }

// DialEtcd reaches the etcd of a test server on this machine, whose owner gave its address so that it can be seeded.
func DialEtcd(ctx context.Context, endpoint string) (*clientv3.Client, error) {
	if !isLocal(endpoint) {
		return nil, model.Inputf("--etcd %s is not on this machine; colvet writes to test servers only, "+
			"so give a loopback address such as http://127.0.0.1:2379", endpoint)
	}
	client, err := clientv3.New(clientv3.Config{Endpoints: []string{endpoint}, Logger: zap.NewNop()})
	if err != nil {
		return nil, model.Inputf("--etcd %s: %w", endpoint, err)
	}
	ctx, cancel := context.WithTimeout(ctx, etcdTimeout)
	defer cancel()
	if _, err := client.Get(ctx, "/", clientv3.WithCountOnly()); err != nil {
		_ = client.Close()
		return nil, model.NoVerdictf("cannot reach etcd at %s: %w", endpoint, err)
	}
	return client, nil
}

func isLocal(endpoint string) bool {
	if !strings.Contains(endpoint, "://") {
		endpoint = "http://" + endpoint
	}
	u, err := url.Parse(endpoint)
	if err != nil {
		return false
	}
	return u.Scheme == "unix" || u.Hostname() == "localhost" || net.ParseIP(u.Hostname()).IsLoopback()
}

func guarded(config *rest.Config, allowDryRun bool) *rest.Config {
	config = rest.CopyConfig(config)
	config.QPS = requestsPerSecond
	config.Burst = burst
	// The limit is on each attempt, so that it does not cut a long Retry-After short.
	attemptTimeout := cmp.Or(config.Timeout, requestTimeout)
	config.Timeout = 0
	config.Wrap(func(next http.RoundTripper) http.RoundTripper {
		return guard{retrier{next, attemptTimeout}, allowDryRun}
	})
	return config
}

type guard struct {
	next        http.RoundTripper
	allowDryRun bool
}

func (g guard) RoundTrip(req *http.Request) (*http.Response, error) {
	isDryRun := req.Method == http.MethodPost && req.URL.Query().Get("dryRun") == "All"
	isAllowedDryRun := g.allowDryRun && isDryRun
	if req.Method != http.MethodGet && !isAllowedDryRun {
		return nil, fmt.Errorf("refused to send %s: colvet only reads a server that it did not start", req.Method)
	}
	return g.next.RoundTrip(req)
}

// WrappedRoundTripper lets client-go reach the transport to close its connections.
func (g guard) WrappedRoundTripper() http.RoundTripper { return g.next }
