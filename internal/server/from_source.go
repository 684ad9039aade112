package server

import (
	"context"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apiserver/pkg/registry/rest"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/tables"
)

// AddFromSource adds the resources that the project serves from Go, as far as its source tells their tables.
func (o *Observation) AddFromSource(plan Plan) {
	var unjudged []string
	for _, found := range plan.Project.Aggregated.Resources {
		resource := model.Resource{GroupResource: found.GroupResource(), Versions: []string{found.Version}}
		if o.Known = append(o.Known, resource); !plan.Selection.Has(resource) {
			continue
		}
		table := model.Table{Resource: resource.String(), Version: found.Version, File: found.Pos.File, Line: found.Pos.Line}
		if found.HasDefaultTable {
			empty, _ := rest.NewDefaultTableConvertor(found.GroupResource()).ConvertToTable(context.Background(), &metav1.List{}, nil)
			for _, c := range empty.ColumnDefinitions {
				table.Columns = append(table.Columns, model.Column{Name: c.Name, Type: c.Type})
			}
		} else {
			unjudged = append(unjudged, table.Resource)
		}
		o.Readings = append(o.Readings, tables.Reading{Resource: resource, Table: table, IsOnlyInSource: true})
	}
	if len(unjudged) > 0 {
		slices.Sort(unjudged)
		o.Notes = append(o.Notes, model.Some(slices.Compact(unjudged), 3)+
			": the table comes from a convertor of the project's own, whose cells only colvettest.CheckTable judges")
	}
}
