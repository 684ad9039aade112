package tables

import (
	"context"
	"fmt"
	"slices"

	"k8s.io/apiextensions-apiserver/pkg/registry/customresource/tableconvertor"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/crd"
)

// Make returns the table that a server gives for a version that holds the objects, by the server's own pruning,
// defaulting and table convertor. The rows stand in the order of the objects.
func Make(v *crd.Version, fixtures, generated []map[string]any) Reading {
	r := Reading{Resource: v.Definition.Resource(), Version: v, Seeded: true}
	r.Table = model.Table{Resource: v.Definition.Name, Version: v.Name, File: v.Pos.File, Line: v.Pos.Line}
	columns := v.Specs()
	if len(columns) == 0 {
		columns = []crd.Spec{crd.Age}
	}
	// After a path that does not parse, the server goes on with the columns before it. So does this.
	convertor, _ := tableconvertor.New(columns)
	headers, _ := convertor.ConvertToTable(context.Background(), &unstructured.UnstructuredList{}, nil)
	for i, c := range headers.ColumnDefinitions {
		column := ColumnOf(c)
		// The server puts Name before the declared columns.
		if i > 0 && len(v.Columns) > 0 {
			column.JSONPath = columns[i-1].JSONPath
		}
		r.Table.Columns = append(r.Table.Columns, column)
	}
	for i, object := range slices.Concat(fixtures, generated) {
		row := model.Row{Origin: model.OriginGenerated, Cells: cells(convertor, v.Defaulted(object))}
		if i < len(fixtures) {
			row.Origin = model.OriginFixture
			r.Real = append(r.Real, Object{Content: object, Cells: row.Cells})
		}
		r.Table.Rows = append(r.Table.Rows, row)
	}
	return r
}

// Cell returns what the table convertor prints in one column for an object as it is.
func Cell(column crd.Spec, object map[string]any) string {
	convertor, _ := tableconvertor.New([]crd.Spec{column})
	// The first cell is the name.
	if row := cells(convertor, object); len(row) == 2 {
		return row[1]
	}
	return ""
}

type convertor interface {
	ConvertToTable(ctx context.Context, object, options runtime.Object) (*metav1.Table, error)
}

func cells(c convertor, object map[string]any) []string {
	// The evaluator panics on a few odd paths. A server then gives no table, which is reported there.
	defer func() { _ = recover() }()
	table, err := c.ConvertToTable(context.Background(), &unstructured.Unstructured{Object: object}, nil)
	if err != nil || len(table.Rows) != 1 {
		return nil
	}
	return Texts(table.Rows[0].Cells)
}

// ColumnOf returns a column as a report has it.
func ColumnOf(c metav1.TableColumnDefinition) model.Column {
	return model.Column{Name: c.Name, Type: c.Type, Wide: c.Priority != 0}
}

// Texts returns a row's cells as kubectl prints them.
func Texts(cells []any) []string {
	texts := make([]string, len(cells))
	for i, cell := range cells {
		if cell != nil {
			texts[i] = fmt.Sprint(cell)
		}
	}
	return texts
}
