//go:build unix

package main

import "strings"

// operatorWith returns a project whose reconciler calls start, which the given functions declare.
func operatorWith(functions string) map[string]string {
	return map[string]string{
		"go.mod":                           operatorModule,
		"main.go":                          operatorMain,
		"api/v1/widget_types.go":           strings.ReplaceAll(operatorAPI, "'", "`"),
		"controllers/widget_controller.go": operatorController,
		"controllers/calls.go":             "package controllers\n\nimport v1 \"example.com/widgets/api/v1\"\n" + functions,
	}
}

const operatorModule = `module example.com/widgets

go 1.26.0

require (
	k8s.io/apimachinery v0.37.2
	sigs.k8s.io/controller-runtime v0.25.3
)
`

const operatorMain = `package main

import (
	"log"

	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/widgets/controllers"
)

func main() {
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
	if err != nil {
		log.Fatal(err)
	}
	if err := (&controllers.WidgetReconciler{Client: mgr.GetClient()}).SetupWithManager(mgr); err != nil {
		log.Fatal(err)
	}
	log.Fatal(mgr.Start(ctrl.SetupSignalHandler()))
}
`

// operatorAPI has apostrophes for backquotes.
const operatorAPI = `// +groupName=example.com
package v1

import (
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
)

type WidgetSpec struct {
	Turns int 'json:"turns"'
}

type WidgetStatus struct {
	Phase      string             'json:"phase,omitempty"'
	Conditions []metav1.Condition 'json:"conditions,omitempty"'
}

// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:printcolumn:name="Phase",type=string,JSONPath='.status.phase'
// +kubebuilder:printcolumn:name="Ready",type=string,JSONPath='.status.conditions[?(@.type=="Ready")].status'
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath='.metadata.creationTimestamp'
type Widget struct {
	metav1.TypeMeta   'json:",inline"'
	metav1.ObjectMeta 'json:"metadata,omitempty"'

	Spec   WidgetSpec   'json:"spec,omitempty"'
	Status WidgetStatus 'json:"status,omitempty"'
}

func (in *Widget) DeepCopyObject() runtime.Object {
	out := *in
	in.ObjectMeta.DeepCopyInto(&out.ObjectMeta)
	out.Status.Conditions = slices.Clone(in.Status.Conditions)
	return &out
}
`

const operatorController = `package controllers

import (
	"context"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/widgets/api/v1"
)

type WidgetReconciler struct{ client.Client }

func (r *WidgetReconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, err
	}
	start(w)
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

func (r *WidgetReconciler) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(r)
}

func setPhase(w *v1.Widget) {
	w.Status.Phase = "Running"
}

func mark(w *v1.Widget, conditionType string) {
	meta.SetStatusCondition(&w.Status.Conditions, metav1.Condition{Type: conditionType, Status: metav1.ConditionTrue, Reason: "Done"})
}
`
