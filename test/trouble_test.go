package test

import (
	"encoding/base64"
	"fmt"
	"math"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/client-go/rest"

	"github.com/colvet/colvet"
)

// trouble is a proxy before a real server that fails some requests for one path.
type trouble struct {
	path, retryAfter string
	code, times      int

	mu    sync.Mutex
	asked []time.Time
	token string
}

func (tr *trouble) before(t *testing.T, s *server) *httptest.Server {
	t.Helper()
	target, err := url.Parse(s.Config.Host)
	require.NoError(t, err)
	proxy := httputil.NewSingleHostReverseProxy(target)
	proxy.Transport, err = rest.TransportFor(s.Config)
	require.NoError(t, err)
	front := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		tr.mu.Lock()
		defer tr.mu.Unlock()
		tr.token = r.Header.Get("Authorization")
		r.Header.Del("Authorization")
		if r.URL.Path == tr.path {
			tr.asked = append(tr.asked, time.Now())
		}
		if r.URL.Path != tr.path || len(tr.asked) > tr.times {
			proxy.ServeHTTP(w, r)
			return
		}
		if tr.code == 0 {
			panic(http.ErrAbortHandler)
		}
		w.Header().Set("Retry-After", tr.retryAfter)
		w.WriteHeader(tr.code)
	}))
	t.Cleanup(front.Close)
	return front
}

func testTrouble(t *testing.T, s *server) {
	const (
		list       = "/apis/cases.example.com/v1/exporters"
		definition = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions/exporters.cases.example.com"
		always     = math.MaxInt
	)
	dead := []string{"dead-path exporters.cases.example.com/v1 Port"}
	for name, c := range map[string]struct {
		*trouble
		findings []string
		skipped  bool
	}{
		"a passing 500":                   {&trouble{path: list, code: 500, times: 1}, dead, false},
		"a passing 408":                   {&trouble{path: list, code: 408, times: 2}, dead, false},
		"a dropped connection":            {&trouble{path: list, times: 2}, dead, false},
		"a passing 503 on the CRD":        {&trouble{path: definition, code: 503, times: 1}, dead, false},
		"a wait past one request's limit": {&trouble{path: list, code: 429, times: 1, retryAfter: "7"}, dead, false},
		"a wait past the run's limit":     {&trouble{path: list, code: 429, times: always, retryAfter: "3600"}, nil, true},
		"a proxy that never gets through": {&trouble{path: list, code: 520, times: always}, nil, true},
		"a CRD that can never be read":    {&trouble{path: definition, code: 500, times: always}, nil, true},
		"a table that fails on each try":  {&trouble{path: list, code: 500, times: always}, append([]string{"broken-table exporters.cases.example.com/v1"}, dead...), false},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			config := &rest.Config{Host: c.before(t, s).URL, TLSClientConfig: rest.TLSClientConfig{Insecure: true}}
			if c.retryAfter == "7" {
				config.Timeout = 6 * time.Second
			}
			r, err := colvet.Run(t.Context(), colvet.Options{Plane: "cluster", RESTConfig: config, Resources: []string{"exporters", "namespaces"}})
			require.NoError(t, err)
			assert.Equal(t, c.findings, findings(r))
			assert.Equal(t, c.skipped, slices.ContainsFunc(r.Skipped, func(skip colvet.Skip) bool { return skip.Covers("exporters.cases.example.com") }))
			if c.retryAfter == "7" {
				assert.GreaterOrEqual(t, c.asked[1].Sub(c.asked[0]), 7*time.Second)
			}
		})
	}

	t.Run("an OIDC kubeconfig", func(t *testing.T) {
		tr := &trouble{}
		address, encode := tr.before(t, s).URL, base64.RawURLEncoding.EncodeToString
		token := encode([]byte("{}")) + "." + encode([]byte(`{"exp":9999999999}`)) + ".x"
		kubeconfig := write(t, filepath.Join(t.TempDir(), "kubeconfig"), fmt.Sprintf(`current-context: c
contexts: [{name: c, context: {cluster: c, user: u}}]
clusters: [{name: c, cluster: {server: %q, insecure-skip-tls-verify: true}}]
users: [{name: u, user: {auth-provider: {name: oidc, config: {client-id: x, idp-issuer-url: %[1]q, id-token: %s}}}}]
`, address, token))
		check(t, 0, "--plane", "cluster", "--kubeconfig", kubeconfig, "--resource", "namespaces")
		assert.Equal(t, "Bearer "+token, tr.token)
	})
}
