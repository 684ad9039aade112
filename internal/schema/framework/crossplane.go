package framework

import (
	"github.com/crossplane/crossplane-runtime/v2/pkg/xcrd"
	xrdv1 "github.com/crossplane/crossplane/apis/v2/apiextensions/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/json"
)

// crossplane reads a CompositeResourceDefinition, which gives a composite and perhaps a claim.
type crossplane struct{}

func (crossplane) Kind() schema.GroupKind {
	return schema.GroupKind{Group: xrdv1.Group, Kind: xrdv1.CompositeResourceDefinitionKind}
}

func (crossplane) Holder(version int) []string { return inVersions(version) }

func (crossplane) Derive(manifest []byte) ([]*apiextensionsv1.CustomResourceDefinition, error) {
	var xrd xrdv1.CompositeResourceDefinition
	if err := json.Unmarshal(manifest, &xrd); err != nil {
		return nil, err
	}
	// The two API versions differ in their default scope.
	if xrd.Spec.Scope == nil && xrd.GroupVersionKind().Version != xrdv1.Version {
		xrd.Spec.Scope = new(xrdv1.CompositeResourceScopeNamespaced)
	}
	// Each call appends to the author's columns, so each gets a copy.
	composite, err := xcrd.ForCompositeResource(xrd.DeepCopy())
	if err != nil || xrd.Spec.ClaimNames == nil {
		return []*apiextensionsv1.CustomResourceDefinition{composite}, err
	}
	claim, err := xcrd.ForCompositeResourceClaim(xrd.DeepCopy())
	return []*apiextensionsv1.CustomResourceDefinition{composite, claim}, err
}
