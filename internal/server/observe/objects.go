package observe

import (
	"context"
	"encoding/json"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"

	"github.com/colvet/colvet/internal/model"
)

// UID returns that of the server's object with the same name, or "" if it has none to give.
func (c *Client) UID(ctx context.Context, r model.Resource, object *unstructured.Unstructured) (types.UID, error) {
	body, err := rawResult(c.discovery.RESTClient().Get().AbsPath(pathOf(r, object)...).SetHeader("Accept", "application/json").Do(ctx))
	if apierrors.IsNotFound(err) || apierrors.IsMethodNotSupported(err) {
		return "", nil
	}
	if err != nil {
		return "", err
	}
	var found metav1.PartialObjectMetadata
	err = json.Unmarshal(body, &found)
	return found.UID, err
}

// Create makes an object through the API, with its status where the resource has a subresource for that.
func (c *Client) Create(ctx context.Context, r model.Resource, object *unstructured.Unstructured) error {
	object = object.DeepCopy()
	object.SetUID("")
	body, err := object.MarshalJSON()
	if err != nil {
		return err
	}
	err = c.discovery.RESTClient().Post().AbsPath(collection(r, object.GroupVersionKind().Version, object.GetNamespace())...).
		SetHeader("Content-Type", "application/json").Body(body).Do(ctx).Error()
	if status, ok := object.Object["status"]; ok && err == nil {
		patch, _ := json.Marshal(map[string]any{"status": status})
		// Without that subresource, the status went in with the object.
		_ = c.discovery.RESTClient().Patch(types.MergePatchType).AbsPath(append(pathOf(r, object), "status")...).Body(patch).Do(ctx).Error()
	}
	return err
}

// Delete removes an object that Create made.
func (c *Client) Delete(ctx context.Context, r model.Resource, object *unstructured.Unstructured) error {
	return c.discovery.RESTClient().Delete().AbsPath(pathOf(r, object)...).Do(ctx).Error()
}

func pathOf(r model.Resource, object *unstructured.Unstructured) []string {
	return append(collection(r, object.GroupVersionKind().Version, object.GetNamespace()), object.GetName())
}
