package controller

import (
	"context"

	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/w/api/v1"
)

func reconcileWidget(ctx context.Context, c client.Client, w *v1.Widget) error {
	w.Status.Conditions = []v1.Condition{{Type: v1.ConditionSynced, Status: "True"}}
	return c.Update(ctx, w)
}
