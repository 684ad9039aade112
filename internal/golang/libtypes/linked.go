package libtypes

import (
	"context"
	"reflect"
	goruntime "runtime"
	"slices"
	"strings"
	"sync"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	apitypes "k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/intstr"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

const (
	controllerRuntime = "sigs.k8s.io/controller-runtime"
	metaPath          = "k8s.io/apimachinery/pkg/apis/meta/v1"
	corePath          = "k8s.io/api/core/v1"
)

// seedTypes and seedFunctions are linked, with each type of the same packages that they lead to.
var (
	seedTypes = []reflect.Type{
		reflect.TypeFor[context.Context](), reflect.TypeFor[time.Time](), reflect.TypeFor[time.Duration](),
		reflect.TypeFor[metav1.Condition](), reflect.TypeFor[metav1.Duration](), reflect.TypeFor[metav1.MicroTime](),
		reflect.TypeFor[metav1.Object](), reflect.TypeFor[unstructured.UnstructuredList](), reflect.TypeFor[runtime.RawExtension](),
		reflect.TypeFor[runtime.Object](), reflect.TypeFor[schema.GroupVersion](), reflect.TypeFor[apitypes.NamespacedName](),
		reflect.TypeFor[resource.Quantity](), reflect.TypeFor[intstr.IntOrString](),
		reflect.TypeFor[corev1.PodList](), reflect.TypeFor[corev1.ServiceList](), reflect.TypeFor[corev1.SecretList](),
		reflect.TypeFor[corev1.ConfigMapList](), reflect.TypeFor[corev1.NodeList](), reflect.TypeFor[corev1.NamespaceList](),
		reflect.TypeFor[corev1.PersistentVolumeClaimList](), reflect.TypeFor[corev1.ServiceAccount](), reflect.TypeFor[corev1.SecretReference](),
		reflect.TypeFor[appsv1.DeploymentList](), reflect.TypeFor[appsv1.StatefulSetList](), reflect.TypeFor[appsv1.DaemonSetList](),
		reflect.TypeFor[batchv1.JobList](),
		reflect.TypeFor[client.Client](), reflect.TypeFor[client.Reader](), reflect.TypeFor[client.Writer](),
		reflect.TypeFor[client.StatusClient](), reflect.TypeFor[client.WithWatch](), reflect.TypeFor[reconcile.Request](),
		reflect.TypeFor[reconcile.Result](),
	}
	seedFunctions = []any{
		time.Now, time.Since, context.Background, context.TODO, metav1.Now, metav1.NewTime,
		meta.FindStatusCondition, meta.IsStatusConditionTrue, meta.IsStatusConditionFalse, meta.Accessor,
		client.New, client.ObjectKeyFromObject,
	}
)

// aliases are not seen by reflection.
var aliases = map[qualified]reflect.Type{
	{controllerRuntime, "Request"}:                      reflect.TypeFor[reconcile.Request](),
	{controllerRuntime, "Result"}:                       reflect.TypeFor[reconcile.Result](),
	{controllerRuntime, "ObjectMeta"}:                   reflect.TypeFor[metav1.ObjectMeta](),
	{controllerRuntime, "TypeMeta"}:                     reflect.TypeFor[metav1.TypeMeta](),
	{controllerRuntime + "/pkg/client", "ObjectKey"}:    reflect.TypeFor[client.ObjectKey](),
	{controllerRuntime + "/pkg/client", "StatusWriter"}: reflect.TypeFor[client.StatusWriter](),
}

// texts are the constants that colvet has to know, which reflection does not see either.
var texts = map[qualified]any{
	{metaPath, "ConditionTrue"}:    metav1.ConditionTrue,
	{metaPath, "ConditionFalse"}:   metav1.ConditionFalse,
	{metaPath, "ConditionUnknown"}: metav1.ConditionUnknown,
	{corePath, "ConditionTrue"}:    corev1.ConditionTrue,
	{corePath, "ConditionFalse"}:   corev1.ConditionFalse,
	{corePath, "ConditionUnknown"}: corev1.ConditionUnknown,
}

type index struct {
	packages         map[string]bool
	types, functions map[qualified]reflect.Type
}

var linked = sync.OnceValue(func() *index {
	x := &index{packages: map[string]bool{}, types: map[qualified]reflect.Type{}, functions: map[qualified]reflect.Type{}}
	roots := slices.Clone(seedTypes)
	for _, t := range seedTypes {
		x.packages[t.PkgPath()] = true
	}
	for _, function := range seedFunctions {
		fullName := goruntime.FuncForPC(reflect.ValueOf(function).Pointer()).Name()
		dot := strings.LastIndex(fullName, ".")
		name := qualified{importPath: fullName[:dot], name: fullName[dot+1:]}
		x.packages[name.importPath] = true
		x.functions[name] = reflect.TypeOf(function)
		roots = append(roots, reflect.TypeOf(function))
	}
	for _, t := range roots {
		x.add(t)
	}
	return x
})

// IsLinked reports whether colvet has the package's types, so that its source is never needed.
func IsLinked(importPath string) bool { return linked().packages[importPath] }

func (x *index) add(t reflect.Type) {
	if t.Name() != "" {
		if !x.packages[t.PkgPath()] || isGeneric(t) || x.types[nameOf(t)] != nil {
			return
		}
		x.types[nameOf(t)] = t
	}
	switch t.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Array, reflect.Chan:
		x.add(t.Elem())
	case reflect.Map:
		x.add(t.Key())
		x.add(t.Elem())
	case reflect.Struct:
		for field := range t.Fields() {
			x.add(field.Type)
		}
	case reflect.Interface:
		for method := range t.Methods() {
			x.add(method.Type)
		}
	case reflect.Func:
		for param := range t.Ins() {
			x.add(param)
		}
		for result := range t.Outs() {
			x.add(result)
		}
	}
}

func isGeneric(t reflect.Type) bool { return strings.Contains(t.Name(), "[") }
