package crd

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation"
	kjson "sigs.k8s.io/json"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/sys/parallel"
	"github.com/colvet/colvet/internal/sys/yamlfile"
)

// Kind is the kind of a CRD.
const Kind = "CustomResourceDefinition"

const (
	apiV1      = "apiextensions.k8s.io/v1"
	apiV1beta1 = "apiextensions.k8s.io/v1beta1"
	// describedDepth is how many keys deep descriptions are kept: down to a condition's type. Deeper ones
	// are most of a CRD's bytes, and nothing reads them.
	describedDepth = 12
)

// Claims reports whether a document means to be a CRD, even one that no server would take.
func Claims(doc *yaml.Node) bool {
	// A lost --- leaves each key twice, so every entry counts.
	for key, value := range yamlfile.Entries(doc) {
		switch {
		case key.Value == "kind" && value.Value == Kind:
			return true
		case key.Value == "apiVersion" && strings.HasPrefix(value.Value, apiextensionsv1.GroupName+"/") &&
			yamlfile.Text(doc, "kind") != "ConversionReview":
			return true
		}
	}
	return false
}

// IsPatch reports whether a CRD document is only a part of one on purpose: it does not say what it defines,
// and shows no sign of having lost that.
func IsPatch(doc *yaml.Node) bool {
	for key := range yamlfile.Entries(doc) {
		if !slices.Contains([]string{"apiVersion", "kind", "metadata", "spec", "status", "$patch"}, key.Value) {
			return false
		}
	}
	for _, keys := range [][]string{{"spec", "group"}, {"spec", "names", "kind"}, {"metadata", "group"}, {"metadata", "spec"}} {
		if yamlfile.Get(doc, keys...) != nil {
			return false
		}
	}
	return !hasRepeatedKey(doc)
}

// Named returns what a document says that it defines, which is all there is to know of one that cannot be decoded.
// It is empty unless the name agrees with the group and plural, where those are given.
func Named(doc *yaml.Node) model.Resource {
	name := schema.ParseGroupResource(yamlfile.Text(doc, "metadata", "name"))
	group, plural := yamlfile.Text(doc, "spec", "group"), yamlfile.Text(doc, "spec", "names", "plural")
	if len(validation.IsDNS1123Subdomain(name.String())) > 0 || name.Group == "" || cmp.Or(group, name.Group) != name.Group ||
		cmp.Or(plural, name.Resource) != name.Resource || hasRepeatedKey(doc) {
		return model.Resource{}
	}
	r := model.Resource{GroupResource: name, Kind: yamlfile.Text(doc, "spec", "names", "kind")}
	for _, alias := range yamlfile.Items(doc, "spec", "names", "shortNames") {
		r.Aliases = append(r.Aliases, alias.Value)
	}
	return r
}

func hasRepeatedKey(doc *yaml.Node) bool {
	seen := map[string]bool{}
	for key := range yamlfile.Entries(doc) {
		if seen[key.Value] {
			return true
		}
		seen[key.Value] = true
	}
	return false
}

// Decoder reads CRD documents. It validates equal ones once, and is safe for concurrent use.
type Decoder struct {
	admitted parallel.Memo[yamlfile.Digest, admission]
}

type admission struct {
	definition *Definition
	problems   []Problem
}

// Decode reads a CRD document. What a server would refuse is an error with the line at fault.
func (dec *Decoder) Decode(file *yamlfile.File, doc *yaml.Node) (*Definition, error) {
	// This comes first since it names a lost ---, which would otherwise look like a wrong kind.
	manifest, err := file.JSON(doc, irrelevant)
	if err != nil {
		return nil, err
	}
	apiVersion := yamlfile.Text(doc, "apiVersion")
	if apiVersion != apiV1 && apiVersion != apiV1beta1 {
		return nil, file.At(yamlfile.LineOf(doc, "apiVersion")).Errorf("a CRD cannot have apiVersion %q; use %s", apiVersion, apiV1)
	}
	if kind := yamlfile.Text(doc, "kind"); kind != Kind {
		return nil, file.At(yamlfile.LineOf(doc, "kind")).Errorf("%s has no kind %q; use %s", apiVersion, kind, Kind)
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
	d.locate(file, doc)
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
		return keys[1] != "name" && keys[1] != "annotations" || len(keys) == 3 && last != apiextensionsv1.KubeAPIApprovedAnnotation
	case len(keys) == 2:
		return last == "conversion"
	}
	// Under these keys a description is data, or a fault that validation must see.
	return len(keys) > describedDepth && last == "description" && value.Kind == yaml.ScalarNode &&
		!slices.ContainsFunc(keys, func(key string) bool {
			return key == "default" || key == "enum" || key == "allOf" || key == "anyOf" || key == "oneOf" || key == "not"
		})
}

func decodeV1(manifest []byte) (*Definition, []Problem) {
	var object apiextensionsv1.CustomResourceDefinition
	unknown, err := kjson.UnmarshalStrict(manifest, &object, kjson.DisallowUnknownFields)
	if err != nil {
		return nil, []Problem{decodeProblem(err)}
	}
	var problems []Problem
	for _, err := range unknown {
		problem := Problem{Message: err.Error()}
		if fieldErr, ok := errors.AsType[kjson.FieldError](err); ok {
			problem.Field = fieldErr.FieldPath()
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

var wrongType = regexp.MustCompile(`cannot unmarshal (\S+).* into Go struct field \w*\.(\S+) of type (\S+)`)

func decodeProblem(err error) Problem {
	if m := wrongType.FindStringSubmatch(err.Error()); m != nil {
		return Problem{Field: m[2], Message: fmt.Sprintf("%s: got %s, want %s", m[2], m[1], m[3])}
	}
	return Problem{Message: err.Error()}
}

func refusal(file *yamlfile.File, doc *yaml.Node, problems []Problem) error {
	lines := make(map[Problem]int, len(problems))
	for _, p := range problems {
		lines[p] = yamlfile.LineOf(doc, p.Field)
	}
	slices.SortStableFunc(problems, func(a, b Problem) int { return lines[a] - lines[b] })
	return file.At(lines[problems[0]]).Errorf("a server would refuse the CRD %s: %s",
		yamlfile.Text(doc, "metadata", "name"), Summarize(problems))
}
