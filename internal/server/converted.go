package server

import (
	"context"
	"encoding/json"
	"io"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/tables"
	"github.com/colvet/colvet/internal/server/plane/embedded"
)

// Converted is what colvettest hands over: the tables that convertors gave in a test.
type Converted struct{ resources []convertedResource }

type convertedResource struct {
	Resource, Version string
	model.Position
	Conversions []conversion
}

// conversion is one table, or one fault of a call.
type conversion struct {
	// Object says what the call was given, and Failure what went wrong.
	Object, Failure  string
	Cause            tables.Cause
	IsSample, IsList bool
	Columns          []metav1.TableColumnDefinition
	Rows             [][]any
}

// ReadConverted reads one JSON object for each resource.
func ReadConverted(from io.Reader) (*Converted, error) {
	decoder := json.NewDecoder(from)
	decoder.UseNumber()
	c := &Converted{}
	for len(c.resources) == 0 || decoder.More() {
		var one convertedResource
		if err := decoder.Decode(&one); err != nil {
			return nil, err
		}
		c.resources = append(c.resources, one)
	}
	return c, nil
}

// Release returns that of the table format.
func (*Converted) Release(context.Context) (string, error) { return embedded.Kubernetes, nil }

// Stop has nothing to end.
func (*Converted) Stop() string { return "" }

// Observe makes one table for each resource.
func (c *Converted) Observe(context.Context, Plan) (*Observation, error) {
	o := &Observation{Plane: model.PlaneConvertor, Kubernetes: embedded.Kubernetes}
	for _, one := range c.resources {
		r := one.reading()
		o.Known = append(o.Known, r.Resource)
		o.Readings = append(o.Readings, r)
	}
	return o, nil
}

func (c convertedResource) reading() tables.Reading {
	r := tables.Reading{
		Resource: model.Resource{GroupResource: schema.ParseGroupResource(c.Resource), Versions: []string{c.Version}},
		Table:    model.Table{Resource: c.Resource, Version: c.Version, File: c.File, Line: c.Line},
	}
	shown := c.shownColumns()
	for _, column := range shown {
		r.Table.Columns = append(r.Table.Columns, tables.ColumnOf(column))
	}
	for _, one := range c.Conversions {
		if one.Failure != "" {
			r.Faults = append(r.Faults, tables.Fault{Cause: one.Cause, On: one.Object, Text: one.Failure})
		} else if slices.Equal(one.Columns, shown) {
			r.Table.Rows = one.addRows(r.Table.Rows)
		}
	}
	return r
}

// shownColumns returns those of a list, since that is what plain kubectl get shows. Where they depend on the objects, it
// takes the widest table.
func (c convertedResource) shownColumns() []metav1.TableColumnDefinition {
	var ofList, ofObject []metav1.TableColumnDefinition
	for _, one := range c.Conversions {
		widest := &ofObject
		if one.IsList && len(one.Rows) > 0 {
			widest = &ofList
		}
		if len(one.Columns) > len(*widest) {
			*widest = one.Columns
		}
	}
	if len(ofList) > 0 {
		return ofList
	}
	return ofObject
}

// addRows adds those that look new.
func (c conversion) addRows(rows []model.Row) []model.Row {
	for _, cells := range c.Rows {
		row := model.Row{Origin: model.OriginGenerated, Cells: tables.Texts(cells)}
		if c.IsSample {
			row.Origin = model.OriginFixture
		}
		if !slices.ContainsFunc(rows, func(other model.Row) bool { return slices.Equal(other.Cells, row.Cells) }) {
			rows = append(rows, row)
		}
	}
	return rows
}
