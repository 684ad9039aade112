package server

import (
	"context"
	"maps"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/tables"
	"github.com/colvet/colvet/internal/server/plane/embedded"
)

// Converted is what colvettest.CheckTable hands over: the tables that a convertor gave for some objects.
type Converted struct {
	Resource, Version string
	model.Position
	Conversions []conversion
}

type conversion struct {
	// Object says which object it was, and Failure why there is no table.
	Object, Failure string
	IsSample        bool
	Columns         []metav1.TableColumnDefinition
	Rows            [][]any
	// NoJSON holds, by column, the Go type of a cell that is no JSON value.
	NoJSON map[int]string
}

// Release returns that of the table format.
func (*Converted) Release(context.Context) (string, error) { return embedded.Kubernetes, nil }

// Stop has nothing to end.
func (*Converted) Stop() string { return "" }

// Observe makes one table of them all.
func (c *Converted) Observe(context.Context, Plan) (*Observation, error) {
	resource := model.Resource{GroupResource: schema.ParseGroupResource(c.Resource), Versions: []string{c.Version}}
	r := tables.Reading{
		Resource: resource, NoJSON: map[int]string{}, Table: model.Table{Resource: c.Resource, Version: c.Version, File: c.File, Line: c.Line},
	}
	for _, one := range c.Conversions {
		if one.Failure != "" {
			r.FailedObjects = append(r.FailedObjects, one.Object+": "+one.Failure)
			continue
		}
		if r.Table.Columns == nil {
			for _, column := range one.Columns {
				r.Table.Columns = append(r.Table.Columns, model.Column{Name: column.Name, Type: column.Type, Wide: column.Priority != 0})
			}
		}
		maps.Copy(r.NoJSON, one.NoJSON)
		for _, cells := range one.Rows {
			row := model.Row{Origin: model.OriginGenerated, Cells: tables.Texts(cells)}
			if one.IsSample {
				row.Origin = model.OriginFixture
			}
			if !slices.ContainsFunc(r.Table.Rows, func(other model.Row) bool { return slices.Equal(other.Cells, row.Cells) }) {
				r.Table.Rows = append(r.Table.Rows, row)
			}
		}
	}
	if len(r.Table.Rows)+len(r.FailedObjects) == 0 {
		r.Failure = "the convertor gives no row for any object"
	}
	return &Observation{
		Plane:      model.PlaneConvertor,
		Kubernetes: embedded.Kubernetes,
		Known:      []model.Resource{resource},
		Readings:   []tables.Reading{r},
	}, nil
}
