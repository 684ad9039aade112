package test

import (
	"encoding/base64"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/colvet/colvet"
)

// pool has its size in spec.size in v1, and in spec.replicas in v2.
type pool struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata"`
	Spec              struct {
		Size     int `json:"size,omitempty"`
		Replicas int `json:"replicas,omitempty"`
	} `json:"spec"`
}

const poolCRD = `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: pools.example.com}
spec:
  group: example.com
  scope: Cluster
  names: {kind: Pool, plural: pools}
  conversion:
    strategy: Webhook
    webhook: {conversionReviewVersions: [v1], clientConfig: {url: %q, caBundle: %s}}
  versions:
  - name: v1
    served: true
    storage: true
    additionalPrinterColumns: [{name: Size, type: integer, jsonPath: .spec.size}, &age {name: Age, type: date, jsonPath: .metadata.creationTimestamp}]
    schema: {openAPIV3Schema: {type: object, properties: {spec: {type: object, properties: {size: {type: integer}}}}}}
  - name: v2
    served: true
    storage: false
    additionalPrinterColumns: [{name: Replicas, type: integer, jsonPath: .spec.replicas}, *age]
    schema: {openAPIV3Schema: {type: object, properties: {spec: {type: object, properties: {replicas: {type: integer}}}}}}
`

// convertPools is a conversion webhook. It fails on a pool named cursed.
func convertPools(w http.ResponseWriter, r *http.Request) {
	var review apiextensionsv1.ConversionReview
	if err := json.NewDecoder(r.Body).Decode(&review); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	review.Response = &apiextensionsv1.ConversionResponse{UID: review.Request.UID, Result: metav1.Status{Status: metav1.StatusSuccess}}
	for _, object := range review.Request.Objects {
		var p pool
		if json.Unmarshal(object.Raw, &p) != nil || p.Name == "cursed" {
			review.Response.Result = metav1.Status{Status: metav1.StatusFailure, Message: "cannot convert"}
		}
		p.APIVersion, p.Spec.Size, p.Spec.Replicas = review.Request.DesiredAPIVersion, p.Spec.Replicas, p.Spec.Size
		raw, _ := json.Marshal(p)
		review.Response.ConvertedObjects = append(review.Response.ConvertedObjects, runtime.RawExtension{Raw: raw})
	}
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(review)
}

func TestHandover(t *testing.T) {
	t.Parallel()
	// With a watch cache, an object that fails to convert makes lists wait for it and not fail.
	s := startServer(t, "watch-cache", "false")
	seeded := func(t *testing.T, code int, fixtures string, args ...string) *colvet.Report {
		file := write(t, filepath.Join(t.TempDir(), "objects.yaml"), fixtures)
		return check(t, code, append(args, "--kubeconfig", s.kubeconfig, "--etcd", s.etcd(), "--fixtures", file)...)
	}
	webhook := httptest.NewTLSServer(http.HandlerFunc(convertPools))
	t.Cleanup(webhook.Close)
	authority := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: webhook.Certificate().Raw})
	s.create(t, fmt.Sprintf(poolCRD, webhook.URL, base64.StdEncoding.EncodeToString(authority)))
	s.awaitServed(t, "pools.example.com")
	startAggregated(t, s)

	t.Run("an object stored in the old version is read in the new", func(t *testing.T) {
		s.create(t, "{apiVersion: example.com/v1, kind: Pool, metadata: {name: blue}, spec: {size: 1}}")
		r := seeded(t, 0, "{apiVersion: example.com/v1, kind: Pool, metadata: {name: blue}, spec: {size: 7}}", "--group", "example.com")

		assert.Empty(t, r.Findings)
		assert.Contains(t, table(t, r, "pools.example.com/v2").Rows, colvet.Row{Origin: "fixture", Cells: []string{"blue-2", "7", "100d"}})
		assert.Equal(t, "blue=1", s.kubectl(t, "get", "pools.v1.example.com", "-o", "jsonpath={range .items[*]}{.metadata.name}={.spec.size}{end}"),
			"the owner's object stays as it was, and the seeded ones are gone")
	})

	t.Run("a webhook that fails breaks the table", func(t *testing.T) {
		r := seeded(t, 1, "{apiVersion: example.com/v1, kind: Pool, metadata: {name: cursed}}", "--group", "example.com")

		require.Equal(t, []string{"broken-table pools.example.com/v2"}, findings(r))
		assert.Contains(t, r.Findings[0].Message, "cannot convert")
	})

	const devices = `{apiVersion: aggregated.example.com/v1, kind: Lamp, metadata: {name: desk}}
---
{apiVersion: aggregated.example.com/v1, kind: Dial, metadata: {name: volume}}
`
	t.Run("an aggregated server is seeded and judged", func(t *testing.T) {
		r := seeded(t, 1, devices, "--group", "aggregated.example.com", "--ignore-resource", "gauges", "--ignore-resource", "fuses", "--ignore-resource", "memos", "--ignore-resource", "horns")

		assert.Equal(t, []string{
			"missing-fixture bells.aggregated.example.com/v1",
			"broken-table dials.aggregated.example.com/v1",
			"default-columns lamps.aggregated.example.com/v1",
		}, findings(r))
		assert.Equal(t, "desk", table(t, r, "lamps.aggregated.example.com/v1").Rows[0].Cells[0])
	})

	t.Run("an API with no storage is judged on the rows that it serves", func(t *testing.T) {
		const gauges = " gauges.aggregated.example.com/v1 "
		want := []string{"empty-column" + gauges + "Owner", "junk-cell" + gauges + "Limits", "junk-cell" + gauges + "Value", "mistyped-cell" + gauges + "Count"}
		assert.Equal(t, want, findings(seeded(t, 0, devices, "--resource", "gauges")))

		live := check(t, 0, "--plane", "cluster", "--kubeconfig", s.kubeconfig, "--resource", "gauges")
		require.Equal(t, want, findings(live))
		assert.NotContains(t, live.Findings[1].Message, "secret")

		golden := t.TempDir()
		succeed(t, command("", nil, "colvet", "snapshot", "--kubeconfig", s.kubeconfig, "--etcd", s.etcd(), "--resource", "gauges", "--snapshots", golden))
		assert.Regexp(t, `\na .*\nb .*\nc `, read(t, filepath.Join(golden, "gauges.aggregated.example.com.txt")))
	})

	t.Run("one run has CRDs and aggregated resources, each under its own prefix", func(t *testing.T) {
		input := write(t, filepath.Join(t.TempDir(), "pools.yaml"), s.kubectl(t, "get", "crd", "pools.example.com", "-o", "yaml"))
		r := seeded(t, 0, "{apiVersion: aggregated.example.com/v1, kind: Bell, metadata: {name: door}}", input,
			"--resource", "bells", "--resource", "pools", "--etcd-prefix", "/elsewhere")

		assert.Empty(t, r.Findings)
		assert.Equal(t, "door", table(t, r, "bells.aggregated.example.com/v1").Rows[0].Cells[0])
	})

	t.Run("what is not in etcd goes through the API, and is removed", func(t *testing.T) {
		r := seeded(t, 0, "{apiVersion: aggregated.example.com/v1, kind: Memo, metadata: {name: note}}", "--resource", "memos")

		assert.EqualValues(t, "fixture", table(t, r, "memos.aggregated.example.com/v1").Rows[0].Origin)
		assert.Empty(t, s.kubectl(t, "get", "memos", "-o", "name"))
	})

	t.Run("a resource that fails alone is broken, and one with no rows needs no headers", func(t *testing.T) {
		r := check(t, 1, "--plane", "cluster", "--kubeconfig", s.kubeconfig, "--resource", "fuses", "--resource", "pulses")

		assert.Equal(t, []string{"broken-table fuses.aggregated.example.com/v1"}, findings(r))
	})

	t.Run("a panic on one object shows through the aggregator", func(t *testing.T) {
		r := seeded(t, 1, "{apiVersion: aggregated.example.com/v1, kind: Horn, metadata: {name: fog}}", "--resource", "horns")

		require.Equal(t, []string{"broken-table horns.aggregated.example.com/v1"}, findings(r))
		assert.Contains(t, r.Findings[0].Message, "by name")
		assert.Contains(t, strings.Join(r.Notes, "\n"), "to have paging checked, add a fixture")
	})

	t.Run("nights", func(t *testing.T) { testNights(t, s) })

	t.Run("without etcd, headers are judged", func(t *testing.T) {
		r := check(t, 1, "--plane", "cluster", "--kubeconfig", s.kubeconfig, "--group", "aggregated.example.com", "--ignore-resource", "gauges", "--ignore-resource", "fuses", "--ignore-resource", "memos")

		assert.Equal(t, []string{"default-columns lamps.aggregated.example.com/v1"}, findings(r))
	})
}
