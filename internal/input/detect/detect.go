// Package detect tells whether a text or a parsed document declares a resource. No other package decides that.
// MayDeclare and Heads take raw text, so they are quick and work on templates. IsDefinition, IsPatch and Named take
// a parsed document.
package detect

import (
	"cmp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/crd"
	"github.com/colvet/colvet/internal/schema/framework"
	"github.com/colvet/colvet/internal/sys/yamlfile"
)

// IsDefinitionType reports whether documents of the type are meant to define a resource: CRDs, even ones that no
// server would take, and the frameworks' definitions.
func IsDefinitionType(apiVersion, kind string) bool {
	isExtension := strings.HasPrefix(apiVersion, apiextensionsv1.GroupName+"/") && kind != "ConversionReview"
	return isExtension || kind == crd.Kind || framework.For(apiVersion, kind) != nil
}

// IsDefinition is IsDefinitionType for a parsed document.
func IsDefinition(doc *yaml.Node) bool {
	apiVersion, kind := yamlfile.Text(doc, "apiVersion"), yamlfile.Text(doc, "kind")
	// A lost --- leaves each key twice, so every entry counts.
	for key, value := range yamlfile.Entries(doc) {
		if key.Value == "kind" && IsDefinitionType(apiVersion, value.Value) {
			return true
		}
		if key.Value == "apiVersion" && IsDefinitionType(value.Value, kind) {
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

// IsEmpty reports whether a CRD document says outright that it has no name, group, kind or version.
// Some releases of controller-gen leave one as _.yaml, and envtest passes over it.
func IsEmpty(doc *yaml.Node) bool {
	isBlank := func(keys ...string) bool {
		return yamlfile.Get(doc, keys...) != nil && yamlfile.Text(doc, keys...) == ""
	}
	hasContent := yamlfile.Text(doc, "metadata", "name") != "" || len(yamlfile.Items(doc, "spec", "versions")) > 0
	return isBlank("spec", "group") && isBlank("spec", "names", "kind") && !hasContent
}

// Named returns what a document says that it defines, which is all there is to know of one that cannot be decoded.
// It is empty unless the name agrees with the group and plural, where those are given.
func Named(doc *yaml.Node) model.Resource {
	name := schema.ParseGroupResource(yamlfile.Text(doc, "metadata", "name"))
	group, plural := yamlfile.Text(doc, "spec", "group"), yamlfile.Text(doc, "spec", "names", "plural")
	isValid := name.Group != "" && len(validation.IsDNS1123Subdomain(name.String())) == 0
	agreesWithSpec := cmp.Or(group, name.Group) == name.Group && cmp.Or(plural, name.Resource) == name.Resource
	if !isValid || !agreesWithSpec || hasRepeatedKey(doc) {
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
