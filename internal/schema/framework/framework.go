// Package framework reads the documents from which the controllers of Crossplane, kro and kcp make CRDs.
// For picks the Decoder of a document's type. Its Derive takes the document as JSON, and returns the CRDs, which
// nothing has validated yet.
package framework

import (
	"strconv"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// Decoder makes CRDs of one kind of document, as its project's controller would.
type Decoder interface {
	// Kind returns the group and kind of the documents.
	Kind() schema.GroupKind
	// Derive takes a document as JSON. Each CRD needs what a server asks for: its name, group, names and scope, and served
	// versions of which one is the storage version. The author's columns come first in each version.
	Derive(manifest []byte) ([]*apiextensionsv1.CustomResourceDefinition, error)
	// Holder returns the keys that lead to the mapping with the columns of the version at an index.
	Holder(version int) []string
}

// All lists the decoders.
var All = []Decoder{crossplane{}, kro{}, kcp{}}

// For returns the decoder of a document's type, or nil.
func For(apiVersion, kind string) Decoder {
	for _, decoder := range All {
		if decoder.Kind() == schema.FromAPIVersionAndKind(apiVersion, kind).GroupKind() {
			return decoder
		}
	}
	return nil
}

func inVersions(index int) []string { return []string{"spec", "versions", strconv.Itoa(index)} }
