package server

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/colvet/colvet/internal/input/fixture"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/crd"
	"github.com/colvet/colvet/internal/schema/generate"
	"github.com/colvet/colvet/internal/schema/tables"
	"github.com/colvet/colvet/internal/server/observe"
)

// target is a resource to read.
type target struct {
	model.Resource
	// definition is the CRD that the server uses, and earlier are the copies of it that come first.
	definition *crd.Definition
	earlier    []*crd.Definition
	// servedGroup differs from Group for a later copy, since a server holds one CRD of a name.
	servedGroup string
	// schemaHidden is set when the server may have a CRD for the resource but does not show it.
	schemaHidden bool
	// isUnnamed is set when the inputs do not define it, so that it is read only if it is no CRD's.
	isUnnamed bool
	// siblings are the other resources of its group on the server.
	siblings []model.Resource
	// unreachable is why the request for its CRD failed.
	unreachable error

	fixtures []fixture.Object
	rejected []tables.Rejected
	// valid are the fixtures that a server accepts, and stored those of them that stay in etcd for all versions.
	valid  []*unstructured.Unstructured
	stored []seeded
}

func declaredTargets(definitions []*crd.Definition) []target {
	var targets []target
	copies := map[string][]*crd.Definition{}
	for _, d := range definitions {
		t := target{Resource: d.Resource(), definition: d}
		if earlier := copies[d.Name]; len(earlier) > 0 {
			t.earlier = earlier
			t.servedGroup = fmt.Sprintf("colvet-copy-%d.%s", len(earlier)+1, d.Group)
		}
		copies[d.Name] = append(copies[d.Name], d)
		targets = append(targets, t)
	}
	return targets
}

// choose returns the selected targets with their fixtures.
func (o *Observation) choose(all []target, plan Plan) []target {
	for _, t := range all {
		o.Known = append(o.Known, t.Resource)
	}
	all, unused := withFixtures(all, plan.Project.Fixtures.Objects)
	o.add(unused)
	return slices.DeleteFunc(all, func(t target) bool { return !plan.Selection.Has(t.Resource) })
}

// mayBeCustom holds if a CRD defines the resource, or may do so unseen.
func (t target) mayBeCustom() bool { return t.definition != nil || t.schemaHidden }

// mayBeAggregated holds if neither kube-apiserver nor a known CRD accounts for the resource.
func (t target) mayBeAggregated() bool { return !t.BuiltIn && t.definition == nil }

// needsConversion holds for a CRD whose objects a real cluster would convert between versions.
func (t target) needsConversion() bool {
	if t.definition == nil {
		return false
	}
	return t.definition.Webhook || len(t.Versions) > 1
}

// served returns the resource under the group that the server has it in.
func (t target) served() model.Resource {
	served := t.Resource
	served.Group = cmp.Or(t.servedGroup, t.Group)
	return served
}

func (t target) version(name string) *crd.Version {
	if t.definition == nil {
		return nil
	}
	return t.definition.Version(name)
}

// reading returns the reading of a version, with no table yet.
func (t target) reading(version string) tables.Reading {
	r := tables.Reading{Resource: t.Resource, Version: t.version(version), Table: model.Table{Resource: t.String(), Version: version}}
	r.SchemaHidden = t.schemaHidden
	for _, d := range t.earlier {
		r.Original = cmp.Or(r.Original, d.Version(version))
	}
	return r
}

// tableReading turns a served table into a reading, telling each row's origin by the objects that were seeded.
func (t target) tableReading(version string, served *observe.Served, all []seeded) tables.Reading {
	r := t.reading(version)
	r.Table.Columns = served.Columns
	if v := r.Version; v != nil {
		r.Table.File = v.Pos.File
		r.Table.Line = v.Pos.Line
		// The server puts Name first, and drops the declared columns from the first path on that does not parse.
		afterName := max(len(served.Columns)-1, 0)
		for i, c := range v.Columns[:min(len(v.Columns), afterName)] {
			r.Table.Columns[i+1].JSONPath = c.JSONPath
		}
	}
	awaited := map[string]seeded{}
	for _, s := range all {
		awaited[generate.ID(s.object)] = s
	}
	for _, row := range served.Rows {
		origin := model.OriginServer
		content := row.Object.Object
		if s, ok := awaited[generate.ID(row.Object)]; ok {
			delete(awaited, generate.ID(row.Object))
			origin = s.origin
			if row.Object.GetKind() != t.Kind {
				// The row carries metadata alone.
				content = s.object.Object
			}
		}
		if t.servedGroup != "" {
			for i := range row.Cells {
				row.Cells[i] = strings.ReplaceAll(row.Cells[i], t.servedGroup, t.Group)
			}
		}
		r.Table.Rows = append(r.Table.Rows, model.Row{Origin: origin, Cells: row.Cells})
		if r.Version != nil && origin != model.OriginGenerated {
			r.Real = append(r.Real, tables.Object{Content: content, Cells: row.Cells})
		}
	}
	for _, s := range awaited {
		r.Lost = append(r.Lost, s.key)
	}
	slices.Sort(r.Lost)
	return r
}
