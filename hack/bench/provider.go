//go:build unix

package main

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"
)

type schema = apiextensionsv1.JSONSchemaProps

func plural(i int) string { return fmt.Sprintf("resource%ds", i) }

// writeProvider writes CRDs shaped like a large cloud provider's, of about 100 kB each. The same count
// always gives the same files.
func writeProvider(dir string, count int) error {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	for i := range count {
		crd := maker{rand.New(rand.NewPCG(uint64(i), 1))}.crd(i)
		text, err := yaml.Marshal(crd)
		if err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(dir, crd.Name+".yaml"), text, 0o644); err != nil {
			return err
		}
	}
	return nil
}

type maker struct{ *rand.Rand }

var vocabulary = strings.Fields("access account address backup bucket capacity cluster domain endpoint engine filter gateway group " +
	"instance interval limit listener mode network policy port region replica retention role route rule source storage subnet target " +
	"version zone")

func (m maker) word() string { return vocabulary[m.IntN(len(vocabulary))] }

func (m maker) sentence() string {
	words := make([]string, 6+m.IntN(24))
	for i := range words {
		words[i] = m.word()
	}
	return "The " + strings.Join(words, " ") + "."
}

func (m maker) crd(i int) *apiextensionsv1.CustomResourceDefinition {
	group := fmt.Sprintf("service%d.cloud.example.com", i/10)
	text := schema{Type: "string"}
	condition := schema{Type: "object", Required: []string{"type", "status"}, Properties: map[string]schema{
		"type": text, "status": text, "reason": text, "message": text, "lastTransitionTime": {Type: "string", Format: "date-time"},
	}}
	parameters := m.object(17, 3)
	parameters.Properties["region"] = text
	root := schema{Type: "object", Required: []string{"spec"}, Properties: map[string]schema{
		"spec": {
			Type: "object", Properties: map[string]schema{"forProvider": parameters, "initProvider": parameters},
			XValidations: apiextensionsv1.ValidationRules{{Rule: "has(self.forProvider) || has(self.initProvider)"}},
		},
		"status": {Type: "object", Properties: map[string]schema{"atProvider": parameters, "conditions": listOf(condition)}},
	}}
	return &apiextensionsv1.CustomResourceDefinition{
		TypeMeta:   metav1.TypeMeta{APIVersion: "apiextensions.k8s.io/v1", Kind: "CustomResourceDefinition"},
		ObjectMeta: metav1.ObjectMeta{Name: plural(i) + "." + group},
		Spec: apiextensionsv1.CustomResourceDefinitionSpec{
			Group: group, Scope: apiextensionsv1.ClusterScoped,
			Names: apiextensionsv1.CustomResourceDefinitionNames{Plural: plural(i), Kind: fmt.Sprint("Resource", i)},
			Versions: []apiextensionsv1.CustomResourceDefinitionVersion{{
				Name: "v1", Served: true, Storage: true, Schema: &apiextensionsv1.CustomResourceValidation{OpenAPIV3Schema: &root},
				AdditionalPrinterColumns: []apiextensionsv1.CustomResourceColumnDefinition{
					{Name: "Synced", Type: "string", JSONPath: ".status.conditions[?(@.type=='Synced')].status"},
					{Name: "Ready", Type: "string", JSONPath: ".status.conditions[?(@.type=='Ready')].status"},
					{Name: "External-Name", Type: "string", JSONPath: `.metadata.annotations.example\.com/external-name`},
					{Name: "Region", Type: "string", JSONPath: ".spec.forProvider.region"},
					{Name: "Age", Type: "date", JSONPath: ".metadata.creationTimestamp"},
				},
			}},
		},
	}
}

func listOf(item schema) schema {
	return schema{Type: "array", Items: &apiextensionsv1.JSONSchemaPropsOrArray{Schema: &item}}
}

func (m maker) object(fields, depth int) schema {
	s := schema{Type: "object", Properties: map[string]schema{}}
	for range fields {
		field, second := m.field(depth), m.word()
		field.Description = m.sentence()
		s.Properties[m.word()+strings.ToUpper(second[:1])+second[1:]] = field
	}
	return s
}

func (m maker) field(depth int) schema {
	switch kind := m.IntN(10); {
	case kind == 0 && depth > 1:
		return m.object(6, depth-1)
	case kind <= 2 && depth > 1:
		return listOf(m.object(6, depth-1))
	case kind == 3:
		return schema{Type: "integer", Minimum: new(0.0)}
	case kind == 4:
		return schema{Type: "boolean"}
	case kind == 5:
		return schema{Type: "string", Enum: []apiextensionsv1.JSON{{Raw: []byte(`"Required"`)}, {Raw: []byte(`"Optional"`)}}}
	}
	return schema{Type: "string"}
}

// writeOverlays writes a base of large CRDs, and overlays that each label it and patch one of them.
func writeOverlays(dir string, count int) error {
	const crds = 20
	files := map[string]string{"base/kustomization.yaml": "resources:\n"}
	for i := range crds {
		files["base/kustomization.yaml"] += fmt.Sprintf("- %s.service%d.cloud.example.com.yaml\n", plural(i), i/10)
	}
	for i := range count {
		files[fmt.Sprintf("overlay%d/kustomization.yaml", i)] = fmt.Sprintf(`resources: [../base]
labels: [{pairs: {site: s%d}}]
patches:
- target: {name: resource0s.*}
  patch: '[{"op": "add", "path": "/metadata/annotations", "value": {"owner": "team"}}]'
`, i)
	}
	return errors.Join(writeProvider(filepath.Join(dir, "base"), crds), writeFiles(dir, files))
}

// writeSlips writes a provider with a mistyped path in each CRD.
func writeSlips(dir string, count int) error {
	err := writeProvider(dir, count)
	paths, _ := filepath.Glob(filepath.Join(dir, "*.yaml"))
	for _, path := range paths {
		text, readErr := os.ReadFile(path)
		err = errors.Join(err, readErr, os.WriteFile(path,
			bytes.Replace(text, []byte(".forProvider.region"), []byte(".forProvider.Region"), 1), 0o644))
	}
	return err
}
