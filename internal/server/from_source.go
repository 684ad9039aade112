package server

import (
	"context"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apiserver/pkg/registry/rest"

	"github.com/colvet/colvet/internal/golang/served"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/tables"
)

// AddFromSource adds what the project serves from Go: the tables that its source tells, and a skip for the rest.
func (o *Observation) AddFromSource(plan Plan) {
	server := plan.Project.Server
	if server == nil {
		return
	}
	isNarrowed := len(plan.Selection.Resources)+len(plan.Selection.Groups) > 0
	isSelected := !isNarrowed || slices.ContainsFunc(server.Groups, plan.Selection.MayHaveGroup)
	for _, found := range server.Resources {
		r := readingInSource(found)
		o.Known = append(o.Known, r.Resource)
		if !plan.Selection.Has(r.Resource) {
			continue
		}
		isSelected = true
		// Beside a CRD of that name, a table that is not known would add nothing.
		if found.HasDefaultTable || !o.hasRead(r.Resource) {
			o.Readings = append(o.Readings, r)
		}
	}
	hasReadTable := slices.ContainsFunc(o.Readings, func(r tables.Reading) bool { return !r.Table.Unread })
	skip := server.Skip
	skip.Failing = !hasReadTable
	isWorthSaying := skip.Failing || !server.IsTested
	if isSelected && isWorthSaying {
		o.Skipped = append(o.Skipped, skip)
	}
}

func readingInSource(found served.Resource) tables.Reading {
	resource := model.Resource{GroupResource: found.GroupResource(), Versions: []string{found.Version}}
	table := model.Table{Resource: resource.String(), Version: found.Version, File: found.Pos.File, Line: found.Pos.Line}
	table.Unread = !found.HasDefaultTable
	if found.HasDefaultTable {
		empty, _ := rest.NewDefaultTableConvertor(found.GroupResource()).ConvertToTable(context.Background(), &metav1.List{}, nil)
		for _, c := range empty.ColumnDefinitions {
			table.Columns = append(table.Columns, tables.ColumnOf(c))
		}
	}
	return tables.Reading{Resource: resource, Table: table, IsOnlyInSource: true}
}
