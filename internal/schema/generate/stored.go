package generate

import (
	"strings"

	"github.com/google/uuid"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// AsStored returns a copy of the object with what a server would have filled in.
func AsStored(object *unstructured.Unstructured, namespaced bool, created string) *unstructured.Unstructured {
	object = object.DeepCopy()
	if object.Object["metadata"] == nil {
		object.Object["metadata"] = map[string]any{}
	}
	metadata, ok := object.Object["metadata"].(map[string]any)
	if !ok {
		// Validation will name it.
		return object
	}
	fill := func(key, value string) {
		if metadata[key] == nil || metadata[key] == "" {
			metadata[key] = value
		}
	}
	fill("name", object.GetGenerateName()+"sample")
	if namespaced {
		fill("namespace", "default")
	} else {
		delete(metadata, "namespace")
	}
	fill("creationTimestamp", created)
	fill("uid", uuid.NewSHA1(uuid.NameSpaceURL, []byte(object.GetKind()+"/"+ID(object))).String())
	// The store keeps these two itself.
	delete(metadata, "resourceVersion")
	delete(metadata, "selfLink")
	return object
}

// ID tells an object from the others of its resource.
func ID(object *unstructured.Unstructured) string {
	return strings.TrimPrefix(object.GetNamespace()+"/"+object.GetName(), "/")
}
