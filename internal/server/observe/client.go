// Package observe asks a server what it serves, and reads its tables as kubectl does.
// NewClient takes a client configuration. The Client's Discover returns the resources, and its Table takes a Query and
// returns the columns and rows. It also validates objects by dry run, and creates those that cannot be seeded.
package observe

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"slices"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/json"
	utilnet "k8s.io/apimachinery/pkg/util/net"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/rest"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/crd"
	"github.com/colvet/colvet/internal/schema/decode"
)

// Client reads from one server.
type Client struct {
	discovery *discovery.DiscoveryClient
	http      *http.Client
}

// NewClient returns a client that is paced only if the configuration says so.
func NewClient(config *rest.Config) (*Client, error) {
	config = rest.CopyConfig(config)
	config.UserAgent = "colvet"
	config.WarningHandler = rest.NoWarnings{}
	// To client-go, 0 means five requests a second, and -1 no limit.
	config.QPS = cmp.Or(config.QPS, -1)
	httpClient, err := rest.HTTPClientFor(config)
	if err != nil {
		return nil, model.Inputf("kubeconfig: %w", err)
	}
	client, err := discovery.NewDiscoveryClientForConfigAndClient(config, httpClient)
	if err != nil {
		return nil, model.Inputf("kubeconfig: %w", err)
	}
	return &Client{discovery: client, http: httpClient}, nil
}

// Close drops the client's connections.
func (c *Client) Close() { utilnet.CloseIdleConnectionsFor(c.http.Transport) }

// Version returns the server's release.
func (c *Client) Version(ctx context.Context) (string, error) {
	info, err := c.discovery.ServerVersionWithContext(ctx)
	if err != nil {
		return "", err
	}
	return info.GitVersion, nil
}

// Discover returns the listable resources, sorted, and the API group versions that did not answer.
func (c *Client) Discover(ctx context.Context) ([]model.Resource, map[schema.GroupVersion]error, error) {
	_, lists, err := c.discovery.ServerGroupsAndResourcesWithContext(ctx)
	var down map[schema.GroupVersion]error
	if partial, ok := errors.AsType[*discovery.ErrGroupDiscoveryFailed](err); ok {
		down = partial.Groups
	} else if err != nil {
		return nil, nil, err
	}
	var resources []model.Resource
	index := map[schema.GroupResource]int{}
	for _, list := range lists {
		gv, err := schema.ParseGroupVersion(list.GroupVersion)
		if err != nil {
			return nil, nil, err
		}
		for _, r := range list.APIResources {
			isSubresource := strings.Contains(r.Name, "/")
			if isSubresource || !slices.Contains(r.Verbs, "list") {
				continue
			}
			gr := gv.WithResource(r.Name).GroupResource()
			if _, ok := index[gr]; !ok {
				index[gr] = len(resources)
				resources = append(resources, model.Resource{
					GroupResource: gr, Kind: r.Kind, Namespaced: r.Namespaced, Aliases: append(r.ShortNames, r.SingularName),
					ReadOnly: !slices.Contains(r.Verbs, "create"),
				})
			}
			resources[index[gr]].Versions = append(resources[index[gr]].Versions, gv.Version)
		}
	}
	slices.SortFunc(resources, func(a, b model.Resource) int { return cmp.Compare(a.String(), b.String()) })
	return resources, down, nil
}

// Definition returns the server's CRD of that name.
func (c *Client) Definition(ctx context.Context, name string) (*crd.Definition, error) {
	body, err := rawResult(c.discovery.RESTClient().Get().
		AbsPath("/apis/apiextensions.k8s.io/v1/customresourcedefinitions", name).SetHeader("Accept", "application/json").Do(ctx))
	if err != nil {
		return nil, err
	}
	var object apiextensionsv1.CustomResourceDefinition
	if err := json.Unmarshal(body, &object); err != nil {
		return nil, err
	}
	object.ObjectMeta = metav1.ObjectMeta{Name: object.Name}
	return decode.FromServer(&object), nil
}

// rawResult returns the body, or the error as the server worded it.
func rawResult(result rest.Result) ([]byte, error) {
	if err := result.Error(); err != nil {
		return nil, err
	}
	return result.Raw()
}

func collection(r model.Resource, version, namespace string) []string {
	path := []string{"/apis", r.Group, version}
	if r.Group == "" {
		path = []string{"/api", version}
	}
	if r.Namespaced && namespace != "" {
		path = append(path, "namespaces", namespace)
	}
	return append(path, r.Resource)
}
