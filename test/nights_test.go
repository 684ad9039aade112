package test

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// testNights needs the aggregated server, and the pool named blue.
func testNights(t *testing.T, s *server) {
	saved := filepath.Join(t.TempDir(), "night.json")
	night := func(code int) string {
		t.Helper()
		out := execute(t, command("", nil, "colvet", "diff", "--base", saved, "--save", saved, "--plane", "cluster", "--kubeconfig", s.kubeconfig,
			"--resource", "lamps.aggregated.example.com", "--resource", "pools"))
		require.Equal(t, code, out.code, out.stdout+out.stderr)
		return out.stdout
	}
	s.create(t, "{apiVersion: example.com/v1, kind: Pool, metadata: {name: cursed}}")
	assert.Contains(t, night(1), "2 new errors")
	write(t, saved, regexp.MustCompile(`"firstSeen": "[\d-]+"`).ReplaceAllString(read(t, saved), `"firstSeen": "2020-02-02"`))

	s.kubectl(t, "delete", "pools.v1.example.com", "--all", "--wait=false")
	s.kubectl(t, "delete", "service", "devices")
	await(t, "the outage", func() bool { return s.command(t, "get", "--raw", "/apis/aggregated.example.com/v1").Run() != nil })
	assert.NotContains(t, night(0), "fixed", "no object is left to show the broken table")

	s.create(t, "{apiVersion: v1, kind: Service, metadata: {name: devices}, spec: {type: ExternalName, externalName: 127.0.0.1}}")
	await(t, "the API's return", func() bool { return strings.Contains(night(0), "since 2020-02-02: lamps") })
	assert.Contains(t, night(0), "2 older findings")
}
