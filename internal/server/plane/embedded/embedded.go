// Package embedded runs etcd and the request handler of apiextensions-apiserver in this process.
// Nothing listens: both are reached by function call. Start returns a plane.Plane that serves custom resources alone,
// with neither discovery nor built-in kinds.
package embedded

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"time"

	clientv3 "go.etcd.io/etcd/client/v3"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apiextensions-apiserver/pkg/apiserver"
	"k8s.io/apiextensions-apiserver/pkg/client/clientset/clientset"
	"k8s.io/apiextensions-apiserver/pkg/client/informers/externalversions"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apiserver/pkg/endpoints/filters"
	"k8s.io/apiserver/pkg/endpoints/request"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/cache"

	"github.com/colvet/colvet/internal/input/release"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/crd"
	"github.com/colvet/colvet/internal/server/plane"
	"github.com/colvet/colvet/internal/sys/scratch"
)

// Kubernetes is the release whose server code is linked in. A test holds it to go.mod.
const Kubernetes = release.Linked

// Plane is the embedded plane.
type Plane struct {
	dir     *scratch.Dir
	etcd    *etcd
	crds    cache.Indexer
	handler http.Handler
}

// Start boots the plane. If etcd gives up later, fail is called with the cause.
func Start(ctx context.Context, fail context.CancelCauseFunc) (plane.Plane, error) {
	dir, err := scratch.New()
	if err != nil {
		return nil, err
	}
	p := &Plane{dir: dir, etcd: newEtcd(fail)}
	err = p.etcd.start(ctx, dir.Path)
	if err == nil {
		err = p.buildHandler()
	}
	if err != nil {
		p.Stop()
		return nil, model.NoVerdictf("the embedded server did not start: %w%s", err, p.Log())
	}
	return p, nil
}

// buildHandler makes the handler that serves custom resources in every kube-apiserver. The server around
// it is left out: its controllers only establish CRDs, which Install does, and would take most of a run.
func (p *Plane) buildHandler() error {
	// The informer is never started, so its client is never used.
	informer := externalversions.NewSharedInformerFactory(&clientset.Clientset{}, 0).Apiextensions().V1().CustomResourceDefinitions()
	// This is kube-apiserver's own limit on a request.
	const maxBody = 3 << 20
	handler, err := apiserver.NewCustomResourceDefinitionHandler(nil, nil, informer, http.NotFoundHandler(),
		p.etcd.storage(), nil, nil, nil, nil, 1, nil, time.Minute, time.Minute, nil, maxBody)
	if err != nil {
		return err
	}
	p.crds = informer.Informer().GetIndexer()
	p.handler = filters.WithRequestInfo(handler, &request.RequestInfoFactory{APIPrefixes: sets.NewString("apis")})
	return nil
}

// Install hands the CRDs to the handler as established ones.
func (p *Plane) Install(_ context.Context, crds []plane.Install) (map[*crd.Definition]error, error) {
	for _, install := range crds {
		object := slim(install)
		object.Status = apiextensionsv1.CustomResourceDefinitionStatus{
			AcceptedNames: object.Spec.Names,
			Conditions: []apiextensionsv1.CustomResourceDefinitionCondition{
				{Type: apiextensionsv1.NamesAccepted, Status: apiextensionsv1.ConditionTrue},
				{Type: apiextensionsv1.Established, Status: apiextensionsv1.ConditionTrue},
			},
		}
		if err := p.crds.Add(object); err != nil {
			return nil, model.NoVerdictf("installing %s: %w", install.Name, err)
		}
	}
	return nil, nil
}

// Config returns a client configuration whose requests are calls to the handler.
func (p *Plane) Config() *rest.Config {
	return &rest.Config{Host: "http://embedded.invalid", Transport: direct{p.handler}}
}

// Etcd returns a client of the in-process etcd.
func (p *Plane) Etcd() clientv3.KV { return p.etcd.client.KV }

// Log returns the errors that etcd logged.
func (p *Plane) Log() string { return p.etcd.log.String() }

// Stop ends etcd and removes its data.
func (p *Plane) Stop() {
	p.etcd.stop()
	p.dir.Remove()
}

type direct struct{ handler http.Handler }

// CloseIdleConnections has nothing to close, but client-go warns of a transport without it.
func (direct) CloseIdleConnections() {}

func (d direct) RoundTrip(req *http.Request) (resp *http.Response, _ error) {
	recorder := httptest.NewRecorder()
	// A column's path can make the table convertor panic. A real server then fails that one request.
	defer func() {
		if cause := recover(); cause != nil {
			recorder = httptest.NewRecorder()
			http.Error(recorder, fmt.Sprint("panic: ", cause), http.StatusInternalServerError)
		}
		resp = recorder.Result()
	}()
	d.handler.ServeHTTP(recorder, req)
	return nil, nil
}
