package convertors

import (
	"context"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/api/meta/table"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
)

// convertor is what default-columns offers to paste. TestAdviceIsWhatIsServed holds the two equal.
type convertor struct{}

func (convertor) ConvertToTable(_ context.Context, obj, _ runtime.Object) (*metav1.Table, error) {
	rows, err := table.MetaToTableRow(obj, func(o runtime.Object, _ metav1.Object, name, age string) ([]any, error) {
		return []any{name, o.(*Widget).Status.Phase, age}, nil
	})
	out := &metav1.Table{Rows: rows, ColumnDefinitions: []metav1.TableColumnDefinition{
		{Name: "Name", Type: "string", Format: "name"}, {Name: "Phase", Type: "string"}, {Name: "Age", Type: "string"},
	}}
	// Without these, kubectl get stops after one page, and --watch repeats every row.
	if list, err := meta.ListAccessor(obj); err == nil {
		out.Continue = list.GetContinue()
		out.RemainingItemCount = list.GetRemainingItemCount()
	}
	if versioned, err := meta.CommonAccessor(obj); err == nil {
		out.ResourceVersion = versioned.GetResourceVersion()
	}
	return out, err
}
