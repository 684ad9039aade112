package observe

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/json"

	"github.com/colvet/colvet/internal/model"
)

// Request asks for one object: the one with the Name, or else a page that holds one.
type Request struct {
	Resource                 model.Resource
	Version, Namespace, Name string
	Continue                 string
}

// Outline is how much an answer holds, and how to go on from it.
type Outline struct {
	Count                     int
	Continue, ResourceVersion string
	// First is set for a list of objects.
	First types.NamespacedName
}

// OutlineTable asks for a table as kubectl does, with each row's metadata. None of that is kept.
func (c *Client) OutlineTable(ctx context.Context, r Request) (Outline, error) {
	body, err := c.get(ctx, r, acceptTable)
	if err != nil {
		return Outline{}, err
	}
	table, err := decodeTable(body)
	if err != nil {
		return Outline{}, err
	}
	return Outline{Count: len(table.Rows), Continue: table.Continue, ResourceVersion: table.ResourceVersion}, nil
}

// OutlineObjects asks for the same objects' metadata alone, which no convertor has a part in.
func (c *Client) OutlineObjects(ctx context.Context, r Request) (Outline, error) {
	if r.Name != "" {
		_, err := c.get(ctx, r, "application/json;as=PartialObjectMetadata;v=v1;g=meta.k8s.io")
		return Outline{Count: 1}, err
	}
	body, err := c.get(ctx, r, "application/json;as=PartialObjectMetadataList;v=v1;g=meta.k8s.io")
	if err != nil {
		return Outline{}, err
	}
	var list metav1.PartialObjectMetadataList
	if err := json.Unmarshal(body, &list); err != nil || len(list.Items) == 0 {
		return Outline{}, err
	}
	first := types.NamespacedName{Namespace: list.Items[0].Namespace, Name: list.Items[0].Name}
	return Outline{Count: len(list.Items), Continue: list.Continue, ResourceVersion: list.ResourceVersion, First: first}, nil
}

func (c *Client) get(ctx context.Context, r Request, accept string) ([]byte, error) {
	req := c.discovery.RESTClient().Get().SetHeader("Accept", accept).AbsPath(collection(r.Resource, r.Version, r.Namespace)...)
	if r.Name != "" {
		return rawResult(req.Suffix(r.Name).Do(ctx))
	}
	if r.Continue != "" {
		req.Param("continue", r.Continue)
	}
	return rawResult(req.Param("limit", "1").Do(ctx))
}
