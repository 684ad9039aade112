package test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/colvet/colvet/internal/judge/rules"
)

// A young object's age changes between two commands, and with it the padding after it.
var seconds = regexp.MustCompile(`\b(\d+m)?\d+[sm]\b *`)

func TestShowPrintsWhatKubectlPrints(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	s.create(t, rules.ExampleCRD(`- {name: Host name, type: string, jsonPath: .spec.server.host}
- {name: Port, type: integer, jsonPath: .spec.server.port, priority: 1}
- {name: Max, type: number, jsonPath: .spec.maxUnavailable}
- {name: Backends, type: string, jsonPath: .spec.backends}
- {name: Expires, type: date, jsonPath: .status.notAfter}
- {name: Note, type: string, jsonPath: .status.message}
- {name: Age, type: date, jsonPath: .metadata.creationTimestamp}
`))
	s.awaitServed(t, "widgets.example.com")
	s.create(t, `{apiVersion: example.com/v1, kind: Widget, metadata: {name: bare}}
---
apiVersion: example.com/v1
kind: Widget
metadata: {name: full}
spec: {maxUnavailable: 12000000, server: {host: "größe.example", port: 2147483647}, backends: [{url: "a|b"}]}
status: {notAfter: "2999-01-01T00:00:00Z", message: "two\nlines"}
---
{apiVersion: v1, kind: Service, metadata: {name: web}, spec: {selector: {app: web}, ports: [{port: 80}]}}
---
{apiVersion: v1, kind: LimitRange, metadata: {name: limits}}
`)
	for _, resource := range []string{"widgets.example.com", "services", "limitranges", "priorityclasses.scheduling.k8s.io"} {
		for _, wide := range []bool{false, true} {
			show, get := []string{"colvet", "show", "--plane=cluster", "--namespace=default", "--resource=" + resource}, []string{"get", resource}
			if wide {
				show, get = append(show, "--wide"), append(get, "--output=wide")
			}
			// Through kubectl, which shows that the plugin works too.
			title, shown, _ := strings.Cut(s.kubectl(t, show...), "\n")
			assert.Contains(t, title, resource)
			assert.Equal(t, seconds.ReplaceAllString(s.kubectl(t, get...), "AGE "), seconds.ReplaceAllString(shown, "AGE "))
		}
	}
	assert.Contains(t, s.kubectl(t, "colvet", "check", inRepo("testdata", "cases", "sound.yaml")), "PASS")
	assert.Contains(t, s.kubectl(t, "colvet", "check", "--help"), "kubectl colvet check")
}
