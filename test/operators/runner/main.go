// Command runner reconciles one object of each kind of each drawn operator, and prints what the fake client stored.
//
// It is built beside the operators, with one more file that lists them.
package main

import (
	"context"
	"encoding/json"
	"fmt"
	"log"
	"os"

	"github.com/go-logr/logr"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/fake"
	"sigs.k8s.io/controller-runtime/pkg/client/interceptor"
	logf "sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

type operator struct {
	addToScheme func(*runtime.Scheme) error
	reconcilers func(client.Client) []reconcile.Reconciler
	// hasSubresource has an entry for each kind.
	hasSubresource map[string]bool
}

var (
	operators    = map[string]operator{}
	groupVersion = schema.GroupVersion{Group: "drawn.example.com", Version: "v1"}
	key          = client.ObjectKey{Namespace: "default", Name: "sample"}
)

const sample = `{"metadata": {"namespace": "default", "name": "sample"}, "spec": {"channel": "stable", "size": 2}}`

func main() {
	logf.SetLogger(logr.Discard())
	stored := map[string]map[string]client.Object{}
	for name, o := range operators {
		objects, err := o.run(context.Background())
		if err != nil {
			log.Fatalf("%s: %v", name, err)
		}
		stored[name] = objects
	}
	if err := json.NewEncoder(os.Stdout).Encode(stored); err != nil {
		log.Fatal(err)
	}
}

// run returns the stored objects, by kind.
func (o operator) run(ctx context.Context) (map[string]client.Object, error) {
	scheme := runtime.NewScheme()
	if err := o.addToScheme(scheme); err != nil {
		return nil, err
	}
	builder := fake.NewClientBuilder().WithScheme(scheme).WithInterceptorFuncs(typedUpdates)
	objects := map[string]client.Object{}
	for kind, hasSubresource := range o.hasSubresource {
		object, err := newSample(scheme, kind)
		if err != nil {
			return nil, err
		}
		objects[kind] = object
		builder.WithObjects(object)
		if hasSubresource {
			builder.WithStatusSubresource(object)
		}
	}
	c := builder.Build()
	for _, r := range o.reconcilers(c) {
		_, err := r.Reconcile(ctx, reconcile.Request{NamespacedName: key})
		// Saving through Status() where there is no subresource is a decoy, and gets a 404.
		if err != nil && !apierrors.IsNotFound(err) {
			return nil, fmt.Errorf("%T: %w", r, err)
		}
	}
	for _, object := range objects {
		if err := c.Get(ctx, key, object); err != nil {
			return nil, err
		}
	}
	return objects, nil
}

func newSample(scheme *runtime.Scheme, kind string) (client.Object, error) {
	object, err := scheme.New(groupVersion.WithKind(kind))
	if err != nil {
		return nil, err
	}
	return object.(client.Object), json.Unmarshal([]byte(sample), object)
}

// typedUpdates are needed because the fake client stores an unstructured object as it is, and then cannot list it.
var typedUpdates = interceptor.Funcs{
	Update: func(ctx context.Context, c client.WithWatch, object client.Object, options ...client.UpdateOption) error {
		typed, err := asTyped(c.Scheme(), object)
		if err != nil {
			return err
		}
		return c.Update(ctx, typed, options...)
	},
	SubResourceUpdate: func(ctx context.Context, c client.Client, name string, object client.Object, options ...client.SubResourceUpdateOption) error {
		typed, err := asTyped(c.Scheme(), object)
		if err != nil {
			return err
		}
		return c.SubResource(name).Update(ctx, typed, options...)
	},
}

func asTyped(scheme *runtime.Scheme, object client.Object) (client.Object, error) {
	untyped, ok := object.(*unstructured.Unstructured)
	if !ok {
		return object, nil
	}
	typed, err := scheme.New(untyped.GroupVersionKind())
	if err != nil {
		return nil, err
	}
	return typed.(client.Object), runtime.DefaultUnstructuredConverter.FromUnstructured(untyped.Object, typed)
}
