package envtest

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"time"

	"k8s.io/apiextensions-apiserver/pkg/apihelpers"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	client "k8s.io/apiextensions-apiserver/pkg/client/clientset/clientset/typed/apiextensions/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/rest"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/crd"
	"github.com/colvet/colvet/internal/server/plane"
	"github.com/colvet/colvet/internal/sys/parallel"
)

const pollInterval = 25 * time.Millisecond

// Install creates the CRDs through the API, so that the server validates them in full, and waits until
// discovery lists every served version.
func (p *Plane) Install(ctx context.Context, crds []plane.Install) (map[*crd.Definition]error, error) {
	config := rest.CopyConfig(p.config)
	// A negative rate turns client-go's pacing off.
	config.QPS = -1
	config.WarningHandler = rest.NoWarnings{}
	api, err := client.NewForConfig(config)
	if err != nil {
		return nil, err
	}
	lister, err := discovery.NewDiscoveryClientForConfig(config)
	if err != nil {
		return nil, err
	}
	// Each failure is a result and not Map's error, so that one refused CRD does not stop the others.
	failures, err := parallel.Map(ctx, runtime.GOMAXPROCS(0)+1, crds, func(install plane.Install) (error, error) {
		return create(ctx, api.CustomResourceDefinitions(), install), nil
	})
	refused := map[*crd.Definition]error{}
	for i, failure := range failures {
		if failure == nil {
			failure = awaitServed(ctx, api.CustomResourceDefinitions(), lister, crds[i])
		}
		if errors.Is(failure, model.ErrInput) {
			refused[crds[i].Definition] = failure
		} else if failure != nil {
			return nil, failure
		}
	}
	return refused, err
}

func create(ctx context.Context, api client.CustomResourceDefinitionInterface, install plane.Install) error {
	object, err := install.Manifest()
	if err != nil {
		return err
	}
	object.Name = install.ServedName()
	object.Spec.Group = install.ServedGroup
	_, err = api.Create(ctx, object, metav1.CreateOptions{})
	if apierrors.IsInvalid(err) || apierrors.IsBadRequest(err) || apierrors.IsRequestEntityTooLargeError(err) {
		return install.Pos.Errorf("the server refuses the CRD: %.2000s", err.Error())
	}
	return err
}

func awaitServed(
	ctx context.Context,
	api client.CustomResourceDefinitionInterface,
	lister *discovery.DiscoveryClient,
	install plane.Install,
) error {
	return wait.PollUntilContextCancel(ctx, pollInterval, true, func(ctx context.Context) (bool, error) {
		if listsAll(ctx, lister, install) {
			return true, nil
		}
		object, err := api.Get(ctx, install.ServedName(), metav1.GetOptions{})
		if err != nil {
			return false, model.NoVerdictf("waiting for %s: %w", install.Name, err)
		}
		if c := apihelpers.FindCRDCondition(object, apiextensionsv1.NamesAccepted); c != nil && c.Status == apiextensionsv1.ConditionFalse {
			return false, install.Pos.Errorf("the server will not serve %s: %s; rename it", install.Name, c.Message)
		}
		return false, nil
	})
}

func listsAll(ctx context.Context, lister *discovery.DiscoveryClient, install plane.Install) bool {
	for _, v := range install.Versions {
		list, err := lister.ServerResourcesForGroupVersionWithContext(ctx, install.ServedGroup+"/"+v.Name)
		if err != nil || !slices.ContainsFunc(list.APIResources, func(r metav1.APIResource) bool { return r.Name == install.Names.Plural }) {
			return false
		}
	}
	return true
}
