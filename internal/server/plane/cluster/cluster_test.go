package cluster

import (
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/client-go/rest"
)

func TestTransportSendsNoWrite(t *testing.T) {
	arrived := make(chan string, 20)
	listener := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { arrived <- r.Method + " " + r.RequestURI }))
	defer listener.Close()
	for dryRuns, want := range map[bool][]string{false: {"GET /"}, true: {"GET /", "POST /?dryRun=All"}} {
		client, err := rest.HTTPClientFor(guarded(&rest.Config{Host: listener.URL}, dryRuns))
		require.NoError(t, err)
		for _, sent := range [][2]string{{"GET", "/"}, {"POST", "/"}, {"PUT", "/"}, {"PATCH", "/"}, {"DELETE", "/"}, {"DELETE", "/?dryRun=All"}, {"POST", "/?dryRun=All"}} {
			request, err := http.NewRequestWithContext(t.Context(), sent[0], listener.URL+sent[1], nil)
			require.NoError(t, err)
			if response, err := client.Do(request); err == nil {
				require.NoError(t, response.Body.Close())
			}
		}
		var got []string
		for len(arrived) > 0 {
			got = append(got, <-arrived)
		}
		assert.Equal(t, want, got)
	}
}

func TestOnlyThisMachinesEtcdIsSeeded(t *testing.T) {
	for endpoint, want := range map[string]bool{
		"http://127.0.0.1:2379": true, "localhost:2379": true, "http://[::1]:2379": true, "unix:///run/etcd.sock": true,
		"http://192.0.2.1:2379": false, "localhost.example.com:2379": false, "http://127.0.0.1@etcd.example.com": false,
	} {
		assert.Equal(t, want, isLocal(endpoint), endpoint)
	}
}
