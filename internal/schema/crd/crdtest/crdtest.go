// Package crdtest makes CRDs for tests from little more than a schema. Version takes the properties of the root and
// some columns, and returns a *crd.Version. Seeded draws schemas, objects and paths at random.
package crdtest

import (
	"fmt"
	"testing"

	"github.com/colvet/colvet/internal/schema/crd"
	"github.com/colvet/colvet/internal/schema/decode"
	"github.com/colvet/colvet/internal/schema/validate"
	"github.com/colvet/colvet/internal/sys/yamlfile"
)

// Read reads the one CRD in text.
func Read(text string) (*crd.Definition, error) {
	file := yamlfile.New("crd.yaml", []byte(text))
	docs, err := file.Documents()
	if err != nil {
		return nil, err
	}
	return new(decode.Decoder).Decode(file, docs[0])
}

// Version returns a namespaced resource whose root has the properties, given as YAML or JSON.
func Version(t testing.TB, properties string, columns ...crd.Spec) *crd.Version {
	t.Helper()
	d, err := Read(fmt.Sprintf(`apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Widget, plural: widgets}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
%s
`, yamlfile.Indent(properties, 10)))
	if err != nil {
		t.Fatalf("%v\n%s", err, properties)
	}
	return d.Versions[0].WithColumns(columns)
}

// Problems returns what a server would hold against the object, once kubectl has given it a namespace.
func Problems(t testing.TB, v *crd.Version, object map[string]any) []crd.Problem {
	object["metadata"].(map[string]any)["namespace"] = "default"
	return validate.For(v)(t.Context(), object)
}
