// Package decode reads CRD documents, and holds them to the server's own validation.
// Decoder.Decode takes a YAML document, in v1 or v1beta1, and returns a *crd.Definition, or an error with the line that
// a server would refuse. Derive does so for a framework's document, Made for a Go value and FromServer for a stored CRD.
package decode

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	kjson "sigs.k8s.io/json"

	"github.com/colvet/colvet/internal/schema/crd"
	"github.com/colvet/colvet/internal/sys/parallel"
	"github.com/colvet/colvet/internal/sys/spell"
	"github.com/colvet/colvet/internal/sys/yamlfile"
)

const (
	apiV1      = "apiextensions.k8s.io/v1"
	apiV1beta1 = "apiextensions.k8s.io/v1beta1"
	// describedDepth is how many keys deep descriptions are kept: down to a condition's type. Deeper ones
	// are most of a CRD's bytes, and nothing reads them.
	describedDepth = 12
)

// Decoder reads CRD documents. It validates equal ones once, and is safe for concurrent use.
type Decoder struct {
	admitted parallel.Memo[yamlfile.Digest, admission]
}

type admission struct {
	definition *crd.Definition
	problems   []crd.Problem
}

// Decode reads a CRD document. What a server would refuse is an error with the line at fault.
func (dec *Decoder) Decode(file *yamlfile.File, doc *yaml.Node) (*crd.Definition, error) {
	// This comes first since it names a lost ---, which would otherwise look like a wrong kind.
	manifest, err := file.JSON(doc, irrelevant)
	if err != nil {
		return nil, err
	}
	apiVersion := yamlfile.Text(doc, "apiVersion")
	if apiVersion != apiV1 && apiVersion != apiV1beta1 {
		return nil, file.At(yamlfile.LineOf(doc, "apiVersion")).Errorf("a CRD cannot have apiVersion %q; use %s", apiVersion, apiV1)
	}
	if kind := yamlfile.Text(doc, "kind"); kind != crd.Kind {
		return nil, file.At(yamlfile.LineOf(doc, "kind")).Errorf("%s has no kind %q; use %s", apiVersion, kind, crd.Kind)
	}
	decode := decodeV1
	if apiVersion == apiV1beta1 {
		decode = decodeV1beta1
	}
	result := dec.admitted.Get(sha256.Sum256(manifest), func() admission {
		d, problems := decode(manifest)
		return admission{d, problems}
	})
	if len(result.problems) > 0 {
		return nil, refusal(file, doc, slices.Clone(result.problems))
	}
	d := result.definition.Clone()
	d.Webhook = UsesWebhook(doc)
	d.Locate(file, doc)
	return d, nil
}

// UsesWebhook reports whether a CRD document names a conversion webhook.
func UsesWebhook(doc *yaml.Node) bool {
	return yamlfile.Text(doc, "spec", "conversion", "strategy") == string(apiextensionsv1.WebhookConverter)
}

// irrelevant leaves out what cannot change a table. Conversion goes because no webhook is running.
func irrelevant(keys []string, value *yaml.Node) bool {
	last := keys[len(keys)-1]
	switch {
	case len(keys) == 1:
		return last == "status"
	case keys[0] == "metadata":
		return !isValidatedMetadata(keys)
	case len(keys) == 2:
		return last == "conversion"
	}
	isDeepDescription := len(keys) > describedDepth && last == "description" && value.Kind == yaml.ScalarNode
	return isDeepDescription && !slices.ContainsFunc(keys, keepsDescriptions)
}

// isValidatedMetadata holds for the name, and for the one annotation that a CRD in a k8s.io group must have.
func isValidatedMetadata(keys []string) bool {
	if len(keys) == 3 && keys[2] != apiextensionsv1.KubeAPIApprovedAnnotation {
		return false
	}
	return keys[1] == "name" || keys[1] == "annotations"
}

// keepsDescriptions holds for the keys under which a description is data, or a fault that validation must see.
func keepsDescriptions(key string) bool {
	switch key {
	case "default", "enum", "allOf", "anyOf", "oneOf", "not":
		return true
	}
	return false
}

func decodeV1(manifest []byte) (*crd.Definition, []crd.Problem) {
	var object apiextensionsv1.CustomResourceDefinition
	unknown, err := kjson.UnmarshalStrict(manifest, &object, kjson.DisallowUnknownFields)
	if err != nil {
		return nil, []crd.Problem{decodeProblem(err)}
	}
	var problems []crd.Problem
	for _, err := range unknown {
		problem := crd.Problem{Message: err.Error()}
		if fieldErr, ok := errors.AsType[kjson.FieldError](err); ok {
			problem.Field = fieldErr.FieldPath()
		}
		if !mayAffectTable(problem.Field) {
			continue
		}
		if strings.HasSuffix(problem.Field, ".JSONPath") {
			problem.Message += "; v1 spells it jsonPath"
		}
		problems = append(problems, problem)
	}
	if len(problems) > 0 {
		return nil, problems
	}
	return admit(&object, manifest)
}

// tableKeys are the keys of a CRD that bear on its tables.
var tableKeys = strings.Fields(`additionalPrinterColumns spec versions served storage scope schema openAPIV3Schema validation
subresources type properties additionalProperties items default enum format nullable x-kubernetes-preserve-unknown-fields
x-kubernetes-int-or-string x-kubernetes-embedded-resource`)

// mayAffectTable holds for an unknown key in a column, or one that is a misplaced or misspelt key of tableKeys.
// A server drops any other with a warning, unless its client asks for strict validation.
func mayAffectTable(fieldPath string) bool {
	key := fieldPath[strings.LastIndex(fieldPath, ".")+1:]
	return strings.Contains(fieldPath, crd.ColumnsKey) || slices.Contains(tableKeys, key) || len(spell.Slips(key, tableKeys)) > 0
}

var wrongType = regexp.MustCompile(`cannot unmarshal (\S+).* into Go struct field \w*\.(\S+) of type (\S+)`)

func decodeProblem(err error) crd.Problem {
	if m := wrongType.FindStringSubmatch(err.Error()); m != nil {
		return crd.Problem{Field: m[2], Message: fmt.Sprintf("%s: got %s, want %s", m[2], m[1], m[3])}
	}
	return crd.Problem{Message: err.Error()}
}

func refusal(file *yamlfile.File, doc *yaml.Node, problems []crd.Problem) error {
	lines := make(map[crd.Problem]int, len(problems))
	for _, p := range problems {
		lines[p] = yamlfile.LineOf(doc, p.Field)
	}
	slices.SortStableFunc(problems, func(a, b crd.Problem) int { return lines[a] - lines[b] })
	return file.At(lines[problems[0]]).Errorf("a server would refuse the CRD %s: %s",
		yamlfile.Text(doc, "metadata", "name"), crd.Summarize(problems))
}
