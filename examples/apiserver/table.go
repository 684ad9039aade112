package lamps

import (
	"context"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/api/meta/table"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
)

// Table makes what kubectl get prints for lamps.
type Table struct{}

// ConvertToTable implements rest.TableConvertor.
func (Table) ConvertToTable(_ context.Context, object, _ runtime.Object) (*metav1.Table, error) {
	rows, err := table.MetaToTableRow(object, func(o runtime.Object, _ metav1.Object, name, age string) ([]any, error) {
		lamp := o.(*Lamp)
		percent := int64(100)
		if lamp.Dimmer != nil {
			percent = int64(lamp.Dimmer.Percent)
		}
		return []any{name, lamp.Room, percent, age}, nil
	})
	out := &metav1.Table{Rows: rows, ColumnDefinitions: []metav1.TableColumnDefinition{
		{Name: "Name", Type: "string", Format: "name"},
		{Name: "Room", Type: "string"},
		{Name: "Percent", Type: "integer"},
		{Name: "Age", Type: "string"},
	}}
	// Without these, kubectl get stops after one page, and --watch repeats every row.
	if list, err := meta.ListAccessor(object); err == nil {
		out.Continue = list.GetContinue()
		out.RemainingItemCount = list.GetRemainingItemCount()
	}
	if versioned, err := meta.CommonAccessor(object); err == nil {
		out.ResourceVersion = versioned.GetResourceVersion()
	}
	return out, err
}
