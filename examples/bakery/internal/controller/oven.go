// Package controller reconciles ovens.
package controller

import (
	"context"

	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	bakeryv1 "example.com/bakery/api/v1"
)

// OvenReconciler lights each oven.
type OvenReconciler struct{ client.Client }

// Reconcile records that the oven is lit.
func (r *OvenReconciler) Reconcile(ctx context.Context, req reconcile.Request) (reconcile.Result, error) {
	oven := &bakeryv1.Oven{}
	if err := r.Get(ctx, req.NamespacedName, oven); err != nil {
		return reconcile.Result{}, client.IgnoreNotFound(err)
	}
	oven.Status.Phase = "Baking"
	oven.Status.Door = "Shut"
	return reconcile.Result{}, r.Status().Update(ctx, oven)
}
